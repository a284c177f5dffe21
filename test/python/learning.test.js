import { readFileSync } from 'node:fs';
import { delimiter } from 'node:path';
import { expect, test } from '@jest/globals';
import { loadPolicy } from '../../dist/agents/onnx/load-policy.js';
import { rangesOf } from '../../dist/core/layout.js';
import { playMatch } from '../../dist/server/match/play.js';
import { planMatch } from '../../dist/server/match/spec.js';
import { openTask } from '../../dist/training/tasks/open-task.js';
import { fromRoot, scratchFolder, touchline } from '../support/cli.js';
import { play } from '../support/matches.js';
import { python, testWith } from './support.js';

const scratch = scratchFolder();
const inScratch = { cwd: scratch.path() };

/** The example is run where two earlier runs have left their policies. */
async function expectExampleToPlay(name, runExample) {
  scratch.write(`${name}-1.onnx`, 'first');
  scratch.write(`${name}.onnx`, 'second');
  const { stdout, stderr } = await runExample();
  expect(stdout).toMatch(/^After 0 updates: [\d.]+ goals.*\nAfter 2 updates: [\d.]+ goals/);
  const { result } = await play([scratch.path(`${name}.onnx`), 'idle']);
  expect(result.teams[0].status).toBe('ok');
  const kept = [1, 2].map((number) => readFileSync(scratch.path(`${name}-${number}.onnx`), 'utf8'));
  expect(kept).toEqual(['first', 'second']);
  expect(stderr).toContain(`kept as ${name}-2.onnx`);
}

test('the TypeScript example trains, writes a bot that plays, and keeps earlier ones', () =>
  expectExampleToPlay('reinforce-ts', () => touchline(['run', fromRoot('examples/reinforce.ts'), 2], inScratch)));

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
)('the PyTorch example trains, writes a bot that plays, and keeps earlier ones', () =>
  expectExampleToPlay('reinforce-py', () => python([fromRoot('examples/reinforce.py'), 2], inScratch)),
);

testWith(
  'gymnasium',
  'torch',
  'onnx',
)('the MAPPO example trains, and writes a team that gives drills', async () => {
  const short = 'import mappo; mappo.GAMES, mappo.HORIZON = 2, 3; mappo.train(minutes=1e-4)';
  const env = { PYTHONPATH: [fromRoot('python'), fromRoot('examples')].join(delimiter) };
  expect((await python(['-c', short], { ...inScratch, env })).stdout).toMatch(/after [1-9]\d* updates/);
  const request = { arena: 'football', agents: [scratch.path('mappo.onnx'), 'idle'], options: { seconds: 0.5 } };
  expect((await playMatch(await planMatch(request))).result.teams[0].status).toBe('ok');
});

let trained;
/** Both scripts share a process, since PyTorch takes longer to load than they take to run. Each prints a line. */
async function trainModels() {
  const runEach = 'import runpy, sys\nfor script in sys.argv[1:]: runpy.run_path(script)';
  const scripts = ['sb3_models', 'sb3_pixels'].map((name) => fromRoot(`test/python/${name}.py`));
  const { stdout, stderr } = await (trained ??= python(['-c', runEach, ...scripts], inScratch));
  const [models, pixels] = stdout.split('\n', 2).map((line) => JSON.parse(line));
  return { models, pixels, stderr };
}

testWith('stable_baselines3', 'onnx')('Stable-Baselines3 trains, and its exports act as it predicts', async () => {
  const { models, stderr } = await trainModels();
  const { observations, actions, ending } = models;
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
  for (const name of ['ppo', 'sac', 'made', 'button', 'buttons']) {
    const { policy } = await loadPolicy(scratch.path(`${name}.onnx`), seat);
    const played = new Float32Array(actions[name].length);
    await policy(Float32Array.from(observations), played);
    expect([...played].map(clamped)).toEqual(actions[name].map((value) => expect.closeTo(value, 3)));
  }
});

testWith('stable_baselines3', 'onnx')(
  'a CNN trains on images, and its export brings its camera to a match',
  async () => {
    const { space, images, actions } = (await trainModels()).pixels;
    expect(space).toBe('Box(0, 255, (36, 40, 3), uint8)');
    const { policy } = await loadPolicy(scratch.path('cnn.onnx'), (await openTask({ task: 'hockey' })).seats[0]);
    const played = new Float32Array(2 * 7);
    await policy(Float32Array.from(images), played);
    expect([played[1], played[8]]).toEqual(actions.map(([, steer]) => expect.closeTo(steer, 5)));
    expect((await play([scratch.path('cnn.onnx'), 'idle'])).result.teams[0].status).toBe('ok');
  },
);
