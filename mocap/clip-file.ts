// The clip file: a ClipSet as MessagePack, with a version, and with poses as little-endian 32-bit floats.
import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { z } from 'zod';
import { POSE } from '../core/bodies/humanoid/skeleton.js';
import { InputError, messageOf } from '../core/errors.js';
import { makeFolder } from '../core/node/make-folder.js';
import { bytesOf, floatsOf, pack, unpack } from '../core/message-pack.js';
import { replaceFile } from '../core/node/replace-file.js';
import { formatOf, readBytes } from './formats/read.js';
import type { RefusedFile } from './find-files.js';
import type { Clip } from './clip.js';

export interface ImportedClip extends Clip {
  readonly file: string;
  /** As `mocap inspect` gives it, in metres. */
  readonly retargetError: number;
  readonly notes: readonly string[];
}

/** The clips of a folder, and the files that were left out. */
export interface ClipSet {
  readonly clips: readonly ImportedClip[];
  readonly refused: readonly RefusedFile[];
  /** BVH files that were left out because the same take is there as an AMC file. */
  readonly duplicates: readonly string[];
}

const VERSION = 1;
const MAX_BYTES = 2e9;
const FRAME_BYTES = POSE.size * Float32Array.BYTES_PER_ELEMENT;

const clip = z.object({
  name: z.string(),
  subject: z.string(),
  fps: z.number().positive(),
  poses: z
    .custom<Uint8Array>(ArrayBuffer.isView)
    .refine(({ length }) => length > 0 && length % FRAME_BYTES === 0)
    .transform(floatsOf)
    .refine((poses) => poses.every(Number.isFinite)),
  file: z.string(),
  retargetError: z.number(),
  notes: z.array(z.string()),
});

const schema = z.object({
  clips: z.array(clip).min(1),
  refused: z.array(z.object({ file: z.string(), message: z.string() })),
  duplicates: z.array(z.string()),
});

export const isClipFile = (path: string): boolean => formatOf(path) === 'tlclips';

export function writeClipFile(file: string, set: ClipSet): void {
  const clips = set.clips.map((each) => ({ ...each, poses: bytesOf(each.poses) }));
  try {
    makeFolder(dirname(file));
    replaceFile(file, pack({ version: VERSION, ...set, clips }));
  } catch (error) {
    throw new InputError(`Cannot write ${file}: ${messageOf(error)}.`);
  }
}

export function readClipFile(file: string): ClipSet {
  const bytes = readBytes(file, MAX_BYTES);
  let version: number | undefined;
  try {
    const stored = z.looseObject({ version: z.int() }).parse(unpack(bytes));
    version = stored.version;
    if (version === VERSION) return schema.parse(stored);
  } catch {
    // Neither library's message would help: the remedy is the same.
  }
  if (version !== undefined && version > VERSION) {
    throw new InputError(`${file} has format version ${version}; this Touchline reads ${VERSION}. Upgrade Touchline.`);
  }
  throw new InputError(`${file} is damaged, or is not a clip file. Remove it, and run mocap import again.`);
}

/** Throws if writing `set` to the file would lose clips that it holds. */
export function requireNothingLost(file: string, set: ClipSet): void {
  const names = new Set(set.clips.map(({ name }) => name));
  const lost = existsSync(file) && readClipFile(file).clips.find(({ name }) => !names.has(name));
  if (lost) throw new InputError(`${file} holds other clips, such as ${lost.name}. To replace it, give --out ${file}`);
}
