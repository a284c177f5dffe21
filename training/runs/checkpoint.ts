// The checkpoint file is MessagePack: a format, a checksum, and a body that is MessagePack again.
import { existsSync, readFileSync } from 'node:fs';
import { Packr } from 'msgpackr';
import { contentHash } from '../../agents/onnx/fit.js';
import { InputError, messageOf } from '../../core/errors.js';
import { replaceFile } from '../../core/node/replace-file.js';
import { withFrom } from '../curriculum/from-keys.js';
import type { Stage } from '../curriculum/schema.js';
import type { LeagueState } from './league.js';

const FORMAT = 2;

// `moreTypes` keeps typed arrays as they are.
const packr = new Packr({ moreTypes: true, useRecords: false, variableMapSize: true });

export interface GateResult {
  /** `winRate`, `rating` or the name of a metric. */
  readonly measure: string;
  readonly value: number;
  readonly passed: boolean;
}

export interface StageRecord {
  readonly name: string;
  steps: number;
  iterations: number;
  finished: boolean;
  /** The gate's latest verdict. */
  gate?: GateResult;
}

/** All that a run needs to go on. */
export interface Checkpoint {
  readonly seed: number;
  stages: readonly Stage[];
  /** For each stage, a hash of its task and rewards where those are the user's modules. Early checkpoints lack it. */
  readonly code?: readonly string[];
  /** For each stage that has begun, a hash of each thing that it reads. Early checkpoints lack it. */
  inputs?: Record<string, string>[];
  /** One for each stage that has begun. */
  readonly records: StageRecord[];
  league: LeagueState;
  /** The state of each of the trainer's parts, and of the normaliser, while a stage is in progress. */
  parts?: Readonly<Record<string, unknown>>;
  /** Time spent training, over every resume. */
  seconds: number;
  /** The length of the metrics file. What lies beyond it was lost with the steps that it describes. */
  metricsBytes: number;
}

export const totalSteps = ({ records }: Pick<Checkpoint, 'records'>): number =>
  records.reduce((sum, { steps }) => sum + steps, 0);

export function writeCheckpoint(file: string, checkpoint: Checkpoint): void {
  const body = packr.pack(checkpoint);
  replaceFile(file, packr.pack({ format: FORMAT, checksum: contentHash(body), body }));
}

export function readCheckpoint(file: string): Checkpoint | undefined {
  if (!existsSync(file)) return undefined;
  try {
    const { format, checksum, body } = packr.unpack(readFileSync(file));
    if (format !== 1 && format !== FORMAT)
      throw new Error(`it has format ${format}, and this version of Touchline reads up to ${FORMAT}`);
    if (checksum !== contentHash(body)) throw new Error('it is damaged');
    return format === 1 ? fromFormat1(packr.unpack(body)) : packr.unpack(body);
  } catch (error) {
    throw new InputError(`Cannot resume from ${file}: ${messageOf(error).slice(0, 200)}.`);
  }
}

/** For three parts of trainers, by the names that format 1 gave them. */
const NEW_NAMES: Readonly<Record<string, string>> = {
  throttle: 'rateScale',
  memory: 'replayBuffer',
  groundwork: 'preparation',
};

function fromFormat1({ stages, parts, ...rest }: Checkpoint): Checkpoint {
  const renamed = (record: object): Record<string, unknown> =>
    Object.fromEntries(Object.entries(record).map(([key, value]) => [NEW_NAMES[key] ?? key, value]));
  for (const stage of stages) {
    const { divergence, ...settings } = stage.algorithm;
    if (divergence !== undefined) stage.algorithm = { ...settings, targetKl: divergence };
  }
  const { members = [] } = Object(parts?.population);
  for (const member of members) member.parts = renamed(member.parts);
  return { ...rest, stages: stages.map(withFrom) as Stage[], parts: parts && renamed(parts) };
}
