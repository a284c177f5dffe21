import { join } from 'node:path';
import { beforeAll, expect, test } from '@jest/globals';
import { readBuild } from '../../dist/agents/onnx/build.js';
import { readCheckpoint } from '../../dist/training/runs/checkpoint.js';
import { scratchFolder } from '../support/cli.js';
import { curveIn, library } from '../training/support.js';

const { evaluate, loadArena, train } = library;
const scratch = scratchFolder();

const SIZES = { summary: 16, hidden: 8, detail: 8, memorySide: 9, renderer: 8, discriminator: 2 };
const POLICY = { camera: { view: 'above', width: 21, height: 21 }, hidden: [8] };
/** An iteration is 80 steps. */
const LEARN = { name: 'learn-game', episodes: 8, sizes: SIZES, sequences: 4, unroll: 2, drawn: 2, freeRun: 2 };
const PPO = { name: 'ppo', horizon: 8, minibatch: 32, critic: [8] };

const model = (algorithm, rest) => ({
  name: 'model',
  task: 'maze/play',
  options: { seconds: 6, pixels: 21 },
  policy: POLICY,
  algorithm: { ...LEARN, ...algorithm },
  steps: 400,
  reportEvery: 1,
  ...rest,
});
const dream = (rest) => ({
  name: 'dream',
  task: 'maze/play',
  inside: 'stage:model',
  algorithm: PPO,
  environments: 4,
  steps: 64,
  ...rest,
});
const run = (name, stages, options) => train({ name, stages }, { out: scratch.path(name), workers: 1, ...options });
const learningIn = (name) => curveIn(scratch.path(name)).filter(({ metrics }) => 'learning/loss' in metrics);
const recordings = () => scratch.path('whole/stages/model/recording');

let whole;
beforeAll(async () => (whole = await run('whole', [model(), dream()])));

test('a curriculum records, learns the game with every loss, and trains inside it a build for the real one', async () => {
  expect(whole).toMatchObject({ status: 'finished', steps: 464 });
  const curve = learningIn('whole').filter(({ stage }) => stage === 'model');
  const [first, last] = [curve[0].metrics, curve.at(-1).metrics];
  for (const term of ['prediction', 'reconstruction'])
    expect(last[`learning/${term}`]).toBeLessThan(0.8 * first[`learning/${term}`]);
  for (const term of ['cycle', 'mask', 'adversarial', 'discriminator'])
    expect(last[`learning/${term}`]).toBeGreaterThan(0);
  expect(readBuild(whole.agent).arena).toBe('maze-v1');
  expect((await evaluate({ task: 'maze/play', agent: whole.agent, episodes: 1 })).metrics.seconds).toBeGreaterThan(0);
});

test('a stage that learns a game needs no policy, and leaves the next to choose one', async () => {
  const learn = { model: 'action-lstm', recordings: recordings(), camera: POLICY.camera };
  const { agent } = await run('bare', [model(learn, { policy: undefined, steps: 80 }), dream({ policy: POLICY })]);
  expect(readBuild(agent).training.policy).toMatchObject(POLICY);
});

test('a stage inside a game earns only what that game pays', async () => {
  await run('inside', [
    dream({ inside: scratch.path('whole/stages/model'), policy: POLICY, steps: 160, reportEvery: 5 }),
  ]);
  const names = Object.keys(curveIn(scratch.path('inside'))[0].metrics);
  expect(names.filter((name) => name.startsWith('episode/reward/'))).toEqual(['episode/reward/learned']);
});

test.each(['gamegan-no-memory', 'world-model', 'action-lstm'])('the baseline %s learns, and plays', async (kind) => {
  const { agent } = await run(kind, [model({ model: kind, recordings: recordings() })]);
  const losses = learningIn(kind).map(({ metrics }) => metrics['learning/loss']);
  expect(losses.at(-1)).toBeLessThan(losses[0]);
  const arena = await loadArena(agent);
  const game = arena.create({ options: arena.options.parse({}), seed: 0 });
  const before = game.hash();
  await game.step(Float32Array.of(1));
  expect(game.hash()).not.toBe(before);
  expect(game.screens()[0].layers).toBeUndefined();
});

test('a run that is stopped, even while it records, ends with the same game', async () => {
  const stages = [model({ model: 'action-lstm' })];
  const straight = await run('straight', stages);
  for (const stops of [1, 2]) {
    const [stopper, reports] = [new AbortController(), []];
    const onReport = (report) => reports.push(report) === stops && stopper.abort();
    expect(await run('stopped', stages, { signal: stopper.signal, onReport })).toMatchObject({ status: 'stopped' });
  }
  const resumed = await run('stopped', stages);
  expect(readBuild(resumed.agent).hash).toBe(readBuild(straight.agent).hash);
});

test('a run that diverges stops, and keeps its last good checkpoint and game', async () => {
  const algorithm = { model: 'action-lstm', recordings: recordings(), learningRate: [0.01, 1e38] };
  const result = await run('wild', [model(algorithm, { checkpointEvery: 1 })]);
  expect(result).toMatchObject({ status: 'diverged', steps: 80 });
  expect(readCheckpoint(join(scratch.path('wild'), 'checkpoint')).parts.learner.weights.every(Number.isFinite)).toBe(
    true,
  );
  expect((await loadArena(result.agent)).imitates).toBe('maze-v1');
});

test.each([
  [() => [model({}, { policy: {} })], /needs a "camera"/],
  [() => [model({ sizes: { patch: 4 } })], /21 x 21 cannot be cut into patches of 4/],
  [() => [model({ sizes: { memorySide: 5 } })], /cannot hold 7 x 7 patches/],
  [() => [model({ drawn: 9 })], /drawn: It is more than "sequences"/],
  [() => [model({ player: 'champoin' })], /Did you mean "champion"/],
  [() => [model({ recordings: recordings() }, { task: 'battle', options: {} })], /is of maze-v1, not battle-v1/],
  [() => [dream({ policy: POLICY })], /stage:model is not an earlier stage of learn-game/],
  [() => [dream({ policy: POLICY, inside: 'maze' })], /maze is not a learned game/],
  [() => [model(), dream({ from: 'scratch', policy: { camera: {} } })], /has another camera/],
])('mistake %# is refused before any training', (stages, message) =>
  expect(run('never', stages())).rejects.toThrow(message),
);
