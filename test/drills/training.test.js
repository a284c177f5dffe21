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

test('a stage goes on from the released drills, whose layout has since grown', async () => {
  const stages = [{ name: 'kick', task: 'football/kick', from: 'drills', algorithm: { critic: [192, 128] } }];
  await library.train({ name: 'on', defaults, stages }, { out: folder.path('on'), workers: 1 });
  const [shipped, own] = await Promise.all(
    [fromRoot('builds/drill/drills'), folder.path('on/agent')].map(readTrainable),
  );
  const moved = furthest(shipped['kick/0/weight'], own['kick/0/weight']);
  expect([moved > 0, moved < 0.01]).toEqual([true, true]);
  expect(furthest(shipped['follow/0/weight'], own['follow/0/weight'])).toBe(0);
});

test('one encoder learns several tasks in one stage, and each has its own metrics', async () => {
  const options = { physics: 'stand-in', seconds: 0.2 };
  const alongside = {
    keep: { task: 'football/keep', options, environments: 1 },
    tackle: { task: 'football/tackle', options, environments: 3 },
  };
  const stage = { ...follow, options, policy: { features: 'skills', latent: { encoder: [8] } }, alongside, steps: 1 };
  const reports = [];
  const settings = { out: folder.path('all'), workers: 2, onReport: (report) => reports.push(report) };
  await library.train({ name: 'all', defaults, stages: [stage] }, settings);
  // Two players follow, one keeps goal, and three tackle three.
  expect(reports[0].steps).toBe(16 * 9);
  for (const group of ['episode', 'alongside/keep', 'alongside/tackle'])
    expect(reports[0].metrics[`${group}/seconds`]).toBeCloseTo(0.2);
  expect(reports[0].metrics['run/episodes']).toBe(2 * 6);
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
  [{ alongside: { ice: { task: 'hockey/score', environments: 1 } } }, /alongside.ice.task.*hockey/s],
  [{ alongside: { kick: { task: 'football/kick', starts: 'runup', environments: 1 } } }, /runup.*runUp/s],
  [{ decoder: 'motor' }, /either "decoder" or "from"/],
  [{ copy: { kick: 'folow' } }, /folow.*follow/s],
])('a stage with %j is refused', async (change, message) => {
  const curriculum = { name: 'bad', defaults, stages: [{ ...follow, ...change }] };
  await expect(library.train(curriculum, { out: folder.path('bad') })).rejects.toThrow(message);
});
