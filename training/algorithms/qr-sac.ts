// Quantile-regression soft actor-critic, as in Gran Turismo Sophy (Wurman et al., 2022): SAC (Haarnoja et al., 2018)
// with critics that learn the distribution of n-step returns. With one quantile and one step, it is plain SAC.
import { z } from 'zod';
import type { Random } from '../../core/math/random.js';
import { InputError } from '../../core/errors.js';
import { stopGradient, tf, type Tensors } from '../engine/index.js';
import { meansOf } from '../environment/evaluate.js';
import type { Policy } from '../policy/policy.js';
import type { Columns, Rollout } from '../rollouts/rollout.js';
import { countOrNone, layers, schedule, scheduled, section, share } from '../settings.js';
import type { Algorithm, Iteration, Trainer, TrainingContext } from './algorithm.js';
import { reinforcement } from './critic.js';
import { descent, Fitter, gather } from './fitter.js';
import { capacity, MAX_BUFFER_NUMBERS, ReplayBuffer, StratifiedBuffer } from './replay-buffer.js';
import { quantileCritic, quantileLoss, type QuantileCritic } from './quantile-critic.js';
import { nStepReturnsOf } from './returns.js';
import { SoftTargets } from './soft-targets.js';

/** The targets of this many minibatches are worked out together, between two moves of the critics' copies. */
const BLOCK = 4;
/** Keeps noise clear of 0 and 1, so that its logarithms are finite. */
const NOISE_MARGIN = 1e-7;

const settings = section({
  ...descent,
  entropy: schedule(z.number().min(0)).default(0.01),
  maxGradientNorm: descent.maxGradientNorm.unwrap().default(10),
  horizon: reinforcement.horizon,
  critic: layers.min(1).default([128, 128]),
  quantiles: z.int().min(1).max(200).default(32),
  huber: z.number().positive().default(1),
  returnSteps: z.int().min(1).max(100).default(7),
  gamma: share.default(0.99),
  targetRate: share.default(0.005),
  memory: capacity.default(200_000),
  reuse: z.int().min(1).max(1024).default(8),
  warmUp: countOrNone,
  policyRate: schedule(share).default(1),
  overlap: z.boolean().default(true),
});

type Settings = z.output<typeof settings>;
type Stored = 'features' | 'sample' | 'next' | 'reward' | 'discount';
type Read = 'sample' | 'target' | 'noise' | 'acting';

export const qrSac: Algorithm<typeof settings> = {
  settings,
  hasReplayBuffer: true,
  isFeedForwardOnly: true,
  async create(context, chosen) {
    const { policy } = context;
    if (!policy.settings.squash) throw new InputError('qr-sac needs a policy with "squash: true".');
    if (policy.settings.convolutions) throw new InputError('qr-sac cannot train a convolutional policy.');
    if (2 * chosen.memory * policy.featureSize > MAX_BUFFER_NUMBERS) {
      throw new InputError(
        `A replay buffer of ${chosen.memory} steps would pass 1 GiB. Lower "memory", or choose fewer features.`,
      );
    }
    const critics = ['first', 'second'].map((name) =>
      quantileCritic(`critic/${name}`, policy, chosen.critic, chosen.quantiles),
    );
    const fitter = await Fitter.create<Read>(context, chosen, {
      parameters: Object.assign({}, policy.parameters, ...critics.map(({ parameters }) => parameters)),
      isRateScaled: (name) => chosen.policyRate !== 1 && name in policy.parameters,
      columns: { sample: [policy.sampleSize], target: [chosen.quantiles], noise: [2 * policy.sampleSize], acting: [] },
      loss: (weights, batch) => lossOf(policy, critics, chosen.huber, weights, batch),
    });
    const targets = await SoftTargets.create(context, critics, BLOCK * chosen.minibatch, fitter.learner.weights);
    return new SoftActorCritic(context, chosen, fitter, targets);
  },
};

