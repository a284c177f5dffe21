import { cpSync } from 'node:fs';
import { afterAll, beforeAll, expect } from '@jest/globals';
import { Records } from '../../dist/server/service/records.js';
import { sandboxTest } from '../sandbox/support.js';
import { fromRoot, scratchFolder, touchline } from '../support/cli.js';
import { eventually } from '../support/matches.js';
import { freePort } from '../support/redis.js';
import { serve } from './support.js';

// Hooks run in this order, and the server must stop writing before its folder goes.
afterAll(() => server.stop());
const scratch = scratchFolder();
const token = '66d1cc48d3e48c940f83e64a48b587fe3af1f0cf00d7bfb4';
const STORED = ['ann-v-idle-e51f48b746a6.replay', 'idle-v-ann-03c4141db8fc.replay'];
let server;
const read = async (path, request) => (await server.call(`/api/${path}`, { token, ...request })).body;

async function forfeitsIn(id) {
  await eventually(async () => (await read(`tournaments/${id}`)).state === 'finished');
  const { standings } = await read(`tournaments/${id}`);
  return Object.fromEntries(standings.map(({ agent, played, forfeits }) => [agent, `${forfeits} of ${played}`]));
}

// An earlier release wrote this data. In its ladder, the lone network "ann" forfeited both games.
beforeAll(async () => {
  cpSync(fromRoot('test/fixtures/server-v1-forfeits'), scratch.path('data'), { recursive: true });
  // The same matches, as a finished tournament that is no ladder.
  cpSync(scratch.path('data/tournaments/ladder-hockey-v1'), scratch.path('data/tournaments/cup'), { recursive: true });
  const records = new Records(scratch.path('data'));
  records.putTournament({ ...records.tournaments()[0], id: 'cup', state: 'finished' });
  records.close();
  const port = String(await freePort());
  server = await serve('--data', scratch.path('data'), '--port', port, '--public-url', `http://127.0.0.1:${port}`);
});

sandboxTest('a ladder has its matches, which were played with other options, and heals as it goes on', async () => {
  const matchesOfAnn = async () =>
    (await read('ladders/hockey/bots/ann?limit=100')).matches.filter(({ tournament }) => tournament !== 'cup');
  await eventually(async () => (await matchesOfAnn()).length > 2);
  const [latest, ...earlier] = await matchesOfAnn();
  expect(latest.teams.map(({ status }) => status)).toEqual(['ok', 'ok']);
  const stored = earlier.filter(({ replay }) => STORED.includes(replay));
  expect(stored).toHaveLength(2);
  for (const { recordingId, hash, replay } of stored) {
    expect(await read(`results/${recordingId}`)).toMatchObject({ hash });
    expect(await read(`tournaments/ladder-hockey-v1/replays/${replay}`)).toMatch(/^TLRP/);
  }
});

sandboxTest('so does a finished tournament', async () => {
  expect(await forfeitsIn('cup')).toEqual({ ann: '0 of 2', idle: '0 of 2' });
});

sandboxTest('a submitted build plays, beside the shipped one that it is a copy of', async () => {
  cpSync(fromRoot('builds/hockey/champion'), scratch.path('mine'), { recursive: true });
  const flags = ['--arena', 'hockey', '--as', 'bob', '--token', token];
  expect((await touchline(['submit', server.url, scratch.path('mine'), ...flags])).code).toBe(0);
  const json = { arena: 'hockey', agents: ['bob', 'champion'], games: 2, options: { seconds: 1 } };
  expect(await forfeitsIn((await read('tournaments', { json })).id)).toEqual({ bob: '0 of 2', champion: '0 of 2' });
});
