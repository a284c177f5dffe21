// An earlier release wrote these files. They are never regenerated: every later one must open them.
import { cpSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { loadArena, loadClipSet, measureClip, readReplay, verifyReplay } from '../../dist/index.js';
import { readEpisode } from '../../dist/training/world-model/recording/episode-file.js';
import { episodesIn } from '../../dist/training/world-model/recording/dataset.js';
import { summaryOfRuns } from '../../dist/training/reports/report.js';
import { sandboxTest } from '../sandbox/support.js';
import { serve } from '../service/support.js';
import { fromRoot, scratchFolder } from '../support/cli.js';
import { eventually } from '../support/matches.js';
import { freePort } from '../support/redis.js';

const scratch = scratchFolder();
const fixture = (name) => fromRoot(`test/fixtures/${name}`);
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

describe("a server's data", () => {
  const token = '1044a37419202d6075b2d0b4fd777bae4db4f3000a02c8ef';
  const ID = 'fcaa7470f7ce';
  let server;
  const read = async (path, request) => (await server.call(`/api/${path}`, { token, ...request })).body;

  beforeAll(async () => {
    cpSync(fixture('server-v1'), scratch.path('server'), { recursive: true });
    const port = String(await freePort());
    server = await serve('--data', scratch.path('server'), '--port', port, '--public-url', `http://127.0.0.1:${port}`);
  });
  afterAll(() => server.stop());

  test('has its token, its build, and its tournament with logs and replays', async () => {
    expect((await read('builds')).builds).toMatchObject([{ arena: 'hockey-v1', name: 'ann', bytes: 106 }]);
    expect(await read(`tournaments/${ID}`)).toMatchObject({ state: 'finished', scheduled: 2, matches: 2 });
    const { matches } = await read(`tournaments/${ID}/matches`);
    expect(matches[0].teams).toMatchObject([{ agent: 'ann', log: 'kick-off\n' }, { agent: 'idle' }]);
    for (const { replay, hash } of matches) {
      const file = scratch.path(`server/tournaments/${ID}/replays/${replay}`);
      expect(await verifyReplay(await readReplay(file))).toEqual({ ok: true, hash });
    }
  });

  sandboxTest('has a build that still plays', async () => {
    const json = { arena: 'hockey', agents: ['ann', 'idle'], games: 2, options: { seconds: 1 } };
    const { id } = await read('tournaments', { json });
    await eventually(async () => (await read(`tournaments/${id}`)).state === 'finished');
    expect((await read(`tournaments/${id}`)).standings).toMatchObject(Array(2).fill({ played: 2, forfeits: 0 }));
  });
});

test("a server's data of version 2 has its class, its versions, and its ladder's matches and ratings", async () => {
  cpSync(fixture('server-v2'), scratch.path('class'), { recursive: true });
  const server = await serve('--data', scratch.path('class'));
  const read = async (path) => (await server.call(`/api/${path}`)).body;
  try {
    expect((await read('builds')).builds).toMatchObject([{ name: 'ann', bytes: 106 }]);
    expect(JSON.stringify(await read('arenas'))).toContain('2027-05-01T15:00:00.000Z');
    expect(await read('entries/hockey/ann')).toMatchObject({ versions: [{ version: 2 }, { version: 1 }] });
    expect(JSON.stringify(await read('entries/hockey/ben'))).toContain('oops');
    const { history, matches } = await read('ladders/hockey/bots/ann?limit=100');
    expect(history[0]).toMatchObject({ rating: 1236.3, played: 1 });
    const stored = matches.find(({ replay }) => replay === 'ann-v-champion-53d83eb62572.replay');
    const { teams } = await read(`results/${stored.recordingId}`);
    expect(teams).toContainEqual(expect.objectContaining({ agent: 'ann', log: 'kick-off\n' }));
  } finally {
    await server.stop();
  }
});

test('a clip set has its walk, and what it refused', () => {
  const { clips, refused, duplicates } = loadClipSet(fixture('clips-v1.tlclips'));
  expect(clips).toMatchObject([{ name: '7_01', subject: '7', fps: 30, file: 'takes/7_01.bvh', notes: [] }]);
  expect(clips[0].poses).toHaveLength(13 * 63);
  expect(measureClip(clips[0])).toEqual({
    meanSpeed: expect.closeTo(1.119, 3),
    pelvisHeight: expect.closeTo(0.878, 3),
  });
  expect([refused.map(({ file }) => file), duplicates]).toEqual([['takes/empty.bvh'], []]);
});

test('an episode has its frames, actions and rewards', () => {
  const { frames, actions, rewards, ...rest } = readEpisode(episodesIn(fixture('recording-v1'))[0]);
  expect(rest).toMatchObject({ arena: 'maze-v1', camera: { view: 'above', width: 21 }, terminated: false });
  expect([frames, actions, rewards].map(({ length }) => length)).toEqual([21 * 21 * 21 * 3, 20, 20]);
  expect([frames, actions, rewards].map(sum)).toEqual([2579137, 45, 3]);
});

test('a learned game starts from a recorded frame, and draws the next', async () => {
  const arena = await loadArena(fixture('game-v1.onnx'));
  const options = arena.options.parse({ real: false });
  const game = arena.create({ options, seed: 0, loadouts: [] });
  const frame = new Float32Array(21 * 21 * 3);
  const brightness = () => (game.observe(0, frame, 0), sum(frame) / frame.length);
  expect([arena.id, options.seconds]).toEqual(['maze-dream-f6e02ad90f16ae9a-v1', 4]);
  expect(brightness()).toBeCloseTo(71.611, 2);
  await game.step(Float32Array.of(1));
  expect(brightness()).toBeCloseTo(115.275, 1);
});

test("a run's metrics make its report", () => {
  const { steps, stages, groups, charts } = summaryOfRuns([fixture('run-v1/run')]);
  expect([steps, stages.map(({ earliest }) => earliest), groups[0].runs[0].state]).toEqual([128, [0, 64], 'stopped']);
  expect(charts.find(({ metric }) => metric === 'league/rating').lines).toEqual([{ mean: [1500, 1408.23] }]);
});
