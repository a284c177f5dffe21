// The replay file: "TLRP", a 16-bit version, the SHA-256 of the rest, and then the Replay as deflated MessagePack.
// From version 4 that body comes after its 32-bit length, and is followed by what only its bots' owners may see.
import { createHash } from 'node:crypto';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { z } from 'zod';
import { InputError } from '../../core/errors.js';
import { layOut } from '../../core/layout.js';
import { pack, unpack } from '../../core/message-pack.js';

export const MAGIC = 'TLRP';
/** Version 1 has the same layout, but its stats count shots in another way. */
const MATCH_VERSION = 2;
/** Version 3 adds `episode`, and version 4 `stints` and `debug`. A replay takes the lowest version that holds it. */
const EPISODE_VERSION = 3;
const VERSION = 4;
const LENGTH_BYTES = 4;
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

const bytes = z.custom<Uint8Array>(ArrayBuffer.isView);
const count = z.int().min(0);
const names = z.array(z.string()).readonly().optional();

const field = z.object({
  name: z.string(),
  about: z.string(),
  unit: z.string().optional(),
  shape: z.array(count).readonly().optional(),
  labels: names,
  choices: names,
});

const stint = z
  .object({
    agent: z.string(),
    team: count,
    firstPlayer: count,
    players: count,
    firstStep: count,
    steps: count,
    camera: z.record(z.string(), z.unknown()).optional(),
    /** It holds its layout, since a level may gain fields. Its values are little-endian 32-bit floats, step after step. */
    orders: z.object({ level: z.string(), fields: z.array(field), values: bytes }).optional(),
  })
  .refine(
    ({ orders, steps, players }) =>
      !orders || orders.values.length === steps * players * layOut(orders.fields).size * Float32Array.BYTES_PER_ELEMENT,
    'Its orders do not fit its steps',
  );

/** What one bot drew and logged. `marks` is deflated JSON, which `marksIn` reads. */
const debugRecord = z.object({ agent: z.string(), team: count, firstPlayer: count, marks: bytes });

export type DebugRecord = z.output<typeof debugRecord>;

const schema = z.object({
  options: z.record(z.string(), z.unknown()),
  loadouts: z.array(z.string()),
  steps: z.int().min(0),
  /** Little-endian 16-bit codes of the applied actions, step after step. */
  actions: bytes,
  checkpoints: z.array(z.string()),
  /** For spectators only. Nothing verifies them. */
  intents: z.array(z.array(z.tuple([z.string(), z.number(), z.number()]).readonly().nullable()).readonly()).optional(),
  /** Nor these, which `stintsOf` reads. */
  stints: z.array(stint).optional(),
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

/** A match's setup, actions and result, from which it can be simulated again. */
export type Replay = z.output<typeof schema> & {
  readonly version?: number;
  /** Only for those who may see each bot's log. */
  readonly debug?: readonly DebugRecord[];
};

interface Sections {
  readonly version: number;
  /** Deflated. Anybody may see it. */
  readonly body: Uint8Array;
  readonly debug: readonly DebugRecord[];
}

const checksum = (body: Uint8Array): Buffer => createHash('sha256').update(body).digest();

function fileOf({ version, body, debug }: Sections): Buffer {
  const [header, length] = [Buffer.alloc(CHECKSUM_AT, MAGIC), Buffer.alloc(LENGTH_BYTES)];
  header.writeUInt16LE(version, MAGIC.length);
  length.writeUInt32LE(body.length);
  const rest = version < VERSION ? body : Buffer.concat([length, body, pack(debug)]);
  return Buffer.concat([header, checksum(rest), rest]);
}

/** Those of a sound file. `name` stands for the file in messages. */
export function sectionsOf(data: Uint8Array, name: string): Sections {
  const file = Buffer.from(data.buffer, data.byteOffset, data.byteLength);
  if (file.toString('latin1', 0, MAGIC.length) !== MAGIC) throw new InputError(`${name} is not a Touchline replay.`);
  // The version comes first, since a later one may keep its checksum elsewhere.
  const version = file.length < CHECKSUM_AT ? VERSION : file.readUInt16LE(MAGIC.length);
  if (version < 1 || version > VERSION) {
    throw new InputError(
      `${name} has format version ${version}; this Touchline reads up to ${VERSION}. Upgrade Touchline.`,
    );
  }
  const rest = file.subarray(BODY_AT);
  if (!checksum(rest).equals(file.subarray(CHECKSUM_AT, BODY_AT))) {
    throw new InputError(`${name} is damaged or cut short: its checksum does not match.`);
  }
  if (version < VERSION) return { version, body: rest, debug: [] };
  return orDamaged(name, () => {
    const end = LENGTH_BYTES + rest.readUInt32LE();
    const debug = z.array(debugRecord).parse(unpack(rest.subarray(end)));
    return { version, body: rest.subarray(LENGTH_BYTES, end), debug };
  });
}

function orDamaged<Value>(name: string, read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    const cause = error instanceof z.ZodError ? z.prettifyError(error) : (error as Error).message;
    throw new InputError(`${name} is damaged: ${cause}`);
  }
}

export function encodeReplay({ episode, stints, debug = [], version, ...replay }: Replay): Buffer {
  const body = deflateRawSync(pack({ ...replay, ...(stints && { stints }), ...(episode && { episode }) }), {
    level: 1,
  });
  const earlier = version ?? (episode ? EPISODE_VERSION : MATCH_VERSION);
  return fileOf({ version: stints || debug.length > 0 ? VERSION : earlier, body, debug });
}

/** Reads the bytes of a replay of any released format. Errors call it by `name`. */
export function decodeReplay(data: Uint8Array, name = 'The replay'): Replay {
  const { version, body, debug } = sectionsOf(data, name);
  const read = (): Replay => schema.parse(unpack(inflateRawSync(body, { maxOutputLength: MAX_REPLAY_BYTES })));
  return { ...orDamaged(name, read), version, ...(debug.length > 0 && { debug }) };
}

/** Whether whoever asks may see the log of the bot with this name. */
export type Ownership = (agent: string) => boolean;

/** What these bots drew and logged. */
export const debugSeenBy = (data: Uint8Array, isOwn: Ownership): DebugRecord[] =>
  sectionsOf(data, 'The replay').debug.filter(({ agent }) => isOwn(agent));

/** A replay file as it may be sent to somebody: with what their own bots drew and logged, and no other's. */
export function replaySeenBy(data: Uint8Array, isOwn: Ownership = () => false): Uint8Array {
  const sections = sectionsOf(data, 'The replay');
  const debug = sections.debug.filter(({ agent }) => isOwn(agent));
  return debug.length === sections.debug.length ? data : fileOf({ ...sections, debug });
}