/** Both losses as one. Neither reaches the other's weights. */
function lossOf(
  policy: Policy,
  critics: readonly QuantileCritic[],
  huber: number,
  weights: Tensors,
  { inputs, sample, target, noise, acting, entropyWeight }: Tensors<Read | 'inputs' | 'entropyWeight'>,
): Tensors<'loss'> & Tensors {
  const encodings = critics.map((critic) => critic.encode(weights, inputs));
  const estimates = critics.map((critic, index) => critic.quantiles(weights, encodings[index], sample));
  const criticLoss = tf.add(quantileLoss(estimates[0], target, huber), quantileLoss(estimates[1], target, huber));

  const fixed = Object.fromEntries(Object.entries(weights).map(([name, value]) => [name, stopGradient(value)]));
  const distribution = policy.distribution(weights, inputs);
  const tried = distribution.sample(noise);
  const [first, second] = critics.map((critic, index) =>
    tf.mean(critic.quantiles(fixed, stopGradient(encodings[index]), tried), 1),
  );
  const value = tf.minimum(first, second);
  const logProbability = distribution.logProbability(tried);
  const policyLoss = tf.mean(tf.mul(acting, tf.sub(tf.mul(logProbability, entropyWeight), value)));
  return {
    loss: tf.add(criticLoss, policyLoss),
    value: tf.mean(value),
    valueError: tf.mean(tf.abs(tf.mean(tf.sub(estimates[0], target), 1))),
    entropy: tf.neg(tf.mean(logProbability)),
  };
}

class SoftActorCritic implements Trainer {
  readonly parts: Trainer['parts'];
  private readonly buffer: StratifiedBuffer<Stored>;
  /** One block's rows of each of the replay buffer's columns. */
  private readonly block: Columns<Stored>;

  constructor(
    private readonly context: TrainingContext,
    private readonly settings: Settings,
    private readonly fitter: Fitter<Read>,
    private readonly targets: SoftTargets,
  ) {
    const { featureSize, sampleSize } = context.policy;
    const widths = { features: featureSize, sample: sampleSize, next: featureSize, reward: 1, discount: 1 };
    const weights = context.task.starts.map(({ weight }) => weight);
    this.buffer = new StratifiedBuffer(settings.memory, widths, weights.length > 0 ? weights : [1]);
    this.block = new ReplayBuffer(BLOCK * settings.minibatch, widths).columns;
    this.parts = { learner: fitter.learner, replayBuffer: this.buffer, targets };
  }

  weights(): ReturnType<Trainer['weights']> {
    return this.fitter.learner.weights;
  }

  async iterate(iteration: Iteration): ReturnType<Trainer['iterate']> {
    const { policy } = this.context;
    const { horizon, overlap, reuse: replayRatio, minibatch } = this.settings;
    const actor = policy.actor(policy.parameters, this.weights(), ({ sample }) => ({ sample }));
    const rollout = await iteration.collect({ actor, horizon, overlap, next: ['features'] });
    policy.normaliser.update(rollout.columns.features);
    this.store(rollout);

    const steps = rollout.rewards.length;
    const reports = [];
    for (let drawn = 0; drawn < replayRatio * steps; drawn += BLOCK * minibatch)
      reports.push(await this.learn(iteration));
    // The loss has the right gradient, but no meaning of its own.
    const { loss: _, ...metrics } = meansOf(reports);
    return { steps, metrics };
  }

  async dispose(): Promise<void> {
    await Promise.all([this.fitter.learner.dispose(), this.targets.dispose()]);
  }

  private store(rollout: Rollout): void {
    const { features, sample } = rollout.columns;
    const { reward, discount, lastRows } = nStepReturnsOf(rollout, this.settings.returnSteps, this.settings.gamma);
    const next = new Float32Array(features.length);
    gather(rollout.next.features, lastRows, next);
    this.buffer.add({ features, sample, next, reward, discount }, rollout.starts);
  }

  private async learn(iteration: Iteration): Promise<Record<string, number>> {
    const { buffer, block, targets, fitter } = this;
    const { minibatch, entropy, targetRate, reuse: replayRatio, warmUp, policyRate } = this.settings;
    const { random, progress } = iteration;
    const rows = new Uint32Array(BLOCK * minibatch);
    for (let first = 0; first < rows.length; first += minibatch) rows.set(buffer.draw(minibatch, random), first);
    for (const name in block) gather(buffer.columns[name as Stored], rows, block[name as Stored]);

    const weights = fitter.learner.glimpse();
    targets.follow(weights, 1 - (1 - targetRate) ** BLOCK);
    const temperature = Float32Array.of(scheduled(entropy, progress));
    const target = await targets.of(
      { ...block, noise: uniform(2 * block.sample.length, random), temperature },
      weights,
    );
    const isWarm = fitter.learner.steps * minibatch >= warmUp * replayRatio;
    const acting = new Float32Array(rows.length).fill(Number(isWarm));
    const data = { ...block, target, acting, noise: uniform(2 * block.sample.length, random) };
    return fitter.fit(
      data,
      rows.map((_, row) => row),
      iteration,
      scheduled(policyRate, progress),
    );
  }
}

const uniform = (length: number, random: Random): Float32Array =>
  new Float32Array(length).map(() => random.between(NOISE_MARGIN, 1 - NOISE_MARGIN));
