import { copyFileSync, readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { racing } from '../../dist/arenas/racing/rules/arena.js';
import { evaluate, planMatch, playMatch, readReplay, train, verifyReplay } from '../../dist/index.js';
import { encodeReplay } from '../../dist/server/match/replay.js';
import { fromRoot, scratchFolder } from '../support/cli.js';
import { newRace } from './support.js';

const scratch = scratchFolder();
const LAP = fromRoot('curricula/laps/1.replay');

const sceneOf = (options, seed = 0) => racing.scene({ options: racing.options.parse(options), seed });
const record = async (options) =>
  playMatch(await planMatch({ arena: 'racing', agents: ['tourist'], options: { players: 1, ...options } }));

test('random scenery follows from the seed, and parkland is the default', () => {
  const [first, again, other] = [1, 1, 2].map((seed) => sceneOf({ scenery: 'random' }, seed));
  expect(again).toEqual(first);
  expect(other.sky).not.toBe(first.sky);
  expect(sceneOf({ scenery: 'parkland' })).toEqual(sceneOf({}));
});

test.each(['highlands', 'crossover'])('no tower of the city reaches over a barrier of %s', (track) => {
  const { x, z, leftBarrier, rightBarrier } = newRace({ track }).circuit;
  const towers = sceneOf({ track, scenery: 'city' }).fixtures.slice(sceneOf({ track }).fixtures.length);
  expect(towers.length).toBeGreaterThan(50);
  for (const { position, size } of towers) {
    const room = (node) =>
      Math.hypot(x[node] - position[0], z[node] - position[2]) - Math.max(leftBarrier[node], rightBarrier[node]);
    expect(Math.min(...[...x.keys()].map(room))).toBeGreaterThan(size[0] / 2);
  }
});

test('scenery changes nothing in a race', async () => {
  const [plain, dressed] = [await record({ seconds: 10 }), await record({ seconds: 10, scenery: 'city' })];
  expect(dressed.result.hash).toBe(plain.result.hash);
});

test('tourist laps the narrowest circuit cleanly', async () => {
  const { result } = await record({ track: 'highlands', laps: 1 });
  expect(result.teams[0].stats).toMatchObject({ laps: 1, cleanLaps: 1 });
});

test('a shipped lap verifies', async () => {
  expect((await verifyReplay(await readReplay(LAP))).ok).toBe(true);
});

test.each(['desert', 'snow', 'city'])('pixel-driver laps harbour cleanly in the %s', async (scenery) => {
  const options = { scenery, laps: 1 };
  const { metrics } = await evaluate({ task: 'racing/time-trial', agent: 'pixel-driver', options, episodes: 1 });
  expect(metrics.cleanLaps).toBe(1);
});

const copyFrom = (replays, options) => {
  const set = { 'copy.algorithm.replays': replays, 'copy.steps': 1, 'correct.steps': 1, environments: 8 };
  return train('racing-clone', { out: scratch.path('run'), workers: 1, set, ...options });
};

test('replays of another arena or version, and damaged ones, are named and left out', async () => {
  const { replay } = await record({ seconds: 5 });
  const good = await readReplay(scratch.write('mixed/good.replay', replay));
  scratch.write('mixed/later.replay', encodeReplay({ ...good, result: { ...good.result, arena: 'racing-v2' } }));
  scratch.write('mixed/short.replay', readFileSync(LAP).subarray(0, 200));
  copyFileSync(fromRoot('test/fixtures/hockey-v1.replay'), scratch.path('mixed/hockey.replay'));
  const told = [];
  const { status, notes } = await copyFrom(scratch.path('mixed'), { onNotice: (text) => told.push(text) });
  expect(status).toBe('finished');
  expect(told).toEqual(notes);
  expect(notes).toEqual([
    expect.stringMatching(/^Left out: .*hockey\.replay is a replay of hockey-v1, not of racing-v1/),
    expect.stringMatching(/^Left out: .*later\.replay is a replay of racing-v2, not of racing-v1/),
    expect.stringMatching(/^Left out: .*short\.replay is damaged or cut short/),
  ]);
});

test.each([
  [fromRoot('test/fixtures/hockey-v1.replay'), /no play to learn from[^]*is a replay of hockey-v1/],
  [scratch.path('missing'), /There is no replay at .*missing/],
])('%s alone is refused', async (replays, message) => {
  await expect(copyFrom(replays)).rejects.toThrow(message);
});
