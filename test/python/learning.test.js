import { expect, test } from '@jest/globals';
import { loadPolicy } from '../../dist/agents/onnx/load-policy.js';
import { rangesOf } from '../../dist/arenas/layout.js';
import { openTask } from '../../dist/training/tasks/open-task.js';
import { fromRoot, scratchFolder, touchline } from '../support/cli.js';
import { play } from '../support/matches.js';
import { python, testWith } from './support.js';

const scratch = scratchFolder();
const inScratch = { cwd: scratch.path() };

async function expectExampleToPlay({ stdout }, file) {
  expect(stdout).toMatch(/^After 0 updates: [\d.]+ goals.*\nAfter 2 updates: [\d.]+ goals/);
  const { result } = await play([scratch.path(file), 'idle']);
  expect(result.teams[0].status).toBe('ok');
}

test('the TypeScript example trains, and writes a bot that plays', async () => {
  await expectExampleToPlay(
    await touchline(['run', fromRoot('examples/reinforce.ts'), 2], inScratch),
    'reinforce-ts.onnx',
  );
});

test('`run` says so when there is no such script', async () => {
  expect(await touchline(['run', 'nothing.ts'])).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/no script at/),
  });
});

testWith(
  'gymnasium',
  'torch',
  'onnx',
)('the PyTorch example trains, and writes a bot that plays', async () => {
  await expectExampleToPlay(await python([fromRoot('examples/reinforce.py'), 2], inScratch), 'reinforce-py.onnx');
});

testWith('stable_baselines3', 'onnx')('Stable-Baselines3 trains, and its exports act as it predicts', async () => {
  const { stdout, stderr } = await python([fromRoot('test/python/sb3_models.py')], inScratch);
  const { observations, actions, ending } = JSON.parse(stdout);
  const [seat] = (await openTask({ task: 'hockey' })).seats;
  expect(stderr).toBe('');
  expect(ending).toMatchObject({
    done: true,
    'TimeLimit.truncated': true,
    is_success: false,
    terminal_observation: seat.observation.size,
  });

  const ranges = rangesOf(seat.action);
  const clamped = (value, at) =>
    Math.min(Math.max(value, ranges[at % ranges.length].min), ranges[at % ranges.length].max);
  for (const name of ['ppo', 'sac', 'buttons']) {
    const { policy } = await loadPolicy(scratch.path(`${name}.onnx`), seat);
    const played = new Float32Array(actions[name].length);
    await policy(Float32Array.from(observations), played);
    expect([...played].map(clamped)).toEqual(actions[name].map((value) => expect.closeTo(value, 3)));
  }
});

testWith('stable_baselines3', 'onnx')(
  'a CNN trains on images, and its export brings its camera to a match',
  async () => {
    const { stdout } = await python([fromRoot('test/python/sb3_pixels.py')], inScratch);
    const { space, images, actions } = JSON.parse(stdout);
    expect(space).toBe('Box(0, 255, (36, 40, 3), uint8)');
    const { policy } = await loadPolicy(scratch.path('cnn.onnx'), (await openTask({ task: 'hockey' })).seats[0]);
    const played = new Float32Array(2 * 7);
    await policy(Float32Array.from(images), played);
    expect([played[1], played[8]]).toEqual(actions.map(([, steer]) => expect.closeTo(steer, 5)));
    expect((await play([scratch.path('cnn.onnx'), 'idle'])).result.teams[0].status).toBe('ok');
  },
);
