import { z } from 'zod';
import type { Random } from '../../arenas/math/random.js';
import { InputError } from '../../common/errors.js';
import { createLearner, stopGradient, type Learner, type ParameterSet, type Tensors } from '../engine/index.js';
import { meansOf } from '../environment/evaluate.js';
import { normalised } from '../policy/normaliser.js';
import { Divergence, type Columns } from '../rollouts/rollout.js';
import { schedule, scheduled } from '../settings.js';
import type { Iteration, Trainer, Workshop } from './algorithm.js';

/** The settings of gradient descent, which every algorithm has. */
export const descent = {
  learningRate: schedule(z.number().min(0)).default(3e-4),
  minibatch: z.int().min(1).max(65_536).default(512),
  maxGradientNorm: z.number().positive().default(0.5),
  entropy: schedule(z.number().min(0)).default(0),
};

type Descent = z.output<z.ZodObject<typeof descent>> & { readonly horizon?: number };

const MAX_ROLLOUT_NUMBERS = 2 ** 28;

export interface Objective<Name extends string> {
  readonly parameters: ParameterSet;
  /** The shape of one row of each column that the loss reads, other than `features`. */
  readonly columns: Readonly<Record<Name, readonly number[]>>;
  /** `inputs` are the normalised features, and `entropyWeight` is the setting `entropy` at this point of the stage. */
  loss(weights: Tensors, batch: Tensors<Name | 'inputs' | 'entropyWeight'>): Tensors<'loss'> & Tensors;
}

/** Minimises a loss over minibatches of experience, with Adam. */
export class Fitter<Name extends string> {
  static async create<Name extends string>(
    workshop: Workshop,
    settings: Descent,
    { parameters, columns, loss }: Objective<Name>,
  ): Promise<Fitter<Name>> {
    const { engine, policy, seed, inherited, isFrozen } = workshop;
    const { minibatch, maxGradientNorm } = settings;
    const { horizon } = settings;
    if (horizon !== undefined) checkRollout(horizon * workshop.players, minibatch, policy.featureSize);
    const perFeature = [policy.featureSize];
    const rowShapes = Object.entries<readonly number[]>({ features: perFeature, ...columns });
    const shapes = Object.fromEntries(rowShapes.map(([name, shape]) => [name, [minibatch, ...shape]]));
    const learner = await createLearner<string, string>(engine, {
      parameters,
      seed,
      adam: { maxGradientNorm },
      batch: { ...shapes, mean: perFeature, scale: perFeature, entropyWeight: [] },
      loss(all, { features, mean, scale, ...batch }) {
        const weights = Object.entries(all).map(([name, value]) => [
          name,
          isFrozen(name) ? stopGradient(value) : value,
        ]);
        const inputs = normalised(features, { mean, scale });
        return loss(Object.fromEntries(weights), { ...batch, inputs } as Parameters<typeof loss>[1]);
      },
    });
    const fresh = learner.weights;
    const fitting = Object.entries(inherited).filter(([name, { length }]) => fresh[name]?.length === length);
    learner.weights = Object.fromEntries(fitting);
    const batch = rowShapes.map(([name, [width = 1]]) => [name, new Float32Array(minibatch * width)]);
    return new Fitter(workshop, settings, learner, Object.fromEntries(batch));
  }

  private constructor(
    private readonly workshop: Workshop,
    private readonly settings: Descent,
    readonly learner: Learner,
    private readonly batch: Columns,
  ) {}

  /** One update for each whole minibatch of `rows`, in order. Returns the means of what the loss reports. */
  async fit(
    data: Columns<Name | 'features'>,
    rows: Uint32Array,
    { progress }: Iteration,
  ): Promise<Record<string, number>> {
    const { learner, batch, settings } = this;
    const { minibatch } = settings;
    const learningRate = scheduled(settings.learningRate, progress);
    const entropyWeight = Float32Array.of(scheduled(settings.entropy, progress));
    const inputs = { ...batch, ...this.workshop.policy.normaliser.statistics, entropyWeight };
    const reports = [];
    for (let first = 0; first + minibatch <= rows.length; first += minibatch) {
      for (const name in batch) gather(data[name as Name], rows.subarray(first, first + minibatch), batch[name]);
      const report = await learner.step(inputs, learningRate);
      if (!Number.isFinite(report.loss)) throw new Divergence(`The loss turned ${report.loss}`);
      if (!Number.isFinite(report.gradientNorm)) throw new Divergence(`The gradient turned ${report.gradientNorm}`);
      reports.push(report);
    }
    return { ...meansOf(reports), learningRate };
  }

  /** A trainer that has this fitter, and `others`, to remember. */
  trainer(iterate: Trainer['iterate'], others: Trainer['parts'] = {}): Trainer {
    const { learner } = this;
    return { iterate, parts: { learner, ...others }, weights: () => learner.weights, dispose: () => learner.dispose() };
  }
}

function checkRollout(steps: number, minibatch: number, featureSize: number): void {
  if (steps < minibatch)
    throw new InputError(`A minibatch of ${minibatch} is more than the ${steps} steps of a rollout.`);
  if (steps * featureSize > MAX_ROLLOUT_NUMBERS) {
    throw new InputError(`A rollout of ${steps} steps would pass 1 GiB. Lower the horizon or the environments.`);
  }
}

/** Copies the given rows of a column, end to end. */
export function gather(column: Float32Array, rows: ArrayLike<number>, into: Float32Array): void {
  const width = into.length / rows.length;
  for (let index = 0, to = 0; index < rows.length; index++) {
    for (let from = rows[index] * width, end = from + width; from < end;) into[to++] = column[from++];
  }
}

/** Every row `epochs` times, in a new order each time. */
export function shuffledRows(count: number, epochs: number, random: Random): Uint32Array {
  const rows = new Uint32Array(count * epochs);
  for (let first = 0; first < rows.length; first += count) {
    for (let row = 0; row < count; row++) {
      const other = first + random.below(row + 1);
      rows[first + row] = rows[other];
      rows[other] = row;
    }
  }
  return rows;
}
