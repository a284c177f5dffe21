// Quantile-regression soft actor-critic, as in Gran Turismo Sophy (Wurman et al., 2022): SAC (Haarnoja et al., 2018)
// with critics that learn the distribution of n-step returns. With one quantile and one step, it is plain SAC.
import { z } from 'zod';
import { InputError } from '../../core/errors.js';
import { parametersOf, stopGradient, tf, type Tensors } from '../engine/index.js';
import type { Fill } from '../engine/loop.js';
import { mapValues } from '../engine/tf.js';
import { meansOf } from '../environment/evaluate.js';
import type { Policy } from '../policy/policy.js';
import { drawNoise } from '../rollouts/rollout.js';
import { countOrNone, layers, schedule, scheduled, section, share } from '../settings.js';
import type { Algorithm, Iteration, Trainer, TrainingContext } from './algorithm.js';
import { reinforcement } from './critic.js';
import { descent, Fitter, gather } from './fitter.js';
import { capacity, MAX_BUFFER_NUMBERS, ReplayBuffer, StratifiedBuffer } from './replay-buffer.js';
import { quantileCritic, quantileLoss, type QuantileCritic } from './quantile-critic.js';
import { nStepReturnsOf } from './returns.js';
import { softTargets } from './soft-targets.js';

/** The targets of this many minibatches are worked out together, between two moves of the critics' copies. */
const BLOCK = 4;

const settings = section({
  ...descent,
  /** The temperature, which is not learned. */
  entropy: schedule(z.number().min(0)).default(0.01),
  /** A longer gradient is scaled down to this. */
  maxGradientNorm: descent.maxGradientNorm.unwrap().default(10),
  horizon: reinforcement.horizon,
  /** The hidden layers of each critic. */
  critic: layers.min(1).default([128, 128]),
  /** The quantiles that each critic learns. With 1 here and in `returnSteps`, it is plain SAC. */
  quantiles: z.int().min(1).max(200).default(32),
  /** Errors beyond this count by their size, and not its square. Keep it near a typical `learning/valueError`. */
  huber: z.number().positive().default(1),
  /** How many rewards are summed before a critic is asked. From random weights, try 1. */
  returnSteps: z.int().min(1).max(100).default(7),
  /** The discount. */
  gamma: share.default(0.99),
  /** How far the target critics follow the critics in each update. */
  targetRate: share.default(0.005),
  /** How many steps the replay buffer holds. */
  memory: capacity.default(200_000),
  /** The replay ratio: steps drawn from the buffer for each one collected. */
  reuse: z.int().min(1).max(1024).default(8),
  /** Steps at the start of the stage in which only the critics learn. */
  warmUp: countOrNone,
  /** The policy's share of the learning rate. Keep it low where a good policy meets new critics. */
  policyRate: schedule(share).default(1),
  /** Collects the next rollout while learning from this one. */
  overlap: z.boolean().default(true),
});

type Read = 'sample' | 'target' | 'noise' | 'acting';

/**
 * Soft actor-critic with twin quantile critics and n-step returns, as in Gran Turismo Sophy. It needs a policy with
 * `squash: true` and no convolutions. Each of the stage's `starts` has a share of the replay buffer, and of every
 * minibatch, in proportion to its weight. It reports the critics' mean `value` and `valueError`.
 */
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
    // It learns for far longer than it plays, so the cores are mostly its own even when the two overlap.
    const fitter = await Fitter.create<Read>(
      context,
      { ...chosen, overlap: false },
      {
        parameters: parametersOf([policy, ...critics]),
        isRateScaled: (name) => chosen.policyRate !== 1 && name in policy.parameters,
        columns: {
          sample: [policy.sampleSize],
          target: [chosen.quantiles],
          noise: [2 * policy.sampleSize],
          acting: [],
        },
        loss: (weights, batch) => lossOf(policy, critics, chosen.huber, weights, batch),
      },
    );
    return trainerFor(context, chosen, fitter, critics);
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

  const fixed = mapValues(weights, stopGradient);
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

async function trainerFor(
  context: TrainingContext,
  chosen: z.output<typeof settings>,
  fitter: Fitter<Read>,
  critics: readonly QuantileCritic[],
): Promise<Trainer> {
  const { horizon, overlap, reuse, minibatch, returnSteps, gamma, entropy, targetRate, warmUp, policyRate } = chosen;
  const { policy, task } = context;
  const { learner } = fitter;
  const targets = await softTargets(context, critics, BLOCK * minibatch, learner.weights);
  const { featureSize, sampleSize } = policy;
  const widths = { features: featureSize, sample: sampleSize, next: featureSize, reward: 1, discount: 1 };
  const shares = task.starts.map(({ weight }) => weight);
  const buffer = new StratifiedBuffer(chosen.memory, widths, shares.length > 0 ? shares : [1]);
  /** One block's rows of the columns that targets are made from. */
  const block = new ReplayBuffer(BLOCK * minibatch, { next: featureSize, reward: 1, discount: 1 }).columns;

  async function learn(iteration: Iteration): Promise<Record<string, number>> {
    const { random, progress } = iteration;
    const rows = new Uint32Array(BLOCK * minibatch);
    for (let first = 0; first < rows.length; first += minibatch) rows.set(buffer.draw(minibatch, random), first);
    for (const name of ['next', 'reward', 'discount'] as const) gather(buffer.columns[name], rows, block[name]);

    const weights = learner.glimpse();
    targets.follow(weights, 1 - (1 - targetRate) ** BLOCK);
    const temperature = Float32Array.of(scheduled(entropy, progress));
    const noise = drawNoise(2 * sampleSize * rows.length, random);
    const target = await targets.of({ ...block, noise, temperature }, weights);
    const isWarm = learner.steps * minibatch >= warmUp * reuse;
    const fill: Fill<Read | 'features'> = (batch, index) => {
      const own = rows.subarray(index * minibatch, (index + 1) * minibatch);
      for (const name of ['features', 'sample'] as const) gather(buffer.columns[name], own, batch[name]);
      batch.target.set(target.subarray(index * batch.target.length, (index + 1) * batch.target.length));
      batch.acting.fill(Number(isWarm));
      batch.noise.set(drawNoise(batch.noise.length, random));
    };
    return fitter.fitBatches(BLOCK, fill, iteration, scheduled(policyRate, progress));
  }

  const iterate: Trainer['iterate'] = async (iteration) => {
    const actor = policy.actor(policy.parameters, learner.weights, ({ sample }) => ({ sample }));
    const rollout = await iteration.collect({ actor, horizon, overlap, next: ['features'] });
    const { features, sample } = rollout.columns;
    policy.normaliser.update(features);
    const { reward, discount, lastRows } = nStepReturnsOf(rollout, returnSteps, gamma);
    const next = new Float32Array(features.length);
    gather(rollout.next.features, lastRows, next);
    buffer.add({ features, sample, next, reward, discount }, rollout.starts);

    const steps = reward.length;
    const reports = [];
    for (let drawn = 0; drawn < reuse * steps; drawn += BLOCK * minibatch) reports.push(await learn(iteration));
    // The loss has the right gradient, but no meaning of its own.
    const { loss: _, ...metrics } = meansOf(reports);
    return { steps, metrics };
  };
  const dispose = (): Promise<void> => learner.dispose().finally(targets.dispose);
  return { ...fitter.trainer(iterate, { replayBuffer: buffer, targets }), dispose };
}
