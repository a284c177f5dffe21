import { expect, test } from '@jest/globals';
import { createLearner, filled, tf } from '../../dist/training/engine/index.js';
import { engine } from './support.js';

const zeros = (...shape) => ({ shape, initial: filled(0) });

/** The first step from zero, on a loss with these slopes. */
async function firstStep(slopes, parameters, spec, rateScale) {
  const loss = (weights) => ({
    loss: Object.entries(slopes).reduce((sum, [name, slope]) => tf.add(sum, tf.sum(tf.mul(weights[name], slope))), 0),
  });
  const learner = await createLearner(engine, { parameters, seed: 0, batch: {}, loss, ...spec });
  await learner.step({}, 1, rateScale);
  await learner.dispose();
  return learner.weights;
}

test.each([
  [
    'wide',
    [
      [0, 50, 0],
      [0, 0, -1],
    ],
    [1, 5],
  ],
  [
    'tall',
    [
      [0, 0],
      [50, 0],
      [0, -1],
    ],
    [2, 5],
  ],
])(
  'Muon moves a %s matrix about as far along a weak direction as along a strong one',
  async (_, slope, [strong, weak]) => {
    const { matrix } = await firstStep(
      { matrix: slope },
      { matrix: zeros(slope.length, slope[0].length) },
      { adam: { muon: true } },
    );
    expect([matrix[strong] < 0, matrix[weak] > 0, matrix[0]]).toEqual([true, true, 0]);
    expect(Math.abs(Math.log(-matrix[strong] / matrix[weak]))).toBeLessThan(Math.log(1.8));
  },
);

test("Muon's step has the published quintic's singular values", async () => {
  const quintic = (x) => 3.4445 * x - 4.775 * x ** 3 + 2.0315 * x ** 5;
  const stepFor = (value) => -0.2 * Math.SQRT2 * Array.from({ length: 5 }).reduce(quintic, value);
  const slope = [
    [0.96, 0],
    [0, 0.28],
  ];
  // With no momentum to correct for, the step size is the learning rate.
  const adam = { muon: true, beta1: 0, beta2: 0 };
  const { matrix } = await firstStep({ matrix: slope }, { matrix: zeros(2, 2) }, { adam });
  expect([...matrix]).toEqual([stepFor(0.96), 0, 0, stepFor(0.28)].map((weight) => expect.closeTo(weight, 4)));
});

test('under Muon a vector steps as under Adam, and a rate scale reaches only those that it is for', async () => {
  const parameters = { free: zeros(2), held: zeros(2) };
  const spec = { adam: { muon: true }, isRateScaled: (name) => name === 'held' };
  const { free, held } = await firstStep({ free: [3, -1], held: [3, -1] }, parameters, spec, 0.25);
  expect([...free, ...held]).toEqual([-1, 1, -0.25, 0.25].map((weight) => expect.closeTo(weight, 4)));
});
