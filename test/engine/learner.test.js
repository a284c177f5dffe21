import { expect, jest, test } from '@jest/globals';
import {
  createLearner,
  dense,
  filled,
  initialWeights,
  loadEngine,
  mlp,
  shapesOf,
  stopGradient,
  tf,
} from '../../dist/training/engine/index.js';
import { threadsFor } from '../../dist/training/engine/engines/onnx.js';
import { mapValues } from '../../dist/training/engine/tf.js';
import { trace } from '../../dist/training/engine/trace/tracer.js';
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

test('large products take more threads, and give the curve of one', async () => {
  const wide = mlp('net', [128, 128, 128]);
  const threadsAt = (rows, limit) => {
    const forward = ({ x, ...weights }) => ({ y: wide.apply(weights, x) });
    return threadsFor(trace({ ...shapesOf(wide.parameters), x: [rows, 128] }, forward), limit);
  };
  expect([threadsAt(32, 16), threadsAt(256, 16), threadsAt(256, 2), threadsAt(4096, 64)]).toEqual([1, 4, 2, 8]);

  const loss = (weights, { x }) => ({ loss: tf.mean(tf.squaredDifference(wide.apply(weights, x), x)) });
  const spec = { parameters: wide.parameters, seed: 1, batch: { x: [256, 128] }, loss };
  const curveOn = async (threads) =>
    lossCurve(await createLearner(await loadEngine('onnx', { threads }), spec), spec, 3);
  const two = await curveOn(2);
  expect(largestDifference(two, await curveOn(1))).toBeLessThan(1e-4);
  expect(await curveOn(2)).toEqual(two);
});

test('between steps an eager engine holds the weights and two moments, which it reads only when asked', async () => {
  const before = tf.engine().state.numTensors;
  const learner = await createLearner(reference, regression);
  await lossCurve(learner, regression, 1);
  const reads = jest.spyOn(tf.Tensor.prototype, 'dataSync');
  await lossCurve(learner, regression, 3);
  expect(reads).toHaveBeenCalledTimes(3);
  jest.restoreAllMocks();
  expect(tf.engine().state.numTensors).toBe(before + 3);
  await learner.dispose();
  expect(tf.engine().state.numTensors).toBe(before);
  expect(learner.state.steps).toBe(4);
});

/** More than one call to the runtime takes. */
const MANY = 70;
const batchAt = (step) => randomArrays(regression.batch, step);
const copyOf = (arraysAt) => (batch, step) => {
  for (const [name, values] of Object.entries(arraysAt(step))) batch[name].set(values);
};

test('many steps at once are exactly those steps one by one', async () => {
  const [together, alone] = [await createLearner(engine, regression), await createLearner(engine, regression)];
  const expected = [];
  for (let step = 0; step < MANY; step++) expected.push(await alone.step(batchAt(step), 0.01));
  expect(await together.stepMany(MANY, copyOf(batchAt), 0.01)).toEqual(expected);
  expect(together.state).toEqual(alone.state);
  expect(await together.stepMany(0, copyOf(batchAt), 0.01)).toEqual([]);
});

test('of many steps, those before one that is not finite stand', async () => {
  const [failing, short] = [await createLearner(engine, regression), await createLearner(engine, regression)];
  const spoilt = (step) => ({ ...batchAt(step), ...(step === 3 && { y: [NaN] }) });
  const reports = await failing.stepMany(6, copyOf(spoilt), 0.01);
  expect(reports.map(({ loss }) => Number.isNaN(loss))).toEqual([false, false, false, true]);
  await short.stepMany(3, copyOf(batchAt), 0.01);
  expect(failing.state).toEqual(short.state);
});

test('a state lists the parameters in their order, and the gradient is clipped as a whole, however they are grouped', async () => {
  const parameters = mapValues({ first: 2, large: 40_000, last: 2 }, (size) => ({ shape: [size], initial: filled(0) }));
  const learner = await createLearner(engine, {
    parameters,
    seed: 0,
    batch: {},
    loss: ({ first, large, last }) => ({ loss: tf.sum(tf.concat([tf.mul(first, 100), large, tf.mul(last, -50)])) }),
    adam: { beta1: 0, maxGradientNorm: 1 },
  });
  const norm = Math.sqrt(2 * 100 ** 2 + 40_000 + 2 * 50 ** 2);
  expect((await learner.step({}, 1)).gradientNorm).toBeCloseTo(norm, 2);
  const moments = [1, 2, -3, -2].map((at) => norm * learner.state.firstMoment.at(at));
  expect(moments).toEqual([100, 1, 1, -50].map((slope) => expect.closeTo(slope, 2)));
});

test.each([['net/0/weight'], ['net/']])('%s stays as it is when frozen, even under weight decay', async (prefix) => {
  const isFrozen = (name) => name.startsWith(prefix);
  const learner = await createLearner(engine, { ...regression, isFrozen, adam: { muon: true, weightDecay: 1 } });
  const before = learner.weights;
  await lossCurve(learner, regression, 2);
  for (const [name, values] of Object.entries(learner.weights))
    expect([name, largestDifference(values, before[name]) === 0]).toEqual([name, isFrozen(name)]);
});

test('a batch that does not fit is refused', async () => {
  const learner = await createLearner(engine, regression);
  await expect(learner.step({ ...batchAt(0), y: new Float32Array(3) }, 0.01)).rejects.toThrow('"y" has 3 numbers');
  await expect(learner.step({ y: batchAt(0).y }, 0.01)).rejects.toThrow('"x" has 0 numbers');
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
  const learner = await createLearner(await loadEngine(), regression);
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
