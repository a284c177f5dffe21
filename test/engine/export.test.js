import { expect, test } from '@jest/globals';
import { withOnlyOutputs } from '../../dist/agents/onnx/format.js';
import { loadModel } from '../../dist/agents/onnx/model.js';
import { BATCH, constants, exportOnnx, initialWeights, mlp, tf } from '../../dist/training/engine/index.js';
import { largestDifference, randomArrays, reference, runOnce } from './support.js';

const network = mlp('net', [3, 8, 4], { activation: 'elu' });
const weights = initialWeights(network.parameters, 1);

function policy({ x }) {
  const perPlayer = network.apply(constants(network.parameters, weights), tf.reshape(tf.sub(x, 0.5), [-1, 2, 3]));
  const [mean, logits] = tf.split(tf.mean(perPlayer, 1), 2, 1);
  const choice = tf.oneHot(tf.argMax(logits, 1), 2, 1, 0, 'float32');
  return { actions: tf.concat([tf.tanh(mean), choice, tf.onesLike(mean)], 1) };
}

test('an export has its weights baked in, and takes a batch of any length', async () => {
  const model = await loadModel(exportOnnx({ x: [BATCH, 6] }, policy));
  for (const rows of [1, 5, 64]) {
    const arrays = randomArrays({ x: [rows, 6] }, rows);
    const expected = await runOnce(reference, { x: [rows, 6] }, policy, arrays);
    expect(largestDifference((await model.run(arrays)).actions, expected.actions)).toBeLessThan(1e-5);
  }
});

test('a model that is cut down to some outputs asks only for the inputs that they need', async () => {
  const both = ({ x, y }) => ({ kept: tf.neg(tf.add(x, 1)), dropped: tf.mul(tf.add(x, y), 2) });
  const model = await loadModel(withOnlyOutputs(exportOnnx({ x: [BATCH], y: [BATCH] }, both), ['kept', 'absent']));
  expect(await model.run({ x: Float32Array.of(2) })).toEqual({ kept: Float32Array.of(-3) });
});

test('a model reads a view of shared memory, and names an input of the wrong length', async () => {
  const model = await loadModel(exportOnnx({ x: [BATCH, 2] }, ({ x }) => ({ y: tf.neg(x) })));
  const shared = new Float32Array(new SharedArrayBuffer(16));
  shared.set([1, 2, 3, 4]);
  expect((await model.run({ x: shared.subarray(2) })).y).toEqual(Float32Array.of(-3, -4));
  await expect(model.run({ x: shared.subarray(1) })).rejects.toThrow('"x" is [batch,2], but got 3 numbers');
  await expect(model.run({})).rejects.toThrow('got no numbers');
});

test.each([
  ['fixes the length of its batch', ({ x }) => ({ y: tf.add(x, tf.ones(x.shape)) }), /along its batch/],
  ['reads values', ({ x }) => ({ y: tf.scalar(x.dataSync()[0]) }), /cannot read/],
  ['uses an op with no kernel', ({ x }) => ({ y: tf.erf(x) }), /Kernel 'Erf' not registered/],
  ["reuses an input's name", ({ x }) => ({ x }), /both an input and an output/],
  ['multiplies matrices that do not fit', ({ x }) => ({ y: tf.matMul(x, tf.ones([3, 3])) }), /Cannot multiply/],
])('a function that %s is refused', (_, compute, message) => {
  expect(() => exportOnnx({ x: [BATCH, 2] }, compute)).toThrow(message);
});

test('a very deep graph is traced', async () => {
  const deep = ({ x }) => ({ y: Array.from({ length: 20_000 }).reduce((value) => tf.neg(value), x) });
  expect(exportOnnx({ x: [1] }, deep).length).toBeGreaterThan(20_000);
});
