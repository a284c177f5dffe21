import { HEAD_HEIGHT } from '../../../core/bodies/humanoid/footing.js';
import { practiceArena } from '../rules/arena.js';
import { hashFiles } from '../../../core/node/hash-files.js';
import { filesOfClipSet } from '../../../mocap/clip-set.js';
import { defineTask } from '../../../training/tasks/task.js';
import { fall, halfway, lying } from './falls.js';
import { features } from './features.js';
import { libraryOf } from './library.js';
import { rigFor } from './physics.js';
import { noteFailures } from './retries.js';
import { alive, feet, haste, height, jerk, place, pose, rotation, slip, stray, velocity } from './rewards.js';
import { clip, excerpt, halt, kick, retry, roam, run, sequence, shoved, stance, still } from './starts.js';
import { trackOptions, type Tracking } from './track-options.js';

/** In metres: the most mean body position error, and the distance that the root must stay within. */
const MOST_ERROR = 0.3;
const ROOT_LEASH = 1;
/** A head this many metres below its reference's is on its way down. */
const FALLING = 0.3;

function hasFailed({ gauges: { state }, options, body, reference, steps, isRising }: Tracking): boolean {
  if (isRising) return false;
  if (!(state.error <= MOST_ERROR && state.rootError < ROOT_LEASH)) return true;
  return options.giveUp && body.frames[HEAD_HEIGHT] < reference.framesAt(steps)[HEAD_HEIGHT] - FALLING;
}

/**
 * `completion` is reaching the end with `error` never above 0.3 m and `rootError` never 1 m. After a start on the
 * ground, the episode cannot fail until the body has stood, and until then the situation `rising` holds.
 */
export const track = defineTask<Tracking>({
  about: 'Follow a motion in physics',
  arena: practiceArena(trackOptions, rigFor),
  starts: { clip, excerpt, kick, sequence, roam, retry, run, still, shoved, stance, halt, fall, lying, halfway },
  rewards: { alive, pose, feet, velocity, rotation, place, stray, slip, jerk, haste, height },
  features,
  situations: { rising: ({ isRising }) => isRising },
  defaults: {
    starts: { clip: 1 },
    rewards: { alive: 0.02, pose: 0.015, feet: 0.015, velocity: 0.02, rotation: 0.015, place: 0.015, slip: -0.003 },
  },
  terminated: hasFailed,
  watch: noteFailures,
  metrics: (game) => ({ completion: Number(!hasFailed(game) && !game.isRising), ...game.stats() }),
  files: { clips: (path) => hashFiles(filesOfClipSet(path)) },
  notes: (options) => libraryOf(trackOptions.parse(options)).notes,
});
