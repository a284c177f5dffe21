import { dirname } from 'node:path/posix';
import { z } from 'zod';
import type { Random } from '../../core/math/index.js';
import { InputError } from '../../core/errors.js';
import { createLearner, type Arrays, type Learner, type ParameterSet, type Tensors } from '../engine/index.js';
import type { Fill } from '../engine/loop.js';
import { mapValues, type Shapes } from '../engine/tf.js';
import { meansOf } from '../environment/evaluate.js';
import { normalised } from '../policy/normaliser.js';
import { requireFinite, type Columns } from '../rollouts/rollout.js';
import { schedule, scheduled } from '../settings.js';
import type { Iteration, Trainer, TrainingContext } from './algorithm.js';

/** The settings of gradient descent, which every algorithm has. */
export const descent = {
  /** The optimiser's learning rate. */
  learningRate: schedule(z.number().min(0)).default(3e-4),
  /** `muon` steps each matrix equally far in all of its directions, and suits learning rates 5 to 10 times Adam's. */
  optimiser: z.enum(['adam', 'muon']).default('adam'),
  /** Weight decay under `muon`: the share of each matrix that a step takes away, for each unit of learning rate. */
  decay: z.number().min(0).default(0),
  /** Steps in one update. */
  minibatch: z.int().min(1).max(65_536).default(512),
  /** A longer gradient is scaled down to this. */
  maxGradientNorm: z.number().positive().default(0.5),
  /** The weight of the entropy bonus, which keeps the policy exploring. */
  entropy: schedule(z.number().min(0)).default(0),
};

/** Those that a population may perturb. */
export const PERTURBABLE = ['learningRate', 'entropy'] as const;

export type Descent = z.output<z.ZodObject<typeof descent>> & { readonly horizon?: number; readonly overlap?: boolean };

const MAX_ROLLOUT_NUMBERS = 2 ** 28;
/** From this many numbers on, a block copy repays the view that it needs. */
const WIDE_ROW = 64;

export interface Objective<Name extends string> {
  readonly parameters: ParameterSet;
  readonly isRateScaled?: (parameter: string) => boolean;
  /** The shape of one row of each column that the loss reads, other than `features`. */
  readonly columns: Readonly<Record<Name, readonly number[]>>;
  /** `inputs` are what the policy's trunk gives, and `entropyWeight` is the setting `entropy` at this point of the stage. */
  loss(weights: Tensors, batch: Tensors<Name | 'inputs' | 'entropyWeight'>): Tensors<'loss'> & Tensors;
}

/** Minimises a loss over minibatches of experience, with Adam. */
export class Fitter<Name extends string> {
  static async create<Name extends string>(
    context: TrainingContext,
    settings: Descent,
    { parameters, isRateScaled, columns, loss }: Objective<Name>,
  ): Promise<Fitter<Name>> {
    const { engine, policy, seed, inherited, isFrozen } = context;
    const { minibatch, maxGradientNorm } = settings;
    checkSizes(context, settings);
    const perFeature = [policy.featureSize];
    const rowShapes: Shapes = { ...mapValues(policy.recorded, (size) => [size]), ...columns };
    const shapes = mapValues(rowShapes, (shape) => [minibatch, ...shape]);
    const learner = await createLearner<string, string>(engine, {
      parameters,
      isRateScaled,
      isFrozen,
      seed,
      // The threads of one product wait for each other, which is slow while rollouts have the cores.
      maxThreads: settings.overlap ? 1 : undefined,
      adam: { maxGradientNorm, muon: settings.optimiser === 'muon', weightDecay: settings.decay },
      batch: { ...shapes, mean: perFeature, scale: perFeature, entropyWeight: [] },
      loss(weights, { features, memory, mean, scale, ...batch }) {
        const { inputs } = policy.trunk.apply(weights, normalised(features, { mean, scale }), memory, policy.unroll);
        return loss(weights, { ...batch, inputs } as Parameters<typeof loss>[1]);
      },
    });
    learner.weights = layersThatFit(inherited, learner.weights);
    return new Fitter(context, settings, learner, Object.keys(rowShapes) as Name[]);
  }

  private constructor(
    private readonly context: TrainingContext,
    private readonly settings: Descent,
    readonly learner: Learner,
    private readonly names: readonly Name[],
  ) {}

