// Minibatches from recordings. Only the files' names stay in memory, and a few episodes at a time.
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { frameSizeOf } from '../../../core/camera/fields.js';
import type { Random } from '../../../core/math/index.js';
import { InputError } from '../../../core/errors.js';
import { EXTENSION, readEpisode, skimEpisode, type RecordedEpisode, type EpisodeOrigin } from './episode-file.js';

/** For each sequence: its frames, and for each step between them the action, the reward, and two flags. */
export type Sequences = Readonly<Record<'frames' | 'actions' | 'rewards' | 'ends' | 'played', Float32Array>>;

export function episodesIn(folder: string): string[] {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw new InputError(`There is no recording at ${folder}.`);
  // macOS leaves a hidden twin of each file on some disks.
  const names = readdirSync(folder).filter((name) => name.endsWith(EXTENSION) && !name.startsWith('.'));
  return names.sort().map((name) => join(folder, name));
}

/** Why an episode does not go with the others, if it does not. */
function mismatch({ arena, camera, layout }: EpisodeOrigin, wanted: EpisodeOrigin): string | undefined {
  const sizeOf = ({ width, height }: EpisodeOrigin['camera']): string => `${width} x ${height}`;
  if (arena !== wanted.arena) return `is of ${arena}, not ${wanted.arena}`;
  if (sizeOf(camera) !== sizeOf(wanted.camera)) return `has frames of ${sizeOf(camera)}, not ${sizeOf(wanted.camera)}`;
  const key = (Object.keys({ ...camera, ...wanted.camera }) as (keyof typeof camera)[]).find(
    (name) => !isDeepStrictEqual(camera[name], wanted.camera[name]),
  );
  if (key) return `has a camera whose ${key} is ${camera[key]}, not ${wanted.camera[key]}`;
  return layout === wanted.layout ? undefined : 'has actions of another layout';
}

export class EpisodeDataset {
  private readonly files: readonly string[];
  private readonly frameSize: number;

  /** It refuses at once any episode that is not from `origin`, or has fewer than `steps`. */
  constructor(
    folders: readonly string[],
    origin: EpisodeOrigin,
    private readonly actionSize: number,
    private readonly steps: number,
  ) {
    this.frameSize = frameSizeOf(origin.camera);
    this.files = folders.flatMap((folder) => {
      const files = episodesIn(folder);
      if (files.length === 0) throw new InputError(`${folder} has no ${EXTENSION} files.`);
      return files;
    });
    for (const file of this.files) {
      const { rewards, actions, ...episode } = skimEpisode(file);
      const fault =
        mismatch(episode, origin) ??
        (rewards.length < steps && `has ${rewards.length} steps, and a sequence needs ${steps}`);
      if (fault) throw new InputError(`The episode ${file} ${fault}.`);
      if (actions.length !== rewards.length * actionSize) throw new InputError(`The episode ${file} is damaged.`);
    }
  }

  draw(random: Random): RecordedEpisode {
    return readEpisode(this.files[random.below(this.files.length)]);
  }

  frameOf({ frames }: RecordedEpisode, step: number): Uint8Array {
    return frames.subarray(step * this.frameSize, (step + 1) * this.frameSize);
  }

  /**
   * Fills one sequence with a stretch of an episode. Unless it `mustFit`, it may run past the end, where `played` is 0.
   * Otherwise games would end only in a sequence's last step, and a model could learn to count to that.
   */
  fill(into: Sequences, row: number, episode: RecordedEpisode, mustFit: boolean, random: Random): void {
    const { steps, frameSize, actionSize } = this;
    const { length } = episode.rewards;
    const first = random.below(mustFit ? length - steps + 1 : length);
    const count = Math.min(steps, length - first);
    const own = (name: keyof Sequences, size: number): Float32Array =>
      into[name].subarray(row * size, (row + 1) * size).fill(0);
    own('frames', (steps + 1) * frameSize).set(
      episode.frames.subarray(first * frameSize, (first + count + 1) * frameSize),
    );
    own('actions', steps * actionSize).set(episode.actions.subarray(first * actionSize, (first + count) * actionSize));
    own('rewards', steps).set(episode.rewards.subarray(first, first + count));
    own('played', steps).fill(1, 0, count);
    own('ends', steps)[count - 1] = Number(episode.terminated && first + count === length);
  }
}
