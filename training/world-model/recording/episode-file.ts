// A recording is a folder with a file for each episode: a MessagePack map, whose frames are deflated.
import { readFileSync, statSync } from 'node:fs';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { z } from 'zod';
import { frameSizeOf } from '../../../core/camera/fields.js';
import { cameraSettings, type Camera } from '../../../core/camera/settings.js';
import { InputError, messageOf } from '../../../core/errors.js';
import { bytesOf, floatsOf, pack, unpack } from '../../../core/message-pack.js';
import { replaceFile } from '../../../core/node/replace-file.js';

const FORMAT = 1;
export const EXTENSION = '.episode';
/** The most that an episode's frames may hold, and so the most that reading one can cost. */
export const MAX_EPISODE_BYTES = 2 ** 28;

/** What all the episodes that a model learns from must share. */
export interface EpisodeOrigin {
  readonly arena: string;
  readonly camera: Camera;
  /** The hash of the observation's and the action's layouts. */
  readonly layout: string;
}

export interface RecordedEpisode extends EpisodeOrigin {
  /** One more than there are steps. */
  readonly frames: Uint8Array;
  readonly actions: Float32Array;
  readonly rewards: Float32Array;
  /** Whether the game itself ended it, and not the clock. */
  readonly terminated: boolean;
}

const bytes = z.instanceof(Uint8Array);
const floats = bytes.refine(({ length }) => length % Float32Array.BYTES_PER_ELEMENT === 0).transform(floatsOf);

const stored = z.object({
  format: z.literal(FORMAT, `this version of Touchline reads format ${FORMAT}`),
  arena: z.string(),
  camera: z.string().transform((json) => cameraSettings.parse(JSON.parse(json))),
  layout: z.string(),
  frames: bytes,
  actions: floats,
  rewards: floats,
  terminated: z.boolean(),
});

export function writeEpisode(file: string, { camera, frames, actions, rewards, ...rest }: RecordedEpisode): void {
  const arrays = { frames: deflateRawSync(frames, { level: 1 }), actions: bytesOf(actions), rewards: bytesOf(rewards) };
  replaceFile(file, pack({ format: FORMAT, ...rest, camera: JSON.stringify(camera), ...arrays }), { flush: false });
}

function reading<Result>(file: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    const cause =
      error instanceof z.ZodError
        ? `bad "${error.issues[0].path.join('.') || 'content'}": ${error.issues[0].message}`
        : messageOf(error);
    throw new InputError(`Cannot read the episode ${file}: ${cause.slice(0, 200)}.`);
  }
}

/** All but the frames, which are the slow part. */
export const skimEpisode = (file: string): Omit<RecordedEpisode, 'frames'> => reading(file, () => parse(file));

export function readEpisode(file: string): RecordedEpisode {
  return reading(file, () => {
    const episode = parse(file);
    const length = (episode.rewards.length + 1) * frameSizeOf(episode.camera);
    const frames = inflateRawSync(episode.frames, { maxOutputLength: Math.min(length, MAX_EPISODE_BYTES) });
    if (frames.length !== length) throw new Error('it has too few frames for its steps');
    return { ...episode, frames };
  });
}

function parse(file: string): RecordedEpisode {
  if (statSync(file).size > MAX_EPISODE_BYTES) throw new Error('it is larger than any episode');
  return stored.parse(unpack(readFileSync(file)));
}