  /**
   * One update for each whole minibatch of the `chosen` rows, in order. Returns the means of what the loss reports.
   * For a recurrent policy, `data` must be laid out as a rollout is.
   */
  fit(
    data: Columns<Name | 'features'>,
    chosen: Uint32Array,
    iteration: Iteration,
    rateScale = 1,
  ): Promise<Record<string, number>> {
    const { minibatch } = this.settings;
    const rows = inSequences(chosen, this.context.players, this.context.policy.unroll);
    const fill: Fill<Name> = (batch, index) => {
      const own = rows.subarray(index * minibatch, (index + 1) * minibatch);
      for (const name of this.names) gather(data[name], own, batch[name]);
    };
    return this.fitBatches(Math.floor(rows.length / minibatch), fill, iteration, rateScale);
  }

  /** As `fit`, on `count` minibatches whose columns `fill` writes. */
  async fitBatches(
    count: number,
    fill: Fill<Name | 'features'>,
    { progress, factors = {} }: Iteration,
    rateScale = 1,
  ): Promise<Record<string, number>> {
    const [learningRate, entropy] = PERTURBABLE.map(
      (name) => (factors[name] ?? 1) * scheduled(this.settings[name], progress),
    );
    const { mean, scale } = this.context.policy.normaliser.statistics;
    const fillAll: Fill = (batch, index) => {
      fill(batch, index);
      batch.mean.set(mean);
      batch.scale.set(scale);
      batch.entropyWeight[0] = entropy;
    };
    const reports = await this.learner.stepMany(count, fillAll, learningRate, rateScale);
    return { ...meansOf(reports.map(requireFinite)), learningRate: rateScale * learningRate };
  }

  /** A trainer that has this fitter, and `others`, to remember. */
  trainer(iterate: Trainer['iterate'], others: Trainer['parts'] = {}): Trainer {
    const { learner } = this;
    const { policy, inherited } = this.context;
    const unlearned = Object.entries(inherited).filter(([name]) => name in policy.parameters);
    const weights = (): Arrays => ({ ...Object.fromEntries(unlearned), ...learner.weights });
    return { iterate, parts: { learner, ...others }, weights, dispose: () => learner.dispose() };
  }
}

/** Stored weights have no shapes. A matrix has the same shape only if its layer's bias has the same length too. */
function layersThatFit(inherited: Arrays, fresh: Arrays): Arrays {
  const shared = Object.entries(inherited).filter(([name]) => name in fresh);
  const misfits = shared.filter(([name, { length }]) => fresh[name].length !== length).map(([name]) => dirname(name));
  return Object.fromEntries(shared.filter(([name]) => !misfits.includes(dirname(name))));
}

function checkSizes({ policy, players }: TrainingContext, { horizon, minibatch }: Descent): void {
  const { featureSize, unroll } = policy;
  if (horizon === undefined) return;
  const steps = horizon * players;
  if (steps < minibatch)
    throw new InputError(`A minibatch of ${minibatch} is more than the ${steps} steps of a rollout.`);
  if (steps * featureSize > MAX_ROLLOUT_NUMBERS) {
    throw new InputError(`A rollout of ${steps} steps would pass 1 GiB. Lower the horizon or the environments.`);
  }
  if (horizon % unroll > 0 || minibatch % unroll > 0) {
    throw new InputError(
      `The horizon and the minibatch must be multiples of the policy's "unroll", which is ${unroll}.`,
    );
  }
}

/** Of `rows`, those that begin a sequence of `unroll` steps, each followed by the rest of its sequence. */
function inSequences(rows: Uint32Array, players: number, unroll: number): Uint32Array {
  if (unroll === 1) return rows;
  const firsts = rows.filter((row) => Math.floor(row / players) % unroll === 0);
  return new Uint32Array(firsts.length * unroll).map(
    (_, at) => firsts[Math.floor(at / unroll)] + (at % unroll) * players,
  );
}

/** Copies the given rows of a column, end to end. */
export function gather(column: Float32Array, rows: ArrayLike<number>, into: Float32Array): void {
  // The compiler would otherwise count in floating point, which is several times slower.
  const width = (into.length / rows.length) | 0;
  for (let index = 0, to = 0; index < rows.length; index++) {
    const first = rows[index] * width;
    if (width >= WIDE_ROW) into.set(column.subarray(first, first + width), index * width);
    else for (let from = first; from < first + width;) into[to++] = column[from++];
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
