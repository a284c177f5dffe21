// REINFORCE with a learned baseline (Williams, 1992; Sutton and Barto, 2018, section 13.4).
import { tf } from '../engine/index.js';
import type { Columns } from '../rollouts/rollout.js';
import { section, share } from '../settings.js';
import type { Algorithm } from './algorithm.js';
import { combinedLoss, reinforcement, withCritic } from './critic.js';
import { descent, Fitter, shuffledRows } from './fitter.js';
import { advantagesOf, explainedVariance, standardised } from './returns.js';

const settings = section({
  ...descent,
  ...reinforcement,
  /** The discount. */
  gamma: share.default(0.98),
});

/** REINFORCE with a learned baseline, which also stands in for the return beyond a rollout or a time limit. */
export const reinforce: Algorithm<typeof settings> = {
  settings,
  async create(context, chosen) {
    const { horizon, critic, valueWeight, gamma } = chosen;
    const { policy } = context;
    const networks = withCritic(policy, critic);

    const fitter = await Fitter.create(context, chosen, {
      parameters: networks.parameters,
      columns: { sample: [policy.sampleSize], advantage: [], target: [] },
      loss(weights, { inputs, sample, advantage, target, entropyWeight }) {
        const distribution = policy.distribution(weights, inputs);
        const policyLoss = tf.neg(tf.mean(tf.mul(distribution.logProbability(sample), advantage)));
        const valueLoss = tf.mean(tf.square(tf.sub(networks.value(weights, inputs), target)));
        return combinedLoss({ policyLoss, valueLoss, entropy: distribution.entropy() }, valueWeight, entropyWeight);
      },
    });

    return fitter.trainer(async (iteration) => {
      const rollout = await iteration.collect({
        actor: networks.actor(fitter.learner.weights),
        horizon,
        next: ['value'],
      });
      const columns: Columns<'features' | 'sample'> = rollout.columns;
      policy.normaliser.update(columns.features);

      // With a lambda of 1 the target is the discounted return itself, and the advantage is that less the baseline.
      const { advantage, target } = advantagesOf(rollout, gamma, 1);
      const data = { ...columns, advantage: standardised(advantage), target };
      // The gradient holds only for the policy that acted, so each step is used once.
      const metrics = await fitter.fit(data, shuffledRows(target.length, 1, iteration.random), iteration);
      return { steps: target.length, metrics: { ...metrics, explainedVariance: explainedVariance(advantage, target) } };
    });
  },
};
