import { expect, test } from '@jest/globals';
import {
  createLearner,
  dense,
  filled,
  initialWeights,
  loadEngine,
  mlp,
  stopGradient,
  tf,
} from '../../dist/training/engine/index.js';
import { engine, largestDifference, randomArrays, reference } from './support.js';

const network = mlp('net', [5, 16, 16, 3]);
const regression = {
  parameters: network.parameters,
  seed: 1,
  batch: { x: [32, 5], y: [32, 3] },
  loss(weights, { x, y }) {
    const error = tf.sub(network.apply(weights, x), y);
    return { loss: tf.mean(tf.square(error)), worst: tf.max(tf.abs(error)) };
  },
  adam: { maxGradientNorm: 0.5 },
};

const gate = dense('gate', 2 + 4, 3 * 4);
const recurrent = {
  parameters: gate.parameters,
  seed: 2,
  batch: { sequence: [8, 6, 2], y: [8, 4] },
  loss(weights, { sequence, y }) {
    const last = tf.unstack(sequence, 1).reduce((memory, input) => {
      const [keep, write, content] = tf.split(gate.apply(weights, tf.concat([input, memory], 1)), 3, 1);
      return tf.add(tf.mul(tf.sigmoid(keep), memory), tf.mul(tf.sigmoid(write), tf.tanh(content)));
    }, tf.zerosLike(y));
    return { loss: tf.mean(tf.squaredDifference(last, y)) };
  },
};

async function lossCurve(learner, { batch }, steps) {
  const arrays = randomArrays(batch, 7);
  const losses = [];
  for (let step = 0; step < steps; step++) losses.push((await learner.step(arrays, 0.02)).loss);
  return losses;
}

test.each(Object.entries({ regression, recurrent }))('the engines agree on the loss curve of %s', async (_, spec) => {
  const curve = await lossCurve(await createLearner(engine, spec), spec, 40);
  const expected = await lossCurve(await createLearner(reference, spec), spec, 40);
  expect(largestDifference(curve, expected)).toBeLessThan(1e-4);
  expect(curve.at(-1)).toBeLessThan(curve[0] / 2);
});

test('two threads give the curve of one', async () => {
  const spec = { ...regression, batch: { x: [4096, 5], y: [4096, 3] } };
  const curveOn = async (threads) =>
    lossCurve(await createLearner(await loadEngine('onnx', { threads }), spec), spec, 5);
  expect(largestDifference(await curveOn(2), await curveOn(1))).toBeLessThan(1e-5);
});

test('an eager engine keeps no tensors between steps', async () => {
  const learner = await createLearner(reference, regression);
  const before = tf.engine().state.numTensors;
  await lossCurve(learner, regression, 2);
  expect(tf.engine().state.numTensors).toBe(before);
});

test("steps follow Adam's published algorithm, with clipping and a changing rate", async () => {
  const learner = await createLearner(engine, {
    parameters: { w: { shape: [2], initial: () => Float32Array.of(3, -1) } },
    seed: 0,
    batch: {},
    loss: ({ w }) => ({ loss: tf.sum(tf.square(w)) }),
    adam: { maxGradientNorm: 4, beta1: 0.8, beta2: 0.9, epsilon: 0.1 },
  });
  const [w, m, v] = [
    [3, -1],
    [0, 0],
    [0, 0],
  ];
  for (let t = 1; t <= 10; t++) {
    const rate = 1 / t;
    const norm = 2 * Math.hypot(...w);
    for (const i of [0, 1]) {
      const gradient = 2 * w[i] * Math.min(1, 4 / norm);
      m[i] = 0.8 * m[i] + 0.2 * gradient;
      v[i] = 0.9 * v[i] + 0.1 * gradient ** 2;
      w[i] -= (rate * m[i]) / (1 - 0.8 ** t) / (Math.sqrt(v[i] / (1 - 0.9 ** t)) + 0.1);
    }
    expect((await learner.step({}, rate)).gradientNorm).toBeCloseTo(norm, 4);
    expect(largestDifference(learner.weights.w, w)).toBeLessThan(1e-5);
  }
});

test('a learner given a saved state continues the same curve', async () => {
  const first = await createLearner(engine, regression);
  await lossCurve(first, regression, 5);
  const saved = first.state;
  const rest = await lossCurve(first, regression, 5);

  const second = await createLearner(engine, { ...regression, seed: 99 });
  second.state = saved;
  expect(await lossCurve(second, regression, 5)).toEqual(rest);
  expect(second.state.steps).toBe(10);
});

test('a step frees weights that were glimpsed, and keeps those that were taken', async () => {
  const learner = await createLearner(engine, regression);
  await lossCurve(learner, regression, 1);
  const glimpsed = learner.glimpse()['net/0/bias'];
  expect(glimpsed).toHaveLength(16);
  await lossCurve(learner, regression, 1);
  const taken = learner.weights['net/0/bias'];
  await lossCurve(learner, regression, 1);
  expect([glimpsed.length, taken.length, learner.steps]).toEqual([0, 16, 3]);
});

test('a step that is not finite is reported and changes nothing', async () => {
  const learner = await createLearner(engine, regression);
  const before = learner.state;
  const batch = randomArrays(regression.batch, 1);
  batch.y[3] = NaN;
  expect((await learner.step(batch, 0.01)).loss).toBeNaN();
  expect(learner.state).toBe(before);
});

test('unused and stopped parameters stay as they are', async () => {
  const one = { shape: [1], initial: filled(1) };
  const learner = await createLearner(engine, {
    parameters: { used: one, stopped: one, unused: one },
    seed: 0,
    batch: {},
    loss: ({ used, stopped }) => ({ loss: tf.sum(tf.mul(used, stopGradient(stopped))) }),
  });
  await learner.step({}, 0.5);
  const { used, stopped, unused } = learner.weights;
  expect(used[0]).toBeCloseTo(0.5);
  expect([...stopped, ...unused]).toEqual([1, 1]);
});

test('some weights can be set, and ones that do not fit are refused', async () => {
  const learner = await createLearner(engine, regression);
  const before = learner.weights;
  learner.weights = { 'net/2/bias': Float32Array.of(1, 2, 3) };
  expect(learner.weights).toEqual({ ...before, 'net/2/bias': Float32Array.of(1, 2, 3) });
  expect(before['net/2/bias']).toEqual(new Float32Array(3));
  expect(() => (learner.weights = { 'net/2/bias': new Float32Array(4) })).toThrow(/"net\/2\/bias" has 4 numbers/);
  expect(() => (learner.state = { ...learner.state, firstMoment: new Float32Array(1) })).toThrow(/state has 1/);
});

test('initial weights follow from the seed and the name alone', () => {
  const weights = initialWeights(network.parameters, 1);
  expect(initialWeights({ ...gate.parameters, ...network.parameters }, 1)).toMatchObject(weights);
  expect(initialWeights(network.parameters, 2)['net/0/weight']).not.toEqual(weights['net/0/weight']);

  const wide = initialWeights(dense('wide', 100, 100, 2).parameters, 1)['wide/weight'];
  expect(Math.hypot(...wide) / Math.sqrt(wide.length)).toBeCloseTo(2 / Math.sqrt(100), 2);
});

test('a loss that is not a scalar is refused', async () => {
  const spec = { ...regression, loss: (weights, { x }) => ({ loss: network.apply(weights, x) }) };
  const firstStep = async () => lossCurve(await createLearner(engine, spec), spec, 1);
  await expect(firstStep()).rejects.toThrow('its "loss" is [32,3]');
});
