// The checkpoint file is MessagePack: a format, a checksum, and a body that is MessagePack again.
import { existsSync, readFileSync } from 'node:fs';
import { Packr } from 'msgpackr';
import { contentHash } from '../../agents/onnx/fit.js';
import { InputError, messageOf } from '../../core/errors.js';
import { replaceFile } from '../../core/node/replace-file.js';
import type { Stage } from '../curriculum/schema.js';
import type { GateResult } from './gate.js';
import type { LeagueState } from './league.js';

const FORMAT = 1;

// `moreTypes` keeps typed arrays as they are.
const packr = new Packr({ moreTypes: true, useRecords: false, variableMapSize: true });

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

export function writeCheckpoint(file: string, checkpoint: Checkpoint): void {
  const body = packr.pack(checkpoint);
  replaceFile(file, packr.pack({ format: FORMAT, checksum: contentHash(body), body }));
}

export function readCheckpoint(file: string): Checkpoint | undefined {
  if (!existsSync(file)) return undefined;
  try {
    const { format, checksum, body } = packr.unpack(readFileSync(file));
    if (format !== FORMAT) throw new Error(`it has format ${format}, and this version of Touchline reads ${FORMAT}`);
    if (checksum !== contentHash(body)) throw new Error('it is damaged');
    return packr.unpack(body);
  } catch (error) {
    throw new InputError(`Cannot resume from ${file}: ${messageOf(error).slice(0, 200)}.`);
  }
}
