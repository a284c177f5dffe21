// REINFORCE's second phase. A step is judged by what the next few seconds brought, and is learned from many times,
// weighted by how much likelier its action has since become (Degris, White and Sutton, 2012).
import { z } from 'zod';
import { stopGradient, tf } from '../engine/index.js';
import type { Columns } from '../rollouts/rollout.js';
import { section } from '../settings.js';
import type { Algorithm, Trainer } from './algorithm.js';
import { combinedLoss, reinforcement, withCritic } from './critic.js';
import { descent, Fitter } from './fitter.js';
import { capacity, checkImageCapacity, ReplayBuffer } from './replay-buffer.js';
import { lookAheadOf } from './returns.js';

const MIN_VARIANCE = 1e-8;

const settings = section({
  ...descent,
  ...reinforcement,
  /** Steps of each environment in one iteration. */
  horizon: reinforcement.horizon.unwrap().default(512),
  /** How many steps' rewards are summed to judge an action. */
  lookAhead: z.int().min(1).default(60),
  /** How many steps the replay buffer holds. */
  memory: capacity.default(200_000),
  /** The replay ratio: steps drawn from the buffer for each one collected. */
  reuse: z.int().min(1).max(100).default(3),
  /** The cap on an importance weight. */
  maxImportance: z.number().min(1).default(2),
  /** Collects the next rollout while learning from this one. */
  overlap: z.boolean().default(true),
}).refine(({ lookAhead, horizon }) => lookAhead <= horizon, { path: ['lookAhead'], error: 'It exceeds the horizon' });

/**
 * REINFORCE from a replay buffer, with importance weights. It needs a small learning rate, since a long sum of rewards
 * says little about one action.
 */
export const offPolicyReinforce: Algorithm<typeof settings> = {
  settings,
  hasReplayBuffer: true,
  isFeedForwardOnly: true,
  async create(context, chosen) {
    const { horizon, critic, valueWeight, lookAhead, reuse, maxImportance, overlap } = chosen;
    const { policy } = context;
    checkImageCapacity(policy, chosen.memory);
    const networks = withCritic(policy, critic);

    const fitter = await Fitter.create(context, chosen, {
      parameters: networks.parameters,
      columns: { sample: [policy.sampleSize], logProbability: [], target: [] },
      loss(weights, { inputs, sample, logProbability: before, target, entropyWeight }) {
        const distribution = policy.distribution(weights, inputs);
        const now = distribution.logProbability(sample);
        // The cap trades a little bias for a bounded variance (Ionides, 2008).
        const importance = tf.minimum(tf.exp(tf.sub(stopGradient(now), before)), maxImportance);
        const error = tf.sub(target, networks.value(weights, inputs));
        const residual = stopGradient(error);
        const { mean, variance } = tf.moments(residual);
        const advantage = tf.div(tf.sub(residual, mean), tf.sqrt(tf.add(variance, MIN_VARIANCE)));
        const policyLoss = tf.neg(tf.mean(tf.mul(tf.mul(importance, advantage), now)));
        const valueLoss = tf.mean(tf.mul(importance, tf.square(error)));
        return {
          ...combinedLoss({ policyLoss, valueLoss, entropy: distribution.entropy() }, valueWeight, entropyWeight),
          importance: tf.mean(importance),
        };
      },
    });

    const widths = { features: policy.featureSize, sample: policy.sampleSize, logProbability: 1, target: 1 };
    const buffer = new ReplayBuffer(chosen.memory, widths);
    const iterate: Trainer['iterate'] = async (iteration) => {
      const rollout = await iteration.collect({ actor: networks.actor(fitter.learner.weights), horizon, overlap });
      const columns: Columns<'features' | 'sample' | 'logProbability'> = rollout.columns;
      policy.normaliser.update(columns.features);

      const { rows, sums } = lookAheadOf(rollout, lookAhead);
      buffer.add({ ...columns, target: sums }, rows);
      const steps = sums.length;
      if (buffer.size === 0) return { steps, metrics: {} };
      const drawn = buffer.draw(reuse * steps, iteration.random);
      return { steps, metrics: await fitter.fit(buffer.columns, drawn, iteration) };
    };
    return fitter.trainer(iterate, { replayBuffer: buffer });
  },
};
