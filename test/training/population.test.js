import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { readBuild } from '../../dist/agents/onnx/build.js';
import { Random } from '../../dist/core/math/random.js';
import { Population } from '../../dist/training/runs/population.js';
import { scratchFolder, touchline } from '../support/cli.js';
import { library } from './support.js';

const folder = scratchFolder();
const stage = {
  name: 'league',
  task: 'football/team',
  options: { physics: 'sketch', seconds: 4 },
  policy: { features: 'tactics', hidden: [8] },
  opponents: ['league', 'self'],
  league: { games: 2, rivals: 2 },
  population: { size: 3, perturb: ['learningRate', 'reach'] },
  environments: 2,
  algorithm: { name: 'ppo', horizon: 8, minibatch: 16, critic: [8] },
  checkpointEvery: 1,
  steps: 5 * 48,
};
const train = (out, options, change) =>
  library.train({ name: 'own', stages: [{ ...stage, ...change }] }, { out: folder.path(out), workers: 1, ...options });

test('after a round each, the weakest member becomes a perturbed copy of the strongest', () => {
  const random = new Random(0);
  const population = new Population({ size: 4, perturb: ['entropy'], by: 2 }, { weights: 'first' }, random);
  const league = [];
  for (const [name, rating] of Object.entries({ fair: 10, worst: -50, best: 90, good: 20 })) {
    league.push({ name, rating });
    population.endRound({ weights: name }, name, league, random);
  }
  const { members } = population.state;
  expect(members.map(({ parts }) => parts.weights)).toEqual(['fair', 'best', 'best', 'good']);
  expect(population.best.parts.weights).toBe('best');
  const ratio = members[1].factors.entropy / members[2].factors.entropy;
  expect([ratio !== 1, ratio >= 0.5, ratio <= 2]).toEqual([true, true, true]);
});

test('its members take turns at their own learning rates, and a stopped run ends as a whole one does', async () => {
  const reports = [];
  await train('whole', { onReport: ({ metrics }) => reports.push(metrics) });
  const seen = (name) => reports.flatMap((metrics) => metrics[name] ?? []);
  expect(seen('population/turn')).toEqual([0, 1, 2, 0, 1]);
  expect(new Set(seen('learning/learningRate').slice(0, 3)).size).toBe(3);

  const stop = new AbortController();
  const onReport = ({ metrics }) => metrics['population/turn'] === 1 && stop.abort();
  expect((await train('halves', { signal: stop.signal, onReport })).status).toBe('stopped');
  await train('halves');
  expect(readBuild(folder.path('halves/agent')).hash).toBe(readBuild(folder.path('whole/agent')).hash);

  const { json } = await touchline(['report', folder.path('whole'), '--json']);
  expect(json.steps).toBe(stage.steps);
  expect(readFileSync(`${json.out}/parts/index.js`, 'utf8')).toContain('league/rating');
});

test.each([
  [{ population: { size: 17 } }, /population\.size/],
  [{ population: { size: 2, perturb: ['reech'] } }, /reech.*reach/s],
  [{ league: { size: 2 } }, /more than the league's 2/],
  [{ algorithm: { name: 'dagger', teacher: 'playbook' } }, /cannot share the replay buffer of dagger/],
  [{ task: 'football/follow', options: {}, policy: {}, opponents: 'idle' }, /two sides/],
])('%j is refused', (change, message) => expect(train('bad', {}, change)).rejects.toThrow(message));

test.each([
  [{ include: 'football-drils' }, /stages\[0\].*football-drils.*football-drills/s],
  [{ include: 'football-drills', set: { 'nothing.steps': 1 } }, /stages\[0\].*nothing/s],
  [{ include: 'football-drills', steps: 1 }, /stages\[0\].*steps/s],
])('the inclusion %j is refused', (entry, message) =>
  expect(library.train({ name: 'bad', stages: [entry] }, { out: folder.path('bad') })).rejects.toThrow(message),
);
