import { Random } from '../dist/core/math/random.js';
import { createLearner, mlp, tf } from '../dist/training/engine/index.js';

export const OPTIMISER = { learningRate: 3e-4, maxGradientNorm: 0.5 };

const random = new Random(1);
export const noise = (length) => new Float32Array(length).map(() => random.between(-1, 1));

/** Work for `rates`: so many steps (forward, backward, gradient clipping and Adam) of an MLP, as an algorithm takes them. */
export async function trainingSteps(engine, { sizes, batch, steps }) {
  const network = mlp('net', sizes);
  const learner = await createLearner(engine, {
    parameters: network.parameters,
    seed: 1,
    batch: { x: [batch, sizes[0]], y: [batch, sizes.at(-1)] },
    loss: (weights, { x, y }) => ({ loss: tf.mean(tf.squaredDifference(network.apply(weights, x), y)) }),
    adam: { maxGradientNorm: OPTIMISER.maxGradientNorm },
  });
  const [inputs, targets] = [noise(batch * sizes[0]), noise(batch * sizes.at(-1))];
  function fill({ x, y }) {
    x.set(inputs);
    y.set(targets);
  }
  return async () => batch * (await learner.stepMany(steps, fill, OPTIMISER.learningRate)).length;
}
