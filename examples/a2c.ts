// Advantage actor-critic (Mnih et al., 2016), as an algorithm for a curriculum: give a stage `algorithm: ./a2c.ts`.
// It makes one update on each short rollout. docs/guides/algorithm.md trains with it.
import { z } from 'touchline';
import { tf } from 'touchline/engine';
import {
  advantagesOf,
  combinedLoss,
  descent,
  Fitter,
  withCritic,
  type Algorithm,
  type Columns,
} from 'touchline/training';

const settings = z
  .object(descent)
  .omit({ minibatch: true })
  .extend({
    horizon: z.int().min(1).default(8),
    gamma: z.number().min(0).max(1).default(0.99),
    critic: z.array(z.int().min(1)).default([64, 64]),
    valueWeight: z.number().min(0).default(0.5),
  });

const a2c: Algorithm<typeof settings> = {
  settings,
  async create(context, { horizon, gamma, critic, valueWeight, ...optimiser }) {
    const { policy, players } = context;
    const networks = withCritic(policy, critic);
    const minibatch = horizon * players;
    const everyRow = Uint32Array.from({ length: minibatch }, (_, row) => row);

    const fitter = await Fitter.create(
      context,
      { ...optimiser, horizon, minibatch },
      {
        parameters: networks.parameters,
        columns: { sample: [policy.sampleSize], advantage: [], target: [] },
        loss(weights, { inputs, sample, advantage, target, entropyWeight }) {
          const distribution = policy.distribution(weights, inputs);
          const policyLoss = tf.neg(tf.mean(tf.mul(distribution.logProbability(sample), advantage)));
          const valueLoss = tf.mean(tf.square(tf.sub(networks.value(weights, inputs), target)));
          return combinedLoss({ policyLoss, valueLoss, entropy: distribution.entropy() }, valueWeight, entropyWeight);
        },
      },
    );

    return fitter.trainer(async (iteration) => {
      const actor = networks.actor(fitter.learner.weights);
      const rollout = await iteration.collect({ actor, horizon, next: ['value'] });
      const columns: Columns<'features' | 'sample'> = rollout.columns;
      policy.normaliser.update(columns.features);
      // With a lambda of 1, a step's target is the rewards up to the rollout's end, and then the critic's estimate.
      const { advantage, target } = advantagesOf(rollout, gamma, 1);
      return { steps: minibatch, metrics: await fitter.fit({ ...columns, advantage, target }, everyRow, iteration) };
    });
  },
};

export default a2c;
