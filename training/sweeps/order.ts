// One run of a sweep, as plain data that another thread or machine can train.
import { contentHash } from '../../agents/onnx/fit.js';
import { InputError } from '../../core/errors.js';
import { packageFile } from '../../core/node/package-file.js';
import { inputsOf } from '../curriculum/inputs.js';
import { codeOf, type ResolvedStage } from '../curriculum/resolved-stage.js';
import type { CurriculumSource } from '../curriculum/source.js';
import { prepare, trainPrepared, type Progress, type TrainResult } from '../runs/train.js';

const SHIPPED = packageFile('curricula');

export interface RunOrder {
  /** The curriculum as it was when the sweep began. A shipped one has no folder, since each machine has its own. */
  readonly source: Pick<CurriculumSource, 'data' | 'label' | 'name'> & { readonly folder?: string };
  readonly set: Readonly<Record<string, unknown>>;
  readonly seed: number;
  readonly engine?: string;
  /** For each stage, a hash of each thing that decides how it trains. */
  readonly hashes: readonly Record<string, string>[];
}

export type Ending = Pick<TrainResult, 'status' | 'message'>;

export const portable = ({ data, label, name, folder }: CurriculumSource): RunOrder['source'] => ({
  ...{ data, label, name },
  ...(folder !== SHIPPED && { folder }),
});

export const hashesOf = (stages: readonly ResolvedStage[]): Promise<RunOrder['hashes']> =>
  Promise.all(
    stages.map(async (resolved) => ({
      'the settings': contentHash(JSON.stringify(resolved.stage)),
      'the code of the task or the rewards': codeOf(resolved),
      ...(await inputsOf(resolved)),
    })),
  );

/** Each run has one thread for rollouts, so its result is the same wherever it trains, and beside however many others. */
export async function carryOut(order: RunOrder, out: string, progress: () => Progress): Promise<Ending> {
  const prepared = await prepare({ folder: SHIPPED, ...order.source, find: () => ({ depth: 0 }) }, order);
  for (const [index, hashes] of (await hashesOf(prepared.resolvedStages)).entries()) {
    const expected = order.hashes[index];
    const changed = Object.keys({ ...expected, ...hashes }).find((input) => expected[input] !== hashes[input]);
    const { name } = prepared.resolvedStages[index].stage;
    if (changed) throw new InputError(`The stage ${name} differs from when the sweep began, in ${changed}.`);
  }
  const { status, message } = await trainPrepared(prepared, { out, seed: order.seed, workers: 1 }, progress());
  return { status, message };
}
