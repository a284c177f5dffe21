import { expect, test } from '@jest/globals';
import { readBuild } from '../../dist/agents/onnx/build.js';
import { readCheckpoint } from '../../dist/training/runs/checkpoint.js';
import { fromRoot, scratchFolder } from '../support/cli.js';
import { curveIn, library } from './support.js';

const { addResults, drawRivals, enrol } = await import('../../dist/training/runs/league.js');
const { Random } = library;
const scratch = scratchFolder();

/** An iteration, and so a round, is 108 steps. */
const stage = {
  name: 'league',
  task: fromRoot('test/fixtures/training/rock-paper-scissors.js'),
  policy: { hidden: [8] },
  opponents: ['league', 'self'],
  league: { games: 2, rivals: 2, exploiters: { every: 1, rounds: 2 } },
  environments: 4,
  algorithm: { name: 'ppo', horizon: 18, minibatch: 12, critic: [8], gamma: 0, learningRate: 0.05 },
  checkpointEvery: 1,
  steps: 5 * 108,
};
const train = (out, change, options) =>
  library.train({ name: 'own', stages: [{ ...stage, ...change }] }, { out: scratch.path(out), workers: 1, ...options });
const savedIn = (out) => readCheckpoint(scratch.path(`${out}/checkpoint`));
const hashOf = (build) => readBuild(scratch.path(build)).hash;
function stoppingAt(last) {
  const stop = new AbortController();
  return { signal: stop.signal, onReport: ({ steps }) => steps === last && stop.abort() };
}

test('members are drawn by the square of the points that the learner loses to them, and the easiest retires', async () => {
  const league = Object.entries({ easy: 800, even: 500, hard: 200 }).map(([name, points]) => {
    const member = { name, rating: points, points: {} };
    addResults(member, { points, games: 1000 });
    return member;
  });
  const [settings, random] = [{ size: 3, rivals: 1, draw: 'hardest' }, new Random(0)];
  const drawn = Array.from({ length: 4000 }, () => drawRivals(league, settings, random)[0].name);
  const shares = league.map(({ name }) => drawn.filter((each) => each === name).length / drawn.length);
  expect(shares).toEqual([0.04, 0.25, 0.64].map((weight) => expect.closeTo(weight / 0.93, 1.5)));

  await enrol(league, 'new', settings, random, async () => [1, 1]);
  expect(league.map(({ name }) => name)).toEqual(['even', 'hard', 'new']);
});

test('an exploiter trains against the learner alone, joins as a hard member, and resumes exactly', async () => {
  await train('whole');
  const curve = curveIn(scratch.path('whole'));
  const stepsWith = (name) => curve.filter(({ metrics }) => name in metrics).map(({ steps }) => steps / 108);
  expect(['against/self', 'exploiter/against/learner', 'exploiter/points'].map(stepsWith)).toEqual([
    [1, 4],
    [2, 3, 5],
    [3],
  ]);
  expect(curve.find(({ metrics }) => 'exploiter/points' in metrics).metrics['exploiter/points']).toBeGreaterThan(0.9);
  // The budget ended in an exploiter's round, and the build is the learner's.
  const policyOf = (build) => readBuild(scratch.path(`whole/${build}`)).models.policy;
  expect(policyOf('agent').equals(policyOf('league/432'))).toBe(true);

  await train('parts', {}, stoppingAt(2 * 108));
  expect(savedIn('parts').parts.exploiters).toHaveProperty('learner');
  await train('parts', {}, stoppingAt(3 * 108));
  const { points, games } = savedIn('parts').league.find(({ name }) => name === '324').results;
  expect(points / games).toBeLessThan(0.15);
  await train('parts');
  expect(curveIn(scratch.path('parts'))).toEqual(curve);
  expect(savedIn('parts').league).toEqual(savedIn('whole').league);
  expect(hashOf('parts/agent')).toBe(hashOf('whole/agent'));
});

test("an exploiter leaves the learner's replay buffer as it was", async () => {
  const change = {
    policy: { hidden: [8], squash: true },
    league: { games: 2, exploiters: { every: 1, from: 'start' } },
    algorithm: { name: 'qr-sac', horizon: 18, minibatch: 36, reuse: 1, critic: [8], quantiles: 2, memory: 120 },
  };
  await train('buffer', change, stoppingAt(108));
  const before = savedIn('buffer').parts;
  await train('buffer', change, stoppingAt(2 * 108));
  expect(savedIn('buffer').league.at(-1).name).toBe('216');
  expect(savedIn('buffer').parts).toEqual(before);
});

test.each([
  [{ opponents: 'self' }, /league\.exploiters: The learner would never meet them/],
  [{ league: { exploiters: { evry: 2 } } }, /evry.*every/],
  [{ environments: 4096 }, /6144 learning players among at most 4096 sides of 1/],
])('%j is refused', (change, message) => expect(train('bad', change)).rejects.toThrow(message));
