// An earlier release wrote these files. They are never regenerated: every later one must open them.
import { cpSync, readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { loadPolicy } from '../../dist/agents/onnx/load-policy.js';
import { readCheckpoint } from '../../dist/training/runs/checkpoint.js';
import { readTrainable } from '../../dist/training/runs/trainable.js';
import { fromRoot, scratchFolder } from '../support/cli.js';
import { library, openTask } from './support.js';

const folder = scratchFolder();
const fixture = (name) => fromRoot(`test/fixtures/run-v1/${name}`);
const expected = JSON.parse(readFileSync(fixture('expected.json'), 'utf8'));

test('a stored build has its hash, gives its actions, and can be trained on', async () => {
  const [seat] = (await openTask({ task: 'hockey/score' })).seats;
  const { policy, hash } = await loadPolicy(fixture('run/agent'), seat);
  const action = new Float32Array(seat.action.size);
  await policy(
    new Float32Array(seat.observation.size).map((_, at) => (at % 7) - 3),
    action,
  );
  expect(hash).toBe(expected.hash);
  expect([...action]).toEqual(expected.action.map((value) => expect.closeTo(value, 5)));
  expect((await readTrainable(fixture('run/agent')))['policy/0/bias']).toHaveLength(4);
});

test('a stored checkpoint resumes in the middle of its stage, with its league', async () => {
  const out = folder.path('run');
  cpSync(fixture('run'), out, { recursive: true });
  const [notices, members] = [[], []];
  const result = await library.train(fixture('curriculum.yaml'), {
    out,
    workers: 1,
    onNotice: (text) => notices.push(text),
    onReport: ({ metrics }) => members.push(metrics['league/members']),
  });
  expect(notices).toEqual([`Resuming after ${expected.steps} steps.`]);
  expect(result).toMatchObject({ status: 'finished', steps: 192 });
  expect(members[0]).toBe(3);
});

/** Each was stopped after a third of its steps. */
test.each([
  ['checkpoints-v1/target-kl', 32],
  ['checkpoints-v1/qr-sac', 32],
  ['checkpoints-v1/decoder', 32],
  ['checkpoints-v1/learn-game', 80],
  ['checkpoint-v2', 32],
])('%s resumes, and no later default counts as a change', async (name, steps) => {
  const out = folder.path(name);
  cpSync(fromRoot(`test/fixtures/${name}`), out, { recursive: true });
  const curriculum = JSON.parse(readFileSync(`${out}/curriculum.json`, 'utf8').replace('divergence', 'targetKl'));
  const notices = [];
  const result = await library.train(curriculum, { out, workers: 1, onNotice: (text) => notices.push(text) });
  expect(notices).toEqual([`Resuming after ${steps} steps.`]);
  expect(result).toMatchObject({ status: 'finished', steps: 3 * steps });
});

test("PPO's adapted learning rate comes through from format 1, for each member of a population", () => {
  const { stages, parts } = readCheckpoint(fromRoot('test/fixtures/checkpoints-v1/target-kl/checkpoint'));
  expect(stages[0].algorithm.targetKl).toBe(0.01);
  for (const each of [parts, ...parts.population.members.map((member) => member.parts)])
    expect(each.rateScale).toBeCloseTo(0.3 * 1.2);
});

test('a value that differs from a later default is a change', async () => {
  const out = folder.path('changed');
  cpSync(fixture('run'), out, { recursive: true });
  const set = { 'algorithm.optimiser': 'muon' };
  await expect(library.train(fixture('curriculum.yaml'), { out, set })).rejects.toThrow(
    'first.algorithm.optimiser was "adam", and is now "muon"',
  );
});
