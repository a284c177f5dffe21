// Proximal policy optimisation (Schulman et al., 2017), with generalised advantage estimation.
import { z } from 'zod';
import { tf } from '../engine/index.js';
import { latentExplorer } from '../policy/explorer.js';
import type { Columns } from '../rollouts/rollout.js';
import { schedule, scheduled, section, share } from '../settings.js';
import type { Algorithm, Trainer } from './algorithm.js';
import { combinedLoss, reinforcement, withCritic } from './critic.js';
import { descent, Fitter, shuffledRows } from './fitter.js';
import { advantagesOf, explainedVariance, standardised } from './returns.js';
import { AdaptiveRate } from './adaptive-rate.js';

const settings = section({
  ...descent,
  ...reinforcement,
  epochs: z.int().min(1).max(100).default(3),
  gamma: share.default(0.99),
  lambda: share.default(0.95),
  clip: z.number().positive().default(0.2),
  targetKl: schedule(z.number().positive()).optional(),
  divergence: z.never('This key is called "targetKl"').optional(),
  explore: z.enum(['actions', 'latent']).default('actions'),
  overlap: z.boolean().default(false),
});

export const ppo: Algorithm<typeof settings> = {
  settings,
  async create(context, chosen) {
    const { horizon, critic, valueWeight, epochs, gamma, lambda, clip, targetKl, overlap } = chosen;
    const policy = chosen.explore === 'latent' ? latentExplorer(context) : context.policy;
    const networks = withCritic(policy, critic);

    const fitter = await Fitter.create(context, chosen, {
      parameters: networks.parameters,
      isRateScaled: (name) => targetKl !== undefined && name in policy.parameters,
      columns: { sample: [policy.sampleSize], logProbability: [], advantage: [], target: [] },
      loss(weights, { inputs, sample, logProbability, advantage, target, entropyWeight }) {
        const distribution = policy.distribution(weights, inputs);
        const logRatio = tf.sub(distribution.logProbability(sample), logProbability);
        const ratio = tf.exp(logRatio);
        // Equation 7: nothing is gained by moving a probability further than `clip`.
        const clipped = tf.clipByValue(ratio, 1 - clip, 1 + clip);
        const policyLoss = tf.neg(tf.mean(tf.minimum(tf.mul(ratio, advantage), tf.mul(clipped, advantage))));
        const valueLoss = tf.mean(tf.square(tf.sub(networks.value(weights, inputs), target)));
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
      const columns: Columns<'features' | 'sample' | 'logProbability'> = rollout.columns;
      context.policy.normaliser.update(columns.features);

      const { advantage, target } = advantagesOf(rollout, gamma, lambda);
      const data = { ...columns, advantage: standardised(advantage), target };
      const rows = shuffledRows(target.length, epochs, iteration.random);
      const metrics = await fitter.fit(data, rows, iteration, targetKl ? rate.state : 1);
      if (targetKl) rate.follow(metrics.approxKl, scheduled(targetKl, iteration.progress));
      return { steps: target.length, metrics: { ...metrics, explainedVariance: explainedVariance(advantage, target) } };
    };
    return fitter.trainer(iterate, targetKl ? { rateScale: rate } : {});
  },
};
