import '@tensorflow/tfjs-backend-cpu';
import { Random } from '../../dist/core/math/random.js';
import { eagerEngine } from '../../dist/training/engine/engines/tensorflow.js';
import { loadEngine, tf } from '../../dist/training/engine/index.js';
import { mapValues, sizeOf } from '../../dist/training/engine/tf.js';

// Silences the CPU backend's advice to install a faster one.
tf.env().set('PROD', true);

/** The engine under test. Set TOUCHLINE_TEST_ENGINE to run the same checks on `webgpu` or `tfjs-gpu`. */
export const engine = await loadEngine(process.env.TOUCHLINE_TEST_ENGINE);

/** tfjs's own arithmetic, in plain JavaScript. */
export const reference = eagerEngine('cpu');

export function randomArrays(shapes, seed) {
  const random = new Random(seed);
  return mapValues(shapes, (shape) => new Float32Array(sizeOf(shape)).map(() => random.between(-1, 1)));
}

export function largestDifference(actual, expected) {
  if (actual.length !== expected.length) return Infinity;
  return Array.from(actual).reduce((largest, value, index) => Math.max(largest, Math.abs(value - expected[index])), 0);
}

export async function runOnce(on, shapes, compute, arrays) {
  const program = await on.compile(shapes, compute);
  const outputs = await program.run(arrays);
  await program.dispose();
  return outputs;
}
