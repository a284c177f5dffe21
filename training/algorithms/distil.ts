// DAgger through a policy's latent, as a variational autoencoder (Kingma and Welling, 2014): the student pays for its
// squared error, and for each nat by which the encoder departs from the prior.
import { z } from 'zod';
import { Random } from '../../core/math/index.js';
import { InputError } from '../../core/errors.js';
import { tf } from '../engine/index.js';
import { section } from '../settings.js';
import type { Algorithm } from './algorithm.js';
import { Fitter } from './fitter.js';
import { daggerSettings, learnFromTeacher, teacherTraits } from './imitation.js';

const settings = section({
  ...daggerSettings.shape,
  /** The squared error that one nat of the encoder's KL divergence from the prior costs. */
  priorWeight: z.number().min(0).default(0.004),
});

/** DAgger for a policy with a `latent`. It trains the encoder, the prior and the decoder together. */
export const distil: Algorithm<typeof settings> = {
  ...teacherTraits,
  settings,
  async create(context, settings) {
    const { policy } = context;
    const { bottleneck } = policy;
    if (!bottleneck) throw new InputError('distil needs a policy with a "latent".');
    const { size } = bottleneck.sizes.latent;
    const fitter = await Fitter.create<string>(
      context,
      { ...settings, overlap: true },
      {
        parameters: policy.parameters,
        columns: { label: [policy.sampleSize], noise: [size] },
        loss(weights, { inputs, label, noise }) {
          const { mean, logStd } = bottleneck.encode(weights, inputs);
          const std = tf.exp(logStd);
          const decoded = bottleneck.through(weights, inputs, tf.add(mean, tf.mul(std, noise)));
          const error = tf.mean(tf.sum(tf.square(tf.sub(decoded, label)), 1));
          // Appendix B: the KL divergence of a normal from the standard one.
          const nats = tf.sub(tf.mul(tf.add(tf.square(mean), tf.square(std)), 0.5), tf.add(logStd, 0.5));
          const kl = tf.mean(tf.sum(nats, 1));
          return { loss: tf.add(error, tf.mul(kl, settings.priorWeight)), error, kl };
        },
      },
    );

    // Drawing normals for every update would cost more than the update, so each iteration reads one table from a new place.
    const needed = settings.memory * size;
    const normals = normalsOf(2 * needed, new Random(context.seed));
    return learnFromTeacher(context, settings, fitter, (random) => ({ noise: normals.subarray(random.below(needed)) }));
  },
};

/** By the Box-Muller transform. */
const normalsOf = (count: number, random: Random): Float32Array =>
  new Float32Array(count).map(
    () => Math.sqrt(-2 * Math.log(1 - random.next())) * Math.cos(2 * Math.PI * random.next()),
  );
