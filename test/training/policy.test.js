import { describe, expect, test } from '@jest/globals';
import { loadModel } from '../../dist/agents/onnx/model.js';
import { loadArena, Random } from '../../dist/index.js';
import { initialWeights, loadEngine } from '../../dist/training/engine/index.js';
import { choiceHead, normalHead } from '../../dist/training/policy/heads.js';
import { Normaliser } from '../../dist/training/policy/normaliser.js';
import { Policy } from '../../dist/training/policy/policy.js';
import { policySettings } from '../../dist/training/policy/settings.js';
import { openTask } from '../../dist/training/tasks/open-task.js';

const DRAWS = 20_000;
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const column = (rows, index, width) => rows.filter((_, at) => at % width === index);

/** Samples a head many times at the same outputs. */
async function drawFrom(head, outputs, weights = {}) {
  const random = new Random(1);
  const shapes = { outputs: [DRAWS, head.size], noise: [DRAWS, head.noiseSize], 'a/logDeviation': [1] };
  const program = await (
    await loadEngine()
  ).compile(shapes, (inputs) => {
    const distribution = head.distribution(inputs, inputs.outputs);
    const sample = distribution.sample(inputs.noise);
    const actions = head.toActions(sample);
    const logProbability = distribution.logProbability(sample);
    const likeliest = head.toActions(distribution.mode());
    return {
      sample,
      actions,
      logProbability,
      likeliest,
      entropy: distribution.entropy(),
      back: head.toSample(actions),
    };
  });
  return program.run({
    outputs: new Float32Array(DRAWS * head.size).map((_, at) => outputs[at % head.size]),
    noise: new Float32Array(DRAWS * head.noiseSize).map(() => random.between(1e-7, 1 - 1e-7)),
    'a/logDeviation': Float32Array.of(weights.logDeviation ?? 0),
  });
}

describe('heads', () => {
  test('a normal head draws with its mean and deviation, in the range of its control', async () => {
    const head = normalHead('a', [{ offset: 1, min: 0, max: 10 }], 2, 1);
    const drawn = await drawFrom(head, [0.2], { logDeviation: Math.log(0.1) });
    const values = column(drawn.actions, 1, 2);
    expect([...drawn.likeliest.slice(0, 2)]).toEqual([0, 6]);
    expect(mean(values)).toBeCloseTo(6, 1);
    expect(mean(values.map((value) => (value - 6) ** 2))).toBeCloseTo(0.25, 1);
    expect(drawn.entropy[0]).toBeCloseTo(Math.log(0.1 * Math.sqrt(2 * Math.PI * Math.E)));
    expect(-mean(drawn.logProbability)).toBeCloseTo(drawn.entropy[0], 1);
    expect(drawn.back[0]).toBeCloseTo(drawn.sample[0]);
  });

  test('a choice head draws each control with its own chances', async () => {
    const controls = [
      { offset: 0, min: -1, max: 1 },
      { offset: 1, min: 0, max: 2 },
    ];
    const chances = [0.2, 0.6, 0.3, 0.3, 0.5, 0.1];
    const drawn = await drawFrom(
      choiceHead(controls, 2, 3),
      chances.map((chance) => Math.log(chance) + 5),
    );
    chances.forEach((chance, index) =>
      expect(Math.abs(mean(column(drawn.sample, index, 6)) - chance)).toBeLessThan(0.015),
    );
    expect([...drawn.likeliest.slice(0, 2)]).toEqual([1, 0]);
    expect(drawn.entropy[0]).toBeCloseTo(-chances.reduce((sum, chance) => sum + chance * Math.log(chance), 0));
    expect(-mean(drawn.logProbability)).toBeCloseTo(drawn.entropy[0], 1);
    expect(drawn.back.slice(0, 600)).toEqual(drawn.sample.slice(0, 600));
  });
});

test('a normaliser pools its updates', () => {
  const normaliser = new Normaliser(1, {});
  for (const value of [1, 3, 8]) normaliser.update(new Float32Array(70).fill(value));
  expect(normaliser.statistics.mean[0]).toBeCloseTo(4);
  expect(normaliser.statistics.scale[0]).toBeCloseTo(1 / Math.sqrt(26 / 3));
});

describe("a policy on hockey's bearings", () => {
  const KARTS = [
    [5, -20, 0.3, 8],
    [-12, -30, 1, 4],
    [20, 10, -2, 12],
    [-3, 40, 3, 6],
  ];

  async function actionIn(karts, side, options, arrange) {
    const task = await openTask({ task: 'hockey/score', options });
    const policy = new Policy(
      task,
      policySettings.parse({ features: 'bearings', actions: [['acceleration'], ['steer']] }),
    );
    const game = (await loadArena('hockey')).create({ options: task.options, seed: 1 });
    karts.forEach(([x, z, heading, speed], player) => game.karts[player].place(side * x, z, side * heading, speed));
    game.placePuck(side * 7, 2, side * -3, 5);
    arrange?.(game);
    const observations = new Float32Array(task.seats[0].observation.size);
    game.observe(0, observations, 0);
    game.dispose();
    const model = await loadModel(policy.player(initialWeights(policy.parameters, 1)));
    return (await model.run({ observations })).actions;
  }

  test('steers the other way in a mirror, whichever opponent is which, and leaves unlearned fields at 0', async () => {
    const [acceleration, steer, ...others] = await actionIn(KARTS, 1);
    const mirrored = await actionIn([KARTS[0], KARTS[1], KARTS[3], KARTS[2]], -1);
    expect(Math.abs(steer)).toBeGreaterThan(1e-4);
    expect(mirrored[0]).toBeCloseTo(acceleration, 6);
    expect(mirrored[1]).toBeCloseTo(-steer, 6);
    expect(others).toEqual([0, 0, 0, 0, 0]);
  });

  test('sees what a kart holds, in a game with items', async () => {
    const emptyHanded = await actionIn(KARTS, 1, { items: true });
    const armed = await actionIn(KARTS, 1, { items: true }, ({ items }) => (items.held[0] = 1));
    expect(Math.abs(armed[1] - emptyHanded[1])).toBeGreaterThan(1e-6);
  });
});

test.each([2, 7, 14, 48])('the normaliser weighs each of %i players alike', async (players) => {
  const { normaliser } = new Policy(await openTask({ task: 'hockey/score' }), policySettings.parse({}));
  const size = normaliser.statistics.mean.length;
  const rows = new Float32Array(4096 * players * size).map(
    (_, at) => (Math.floor(at / size) % players) / (players - 1),
  );
  normaliser.update(rows);
  expect(normaliser.statistics.mean[0]).toBeCloseTo(0.5, 2);
});
