import { join } from 'node:path';
import { fitOf } from '../../../agents/onnx/fit.js';
import { random as randomBot } from '../../../agents/scripted/basic.js';
import { ActionCodec } from '../../../core/action-codec.js';
import { frameSizeOf } from '../../../core/camera/fields.js';
import { parseCamera, type Camera, type CameraRequest } from '../../../core/camera/settings.js';
import { Random } from '../../../core/math/index.js';
import { InputError } from '../../../core/errors.js';
import { makeFolder } from '../../../core/node/make-folder.js';
import { VectorEnvironment } from '../../environment/vector-environment.js';
import { openTask, type TaskRequest } from '../../tasks/open-task.js';
import {
  EXTENSION,
  MAX_EPISODE_BYTES,
  writeEpisode,
  type EpisodeOrigin,
  type RecordedEpisode,
} from './episode-file.js';

/** As in the paper. */
export const SHORTEST_EPISODE = 18;
/** After so many short episodes in a row, a long one is not to be expected. */
const PATIENCE = 200;

export interface RecordRequest extends TaskRequest {
  readonly agent: string;
  readonly against?: string;
  readonly camera: CameraRequest;
  readonly out: string;
  readonly episodes: number;
  /** The number of the first file. */
  readonly first?: number;
  /** Episodes of fewer steps are left out. */
  readonly shortest?: number;
  /** The share of steps in which a random action is played instead, so that a model also sees mistakes. */
  readonly randomShare?: number;
  readonly seed?: number;
}

export function requirePlainColour({ channels, keep }: Camera): void {
  if (channels.join() === 'colour' && keep.length === 0) return;
  throw new InputError('A recording holds colour alone: its camera has the channels [colour], and keeps no field.');
}

/** Writes what the first player of a side saw, did and earned, one file for each episode. Returns the steps written. */
export async function record(request: RecordRequest, onEpisode?: () => void): Promise<number> {
  const { agent, against, out, episodes, first = 0, shortest = SHORTEST_EPISODE, randomShare = 0, seed = 0 } = request;
  const camera = parseCamera(request.camera);
  requirePlainColour(camera);
  const { seats, maxSteps } = await openTask(request);
  if (maxSteps < shortest) throw new InputError(`An episode lasts ${maxSteps} steps at most, and needs ${shortest}.`);
  if ((maxSteps + 1) * frameSizeOf(camera) > MAX_EPISODE_BYTES) {
    throw new InputError(`${maxSteps} steps of these frames would pass 256 MiB. Use smaller ones, or fewer seconds.`);
  }
  const opponents = against === undefined ? undefined : [against];
  const games = await VectorEnvironment.open({ ...request, opponents, teacher: agent });
  const origin = { ...fitOf(seats[0], camera), camera };
  const play = recorderOf(games, maxSteps, randomShare, seed);
  try {
    makeFolder(out);
    let total = 0;
    for (let written = 0, short = 0; written < episodes;) {
      const episode = await play();
      short = episode.rewards.length < shortest ? short + 1 : 0;
      if (short === PATIENCE)
        throw new InputError(`${agent} played ${short} episodes, and none lasted ${shortest} steps.`);
      if (short > 0) continue;
      writeEpisode(join(out, `${String(first + written++).padStart(6, '0')}${EXTENSION}`), { ...origin, ...episode });
      total += episode.rewards.length;
      onEpisode?.();
    }
    return total;
  } finally {
    await games.close();
  }
}

type Played = Omit<RecordedEpisode, keyof EpisodeOrigin>;

/** Plays one episode in each call, always into the same buffers. */
function recorderOf(
  games: VectorEnvironment,
  maxSteps: number,
  randomShare: number,
  seed: number,
): () => Promise<Played> {
  const [frameSize, actionSize] = [games.seat.observation.size, games.seat.action.size];
  const frames = new Uint8Array((maxSteps + 1) * frameSize);
  const [actions, rewards] = [new Float32Array(maxSteps * actionSize), new Float32Array(maxSteps)];
  const codec = new ActionCodec(games.seat.action, 1);
  const random = new Random(seed);
  const blunderer = randomBot({ ...games.seat, seed: seed + 1 });
  return async () => {
    let steps = 0;
    do {
      frames.set(games.observations.subarray(0, frameSize), steps * frameSize);
      const chosen = await games.advise();
      if (random.next() < randomShare) await blunderer.act(games.observations, chosen);
      codec.quantise(chosen, actions.subarray(steps * actionSize));
      await games.step(chosen);
      rewards[steps++] = games.rewards[0];
    } while (games.finished.length === 0);
    frames.set(games.finalObservations.subarray(0, frameSize), steps * frameSize);
    return {
      frames: frames.subarray(0, (steps + 1) * frameSize),
      actions: actions.subarray(0, steps * actionSize),
      rewards: rewards.subarray(0, steps),
      terminated: games.terminated[0] === 1,
    };
  };
}
