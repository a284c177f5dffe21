// The replay file: "TLRP", a 16-bit version, the SHA-256 of the rest, and then the Replay as deflated MessagePack.
import { createHash } from 'node:crypto';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { z } from 'zod';
import { InputError } from '../../core/errors.js';
import { pack, unpack } from '../../core/message-pack.js';

export const MAGIC = 'TLRP';
/** Version 1 has the same layout, but its stats count shots in another way. */
const MATCH_VERSION = 2;
/** Version 3 adds `episode`. A match is still written as version 2, which earlier releases read. */
const VERSION = 3;
const CHECKSUM_AT = MAGIC.length + 2;
const BODY_AT = CHECKSUM_AT + 32;
export const MAX_REPLAY_BYTES = 256 * 1024 * 1024;

const team = z.object({
  agent: z.string(),
  hash: z.string(),
  status: z.enum(['ok', 'crashed', 'timeout', 'invalid', 'disconnected']),
  message: z.string().optional(),
  /** In a task's episode, one that does not apply is NaN. */
  stats: z.record(z.string(), z.number().or(z.nan())),
});

const schema = z.object({
  options: z.record(z.string(), z.unknown()),
  loadouts: z.array(z.string()),
  steps: z.int().min(0),
  /** Little-endian 16-bit codes of the applied actions, step after step. */
  actions: z.custom<Uint8Array>(ArrayBuffer.isView),
  checkpoints: z.array(z.string()),
  /** For spectators only. Nothing verifies them. */
  intents: z.array(z.array(z.tuple([z.string(), z.number(), z.number()]).readonly().nullable()).readonly()).optional(),
  /** For an episode of a task: what its game began with, beside the options and the seed. */
  episode: z
    .object({
      task: z.string(),
      starts: z.array(z.object({ weight: z.number(), name: z.string().optional(), scenario: z.unknown().optional() })),
      sides: z.array(
        z.object({
          isOpponent: z.boolean(),
          layers: z.record(z.string(), z.object({ path: z.string(), isHeld: z.boolean() })),
        }),
      ),
    })
    .optional(),
  result: z.object({
    arena: z.string(),
    seed: z.int().min(0),
    score: z.array(z.number()),
    winner: z.int().nullable(),
    seconds: z.number(),
    hash: z.string(),
    teams: z.array(team),
  }),
});

export type Replay = z.output<typeof schema> & { readonly version?: number };

const checksum = (body: Uint8Array): Buffer => createHash('sha256').update(body).digest();

export function encodeReplay({ episode, version = episode ? VERSION : MATCH_VERSION, ...replay }: Replay): Buffer {
  const body = deflateRawSync(pack(episode ? { ...replay, episode } : replay), { level: 1 });
  const header = Buffer.alloc(CHECKSUM_AT, MAGIC);
  header.writeUInt16LE(version, MAGIC.length);
  return Buffer.concat([header, checksum(body), body]);
}

/** The deflated part of a sound file. `name` stands for the file in messages. */
export function replayBody(data: Uint8Array, name: string): Buffer {
  const bytes = Buffer.from(data.buffer, data.byteOffset, data.byteLength);
  if (bytes.toString('latin1', 0, MAGIC.length) !== MAGIC) throw new InputError(`${name} is not a Touchline replay.`);
  // The version comes first, since a later one may keep its checksum elsewhere.
  const version = bytes.length < CHECKSUM_AT ? VERSION : bytes.readUInt16LE(MAGIC.length);
  if (version < 1 || version > VERSION) {
    throw new InputError(
      `${name} has format version ${version}; this Touchline reads up to ${VERSION}. Upgrade Touchline.`,
    );
  }
  const body = bytes.subarray(BODY_AT);
  if (!checksum(body).equals(bytes.subarray(CHECKSUM_AT, BODY_AT))) {
    throw new InputError(`${name} is damaged or cut short: its checksum does not match.`);
  }
  return body;
}

export function decodeReplay(data: Uint8Array, name = 'The replay'): Replay {
  const body = replayBody(data, name);
  const version = new DataView(data.buffer, data.byteOffset).getUint16(MAGIC.length, true);
  try {
    return { ...schema.parse(unpack(inflateRawSync(body, { maxOutputLength: MAX_REPLAY_BYTES }))), version };
  } catch (error) {
    const cause = error instanceof z.ZodError ? z.prettifyError(error) : (error as Error).message;
    throw new InputError(`${name} is damaged: ${cause}`);
  }
}
