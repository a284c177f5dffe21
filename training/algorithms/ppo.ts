// Proximal policy optimisation (Schulman et al., 2017), with generalised advantage estimation.
import { z } from 'zod';
import { tf } from '../engine/index.js';
import { latentExplorer } from '../policy/explorer.js';
import type { Columns } from '../rollouts/rollout.js';
import { schedule, scheduled, section, share } from '../settings.js';
import type { Algorithm, Trainer } from './algorithm.js';
import { combinedLoss, reinforcement, withCritic } from './critic.js';
import { descent, Fitter, shuffledRows } from './fitter.js';
import { advantagesOf, explainedVariance, standardised, standardisedInBands } from './returns.js';
import { AdaptiveRate } from './adaptive-rate.js';

const settings = section({
  ...descent,
  ...reinforcement,
  /** Passes over each rollout. */
  epochs: z.int().min(1).max(100).default(3),
  /** The discount. */
  gamma: share.default(0.99),
  /** The lambda of generalised advantage estimation. */
  lambda: share.default(0.95),
  /** How far the probability ratio may move from 1 and still gain. */
  clip: z.number().positive().default(0.2),
  /** Adapts the policy's learning rate, and not the critic's, to hold each iteration's KL divergence at this. */
  targetKl: schedule(z.number().positive()).optional(),
  /**
   * Sorts a rollout's steps into so many equal bands by the critic's value, and standardises advantages within each.
   * The critic's errors are weighed to match. It helps where a few states, such as a crash, hold most of the variance.
   */
  valueBands: z.int().min(2).max(256).optional(),
  divergence: z.never('This key is called "targetKl"').optional(),
  /** With `latent`, the noise goes on the policy's latent, and only its encoder learns. */
  explore: z.enum(['actions', 'latent']).default('actions'),
  /** Collects the next rollout while learning from this one. Steps come faster, but each teaches less. */
  overlap: z.boolean().default(false),
});

/** Proximal policy optimisation, with generalised advantage estimation. */
export const ppo: Algorithm<typeof settings> = {
  settings,
  async create(context, chosen) {
    const { horizon, critic, valueWeight, epochs, gamma, lambda, clip, targetKl, overlap, valueBands } = chosen;
    const policy = chosen.explore === 'latent' ? latentExplorer(context) : context.policy;
    const networks = withCritic(policy, critic);

    const fitter = await Fitter.create<string>(context, chosen, {
      parameters: networks.parameters,
      isRateScaled: (name) => targetKl !== undefined && name in policy.parameters,
      columns: {
        sample: [policy.sampleSize],
        logProbability: [],
        advantage: [],
        target: [],
        ...(valueBands && { weight: [] }),
      },
      loss(weights, { inputs, sample, logProbability, advantage, target, weight, entropyWeight }) {
        const distribution = policy.distribution(weights, inputs);
        const logRatio = tf.sub(distribution.logProbability(sample), logProbability);
        const ratio = tf.exp(logRatio);
        // Equation 7: nothing is gained by moving a probability further than `clip`.
        const clipped = tf.clipByValue(ratio, 1 - clip, 1 + clip);
        const policyLoss = tf.neg(tf.mean(tf.minimum(tf.mul(ratio, advantage), tf.mul(clipped, advantage))));
        const squaredError = tf.square(tf.sub(networks.value(weights, inputs), target));
        const valueLoss = tf.mean(valueBands ? tf.mul(squaredError, weight) : squaredError);
        return {
          ...combinedLoss({ policyLoss, valueLoss, entropy: distribution.entropy() }, valueWeight, entropyWeight),
          approxKl: tf.mean(tf.sub(tf.sub(ratio, 1), logRatio)),
          clipped: tf.mean(tf.step(tf.abs(tf.sub(ratio, clipped)))),
        };
      },
    });

    const rate = new AdaptiveRate();
    const iterate: Trainer['iterate'] = async (iteration) => {
      const actor = networks.actor(fitter.learner.weights);
      const rollout = await iteration.collect({ actor, horizon, overlap, next: ['value'] });
      const columns: Columns<'features' | 'sample' | 'logProbability' | 'value'> = rollout.columns;
      context.policy.normaliser.update(columns.features);

      const { advantage, target } = advantagesOf(rollout, gamma, lambda);
      const scaled = valueBands
        ? standardisedInBands(advantage, columns.value, valueBands)
        : { advantage: standardised(advantage) };
      const data = { ...columns, ...scaled, target };
      const rows = shuffledRows(target.length, epochs, iteration.random);
      const metrics = await fitter.fit(data, rows, iteration, targetKl ? rate.state : 1);
      if (targetKl) rate.follow(metrics.approxKl, scheduled(targetKl, iteration.progress));
      return { steps: target.length, metrics: { ...metrics, explainedVariance: explainedVariance(advantage, target) } };
    };
    return fitter.trainer(iterate, targetKl ? { rateScale: rate } : {});
  },
};
