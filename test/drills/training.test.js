import { beforeAll, expect, test } from '@jest/globals';
import { defineDrill } from '../../dist/arenas/football/library.js';
import { kick } from '../../dist/arenas/football/tasks/drills/kick.js';
import { readTrainable } from '../../dist/training/runs/trainable.js';
import { fromRoot, scratchFolder } from '../support/cli.js';
import { library } from '../training/support.js';

const folder = scratchFolder();
const out = folder.path('run');
const defaults = {
  options: { physics: 'stand-in' },
  environments: 2,
  algorithm: { name: 'ppo', explore: 'latent', horizon: 16, minibatch: 32, critic: [8] },
  steps: 32,
};
const follow = {
  name: 'follow',
  task: 'football/follow',
  from: 'motor',
  policy: { features: 'footwork', latent: { encoder: [8] } },
};
const dribble = { name: 'dribble', task: 'football/dribble', copy: { dribble: 'follow' } };
let motor, first, second;

beforeAll(async () => {
  await library.train({ name: 'own', defaults, stages: [follow, dribble] }, { out, workers: 1 });
  const builds = [fromRoot('builds/humanoid/motor'), `${out}/stages/follow`, `${out}/stages/dribble`];
  [motor, first, second] = await Promise.all(builds.map(readTrainable));
});

const furthest = (one, other) => Math.max(...one.map((value, at) => Math.abs(value - other[at])));

test('the drills move the body with the very decoder that they were given', () => {
  for (const name of Object.keys(motor).filter((key) => /^(prior|decoder)\//.test(key))) {
    expect(Buffer.from(second[name].buffer).equals(Buffer.from(motor[name].buffer))).toBe(true);
  }
  expect(second['normaliser/mean'].slice(0, 98)).toEqual(motor['normaliser/mean'].slice(0, 98));
});

test("a stage trains its own drill's encoder, from a copy of another, and leaves the rest", () => {
  const moved = furthest(second['dribble/0/weight'], first['follow/0/weight']);
  expect([moved > 0, moved < 0.01]).toEqual([true, true]);
  for (const name of ['follow/0/weight', 'kick/0/weight']) expect(second[name]).toEqual(first[name]);
});

test('a new drill trains one more encoder beside the shipped ones, and plays in either physics', async () => {
  const keep = { name: 'keep', task: 'football/keep', from: 'drills', copy: { keep: 'follow' } };
  const stages = [{ ...keep, algorithm: { critic: [192, 128] } }];
  await library.train({ name: 'keeper', defaults, stages }, { out: folder.path('keep'), workers: 1 });
  const agent = folder.path('keep/agent');
  const [shipped, own] = await Promise.all([fromRoot('builds/drill/drills'), agent].map(readTrainable));
  const moved = furthest(shipped['follow/0/weight'], own['keep/0/weight']);
  expect([moved > 0, moved < 0.01]).toEqual([true, true]);
  expect(furthest(shipped['kick/0/weight'], own['kick/0/weight'])).toBe(0);
  for (const physics of ['rapier', 'stand-in']) {
    const { metrics } = await library.evaluate({ task: keep.task, agent, options: { physics }, episodes: 1 });
    expect([0, 1]).toContain(metrics.success);
  }
});

test.each([
  [{ name: 'critic' }, /Another part of the policy.*name/s],
  [{ heads: 'ball' }, /"target"\|"strike"\|"nudge".*heads/s],
  [{ starts: {} }, /starts.rules/],
  [{ succeded: () => true }, /succeded/],
])('a drill with %j is refused', (change, message) => {
  expect(() => defineDrill({ ...kick, ...change })).toThrow(message);
});

test.each([
  [{ from: 'tracker' }, /tracker has no decoder/],
  [{ decoder: 'motor' }, /either "decoder" or "from"/],
  [{ copy: { kick: 'folow' } }, /folow.*follow/s],
])('a stage with %j is refused', async (change, message) => {
  const curriculum = { name: 'bad', defaults, stages: [{ ...follow, ...change }] };
  await expect(library.train(curriculum, { out: folder.path('bad') })).rejects.toThrow(message);
});
