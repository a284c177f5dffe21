// Skill priors (Liu et al., 2022). Each learns to predict an encoder's latent without seeing the skill's target, so it
// holds how that skill moves and not where to.
import { z } from 'zod';
import { InputError } from '../../core/errors.js';
import { constants, mlp, parametersOf, tf, type Arrays, type Tensor, type Tensors } from '../engine/index.js';
import { chosenOutput } from '../policy/bottleneck.js';
import type { Columns } from '../rollouts/rollout.js';
import { layers, section } from '../settings.js';
import type { Algorithm, Trainer } from './algorithm.js';
import { reinforcement } from './critic.js';
import { descent, Fitter, shuffledRows } from './fitter.js';

const settings = section({
  ...descent,
  horizon: reinforcement.horizon,
  /** Passes over each rollout. */
  epochs: z.int().min(1).max(100).default(3),
  /** The hidden layers of each prior. */
  hidden: layers.default([128, 64]),
});

const OUTPUT_GAIN = 0.1;
/** An encoder's latent counts as a normal of this standard deviation, which is about what it explored with. */
const ENCODER_STD = 0.5;

/**
 * Trains a network that predicts the latent of a drill's encoder without seeing the target. The build holds it as
 * `priors`, for the reward `offPrior`. Training an encoder further drops it.
 */
export const priors: Algorithm<typeof settings> = {
  settings,
  async create(context, chosen) {
    const { policy, inherited } = context;
    const { bottleneck, featureSize, features } = policy;
    const { blinded, encoders } = features;
    if (!bottleneck || !blinded || !encoders) {
      throw new InputError('priors needs a policy with a "latent", and features that have several encoders.');
    }
    policy.normaliser.frozen = true;
    const { size } = bottleneck.sizes.latent;
    const options = { activation: policy.settings.activation, outputGain: OUTPUT_GAIN };
    const networks = encoders.map((name) => mlp(`${name}Prior`, [featureSize, ...chosen.hidden, 2 * size], options));

    const latentOf = (weights: Tensors, inputs: Tensor): Tensor =>
      bottleneck.clip(bottleneck.encode(weights, inputs).mean);
    /** In nats, for each row: from the normal about an encoder's latent to its prior. */
    function klOf(weights: Tensors, blindInputs: Tensor, latent: Tensor): Tensor {
      const [mean, logRatio] = tf.split(chosenOutput(networks, weights, blindInputs), 2, 1);
      const spread = tf.add(tf.square(tf.div(tf.sub(latent, mean), ENCODER_STD)), 1);
      return tf.sum(tf.add(logRatio, tf.mul(tf.sub(tf.mul(spread, tf.exp(tf.mul(logRatio, -2))), 1), 0.5)), 1);
    }

    const fitter = await Fitter.create(context, chosen, {
      parameters: parametersOf(networks),
      columns: { label: [size] },
      loss: (weights, { inputs, label }) => ({ loss: tf.mean(klOf(weights, inputs, label)) }),
    });
    const actor = policy.actor(policy.parameters, inherited, ({ weights, observations, inputs, distribution }) => ({
      actions: policy.toActions(distribution.mode(), observations),
      features: features.of(blinded(observations)),
      label: latentOf(weights, inputs),
    }));

    const iterate: Trainer['iterate'] = async (iteration) => {
      const { columns, rewards } = await iteration.collect({ actor, horizon: chosen.horizon });
      const rows = shuffledRows(rewards.length, chosen.epochs, iteration.random);
      const metrics = await fitter.fit(columns as Columns<'features' | 'label'>, rows, iteration);
      return { steps: rewards.length, metrics };
    };
    const trainer = fitter.trainer(iterate);
    const parameters = parametersOf([policy, ...networks]);
    const model = (): Uint8Array =>
      policy.export((observations) => {
        const weights = constants(parameters, trainer.weights());
        const [seen, blind] = [observations, blinded(observations)].map((given) => policy.inputsOf(given));
        return { divergence: klOf(weights, blind, latentOf(weights, seen)) };
      }).bytes;
    // A later stage goes on with the noise and the critic that the encoders had come to.
    const weights = (): Arrays => ({ ...inherited, ...trainer.weights() });
    return { ...trainer, weights, models: () => ({ priors: model() }) };
  },
};
