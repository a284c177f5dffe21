import { expect, test } from '@jest/globals';
import { Random } from '../../dist/core/math/random.js';
import { scratchFolder } from '../support/cli.js';
import { curveIn, HOMING, homing, library } from './support.js';

const { StratifiedBuffer } = await import('../../dist/training/algorithms/replay-buffer.js');
const { quantileLoss } = await import('../../dist/training/algorithms/quantile-critic.js');
const { nStepReturnsOf } = await import('../../dist/training/algorithms/returns.js');
const { withGradients } = await import('../../dist/training/engine/gradients.js');
const { loadEngine, tf } = await import('../../dist/training/engine/index.js');
const { squashedHead } = await import('../../dist/training/policy/heads.js');
const { readTrainable } = await import('../../dist/training/runs/trainable.js');
const { evaluate, train } = library;
const scratch = scratchFolder();

async function computed(shapes, compute, inputs) {
  const program = await (await loadEngine()).compile(shapes, compute);
  return program.run(inputs).finally(program.dispose);
}

test('the quantile loss has the gradient of the quantile Huber loss', async () => {
  const [rows, count, huber] = [3, 5, 0.7];
  const random = new Random(1);
  const [quantiles, targets] = [0, 1].map(() => new Float32Array(rows * count).map(() => random.between(-1, 1)));
  const lossOf = (estimate, at) => {
    const tau = ((at % count) + 0.5) / count;
    const errors = [...targets.subarray(at - (at % count)).subarray(0, count)].map((target) => target - estimate);
    const smooth = (error) => (Math.abs(error) < huber ? error ** 2 / 2 : huber * (Math.abs(error) - huber / 2));
    return errors.reduce((sum, error) => sum + Math.abs(tau - (error < 0)) * smooth(error), 0) / (huber * count * rows);
  };
  const { slope } = await computed(
    { quantiles: [rows, count], targets: [rows, count] },
    (given) => {
      const loss = () => ({ loss: quantileLoss(given.quantiles, given.targets, huber) });
      return { slope: withGradients({ quantiles: given.quantiles }, loss).gradients.quantiles };
    },
    { quantiles, targets },
  );
  const expected = [...quantiles].map((value, at) => (lossOf(value + 1e-5, at) - lossOf(value - 1e-5, at)) / 2e-5);
  expect([...slope]).toEqual(expected.map((value) => expect.closeTo(value, 5)));
});

test("a squashed head's density sums to 1 over its range, and it never leaves that range", async () => {
  const points = 2000;
  const head = squashedHead([{ offset: 0, min: 2, max: 4 }], 1, 0.5);
  const sample = new Float32Array(points).map((_, at) => Math.atanh((2 * at + 1) / points - 1));
  const { density, actions } = await computed(
    { outputs: [points, 2], sample: [points, 1] },
    (given) => ({
      density: tf.exp(head.distribution({}, given.outputs).logProbability(given.sample)),
      actions: head.toActions(tf.mul(given.sample, 100)),
    }),
    { outputs: new Float32Array(2 * points).fill(0.1), sample },
  );
  expect((2 * density.reduce((sum, value) => sum + value)) / points).toBeCloseTo(1, 3);
  expect([actions[0], actions.at(-1)]).toEqual([2, 4]);
});

test('an n-step return stops at the end of an episode, and only termination drops what follows', () => {
  const rollout = {
    players: 1,
    rewards: [1, 2, 4, 8, 16, 32, 64],
    terminated: [0, 0, 0, 1, 0, 0, 0],
    truncated: [0, 0, 0, 0, 0, 1, 0],
  };
  const { reward, discount, lastRows } = nStepReturnsOf(rollout, 3, 0.5);
  expect([...reward]).toEqual([3, 6, 8, 8, 32, 32, 64]);
  expect([...discount]).toEqual([0.125, 0, 0, 0, 0.25, 0.5, 0.5]);
  expect([...lastRows]).toEqual([2, 3, 3, 3, 5, 5, 6]);
});

test('a rare scenario keeps its place in the memory, and its share of every draw', () => {
  const memory = new StratifiedBuffer(100, { kind: 1 }, [3, 1, 4]);
  const kinds = new Uint8Array(1000).fill(1, 0, 2);
  memory.add({ kind: Float32Array.from(kinds) }, kinds);
  const drawn = [...memory.draw(40, new Random(1))].map((row) => memory.columns.kind[row]);
  expect(drawn).toEqual([...Array(30).fill(0), ...Array(10).fill(1)]);
});

const SMALL = {
  name: 'qr-sac',
  critic: [32, 32],
  minibatch: 64,
  horizon: 16,
  memory: 2000,
  learningRate: 0.005,
  targetRate: 0.05,
};
const policy = { hidden: [16], squash: true };

test.each([
  ['QR-SAC', { quantiles: 8, returnSteps: 3 }],
  ['plain SAC', { quantiles: 1, returnSteps: 1 }],
])('%s gets a point home from 4 to 8 m away', async (name, settings) => {
  const stage = { policy, algorithm: { ...SMALL, gamma: 0.9, ...settings }, steps: 5000 };
  const { agent } = await train(homing(stage), { out: scratch.path(name), workers: 1 });
  expect((await evaluate({ task: HOMING, agent, episodes: 20 })).metrics.distance).toBeLessThan(1);
});

test('policyRate holds back the policy, and not the critics', async () => {
  const weightsAfter = async (steps) => {
    const stage = { policy, algorithm: { ...SMALL, policyRate: 0 }, steps };
    return readTrainable((await train(homing(stage), { out: scratch.path(`held${steps}`), workers: 1 })).agent);
  };
  const [early, late] = [await weightsAfter(200), await weightsAfter(600)];
  const moved = Object.keys(early).filter((name) => early[name].some((value, at) => value !== late[name][at]));
  expect(new Set(moved.map((name) => name.split('/')[0]))).toEqual(new Set(['critic', 'normaliser']));
});

test('a run that is resumed goes on exactly as one that was not', async () => {
  const curriculum = homing({ policy, algorithm: SMALL, checkpointEvery: 2, reportEvery: 1 });
  const run = (name, more) => train(curriculum, { out: scratch.path(name), workers: 1, ...more });
  await run('whole');
  const stop = new AbortController();
  await run('parts', { signal: stop.signal, onReport: ({ steps }) => steps === 512 && stop.abort() });
  expect(curveIn(scratch.path('parts'))).toHaveLength(2);
  await run('parts');
  expect(curveIn(scratch.path('parts'))).toEqual(curveIn(scratch.path('whole')));
});

test('it asks for a squashed policy', async () => {
  await expect(train(homing({ algorithm: SMALL }), { out: scratch.path('plain') })).rejects.toThrow('"squash: true"');
});
