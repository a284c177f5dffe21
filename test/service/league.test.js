// The league with made-up builds and an executor that plays nothing, so that each test decides when matches end.
import { cpSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { afterEach, expect, test } from '@jest/globals';
import { pino } from 'pino';
import { builtInAgents } from '../../dist/agents/resolve.js';
import { winnerOf } from '../../dist/server/match/result.js';
import { Catalogue } from '../../dist/server/rooms/catalogue.js';
import { MAX_LISTED, Shelf } from '../../dist/server/rooms/shelf.js';
import { League } from '../../dist/server/service/league.js';
import { Records } from '../../dist/server/service/records.js';
import { Tournament } from '../../dist/server/tournament/tournament.js';
import { fromRoot, scratchFolder } from '../support/cli.js';
import { eventually } from '../support/matches.js';

const scratch = scratchFolder();
const [HOCKEY, MAZE] = ['hockey-v1', 'maze-v1'];
const BUILT_IN = builtInAgents(HOCKEY).length;
const open = new Set();
let builds = 0;
afterEach(() => Promise.all([...open].map((close) => close())));

/** A build's hash is its strength, and the stronger wins. Those of `missing` cannot be loaded. */
async function start(folder, { missing = [], holds = false, outage = {}, ...offer } = {}) {
  const records = new Records(scratch.path(folder));
  const executor = {
    capacity: 2,
    asked: [],
    held: [],
    holds,
    async play({ arena, seed, agents }) {
      executor.asked.push(agents.map(({ label }) => label));
      await new Promise((resolve) => (executor.holds ? executor.held.push(resolve) : setImmediate(resolve)));
      if (agents.some(({ label }) => label === executor.unplayable)) throw new Error('The disk is full.');
      const teams = agents.map(({ label, hash }) => ({
        agent: label,
        hash,
        status: label === executor.crashes ? 'crashed' : 'ok',
        stats: {},
        log: `by ${label}`,
      }));
      const score = agents.map(({ hash, owner }) => (owner ? Number(hash) : 0));
      const result = { arena, seed, score, winner: winnerOf(score, teams), seconds: 1, hash: String(seed), teams };
      return { result, replay: new Uint8Array() };
    },
    async close() {},
  };
  const submissions = {
    async agentOf({ name, hash }) {
      if (missing.includes(name)) throw new Error('Its files are missing.\nIts code: secret');
      return { kind: 'scripted', name, label: name, hash, owner: name };
    },
  };
  const recorder = { ofFile: (file) => ({ file }) };
  const server = { catalogue: await Catalogue.of(offer), recordings: new Shelf(), recorder, emit() {} };
  const parts = { records, submissions, server, log: pino({ enabled: false }) };
  const league = new League(parts, {
    openExecutor: async () => (outage.error ? Promise.reject(outage.error) : executor),
  });
  league.start();
  await league.ready;

  const close = async () => (open.delete(close), await league.close(), records.close());
  open.add(close);
  const report = (arena = HOCKEY) => league.report(`ladder-${arena}`);
  const until = (holds, arena = HOCKEY) =>
    eventually(async () => (await league.updateLadder(arena), holds(report(arena)) && report(arena)));
  return {
    ...{ league, executor, server, records, close, report, until },
    finished: (arena) => until(({ state }) => state === 'finished', arena),
    standingOf: (name) => report().standings.find(({ agent }) => agent === name),
    async submit(name, strength, arena = HOCKEY) {
      const submitted = new Date(++builds).toISOString();
      const build = {
        folder: `build-${builds}`,
        arena,
        name,
        hash: String(strength),
        bytes: 1,
        submitted,
        entry: null,
      };
      records.addBuild(build);
      records.write('INSERT OR REPLACE INTO entries VALUES (?, ?, ?)', arena, name, build.folder);
      await league.updateLadder(arena);
    },
    release() {
      executor.holds = false;
      for (const resolve of executor.held.splice(0)) resolve();
    },
  };
}

test('a new build is unrated and last, plays next whatever its name, and throws no match away', async () => {
  const { executor, submit, standingOf, report, release, finished } = await start('order');
  executor.holds = true;
  await submit('ann', 1);
  await eventually(() => executor.held.length === 2);
  for (const name of ['bob', 'zoe']) await submit(name, 2);
  expect(standingOf('zoe')).toMatchObject({ played: 0, provisional: true });

  executor.held.shift()();
  await eventually(() => executor.asked.length === 3);
  expect(executor.asked[2][0]).toBe('zoe');
  await submit('cat', 3);
  expect(
    report()
      .standings.map(({ played }) => played)
      .slice(0, 3),
  ).toEqual([1, 1, 0]);

  release();
  const { matches, scheduled, standings } = await finished();
  const size = BUILT_IN + 4;
  expect([matches, scheduled, executor.asked.length]).toEqual(Array(3).fill(2 * size * (size - 1)));
  expect(standings[0]).toMatchObject({ agent: 'cat', provisional: false, nash: { weight: 1 } });
});

test('a ladder is empty until somebody enters, and can be read at every moment after that', async () => {
  const { league, submit } = await start('empty', { holds: true });
  expect(league.ladder(MAZE)).toMatchObject({ standings: [], error: null });
  expect(() => league.ladder('chess-v1')).toThrow('no such ladder');
  const submitting = submit('ann', 1, MAZE);
  while (league.ladder(MAZE).standings.length === 0) await new Promise(setImmediate);
  await submitting;
});

test('a tournament whose failure cannot be stored leaves the server running, and carries on after a restart', async () => {
  const first = await start('full', { holds: true });
  const { id } = await first.league.enter({ arena: 'hockey', agents: ['idle', 'chaser'], games: 2 });
  first.executor.unplayable = 'idle';
  first.records.putTournament = () => {
    throw new Error('No space is left.');
  };
  first.release();
  await eventually(() => first.league.report(id).state === 'failed');
  expect(first.league.report(id).error).toMatch('The disk is full.');
  await first.close();
  const { league } = await start('full');
  await eventually(() => league.report(id).state === 'finished');
});

test('of two servers on one folder only one plays a tournament, and the other takes over when it stops', async () => {
  const first = await start('shared', { holds: true });
  const { id } = await first.league.enter({ arena: 'hockey', agents: ['idle', 'chaser'], games: 2 });
  await eventually(() => first.executor.held.length > 0);
  const second = await start('shared');
  await second.league.enter({ arena: 'hockey', agents: ['idle', 'random'], games: 2 });
  await setTimeout(200);
  expect(second.executor.asked).toEqual([]);
  await first.close();
  await eventually(() => second.league.records().every(({ state }) => state === 'finished'));
  expect(second.league.report(id).matches).toBe(2);
});

test('a tournament waits for workers that cannot be reached, and says why', async () => {
  const outage = { error: new Error('Cannot reach Redis.') };
  const { league } = await start('outage', { outage });
  const { id } = await league.enter({ arena: 'hockey', agents: ['idle', 'chaser'], games: 2 });
  await eventually(() => league.report(id).error);
  expect(league.report(id)).toMatchObject({ state: 'queued', error: 'Cannot reach Redis.' });
  outage.error = undefined;
  await eventually(() => league.report(id).state === 'finished');
  expect(league.report(id)).toMatchObject({ error: null, matches: 2 });
});

test('a tournament plays beside the ladder', async () => {
  const { league, executor, submit } = await start('beside');
  executor.holds = true;
  await submit('ann', 1);
  const { id } = await league.enter({ arena: 'hockey', agents: ['idle', 'idle'], games: 100, title: 'Cup' });
  await eventually(() => league.report(id).scheduled > 0);
  for (let turn = 0; turn < 12; turn++) (await eventually(() => executor.held.shift()))();
  const ofCup = executor.asked.slice(2).filter((sides) => sides.join() === 'idle,idle').length;
  expect([ofCup >= 3, ofCup <= 8]).toEqual([true, true]);
  expect(league.records().map(({ title, state }) => [title, state])).toEqual([
    [null, 'running'],
    ['Cup', 'running'],
  ]);
});

test('an earlier build keeps its matches, logs and ratings, and has them back when it returns', async () => {
  const { league, executor, submit, finished, records } = await start('versions');
  await submit('ann', 1);
  const first = await finished();
  const [match] = league.matchesOf(HOCKEY, 'ann', { from: 0, limit: 1 }).matches;
  await submit('ann', -1);
  expect((await finished()).standings.at(-1)).toMatchObject({ agent: 'ann', won: 0 });
  expect(league.match(match.recordingId).teams.map(({ log }) => log)).toContain('by ann');
  expect(league.matchesOf(HOCKEY, 'ann', { from: 0, limit: 5 }).total).toBe(8 * BUILT_IN);

  const played = executor.asked.length;
  await submit('ann', 1);
  expect([await finished(), executor.asked.length]).toEqual([first, played]);
  const hashes = league.history(HOCKEY, 'ann').map(({ hash }) => hash);
  expect(hashes.filter((hash, at) => hash !== hashes[at - 1])).toEqual(['1', '-1', '1']);

  const asTournament = Tournament.open(records.folderOf(first.id));
  expect(asTournament.table().headToHead).toEqual(first.headToHead);
  asTournament.close();
});

test('a restart plays only crashes again. With another time control it plays all again, and keeps its standings meanwhile', async () => {
  const first = await start('restarts');
  first.executor.crashes = 'ann';
  await first.submit('ann', 1);
  const { matches } = await first.finished();
  await first.close();

  const second = await start('restarts');
  expect((await second.finished()).standings[0]).toMatchObject({ agent: 'ann', forfeits: 0 });
  expect(second.executor.asked).toHaveLength(4 * BUILT_IN);
  await second.close();

  const third = await start('restarts', { timeControl: { step: 0.5 } });
  expect(third.report()).toMatchObject({ state: 'running', error: null, matches });
  expect(third.report().standings[0]).toMatchObject({ agent: 'ann', provisional: true });
  expect(await third.finished()).toMatchObject({ matches });
  expect(third.executor.asked).toHaveLength(matches);
});

test('a tournament carries on under its own time control', async () => {
  const first = await start('resumed', { holds: true });
  const { id } = await first.league.enter({ arena: 'hockey', agents: ['idle', 'chaser'], games: 2 });
  await eventually(() => first.executor.held.length > 0);
  await first.close();
  const { league } = await start('resumed', { timeControl: { step: 0.5 } });
  await eventually(() => !['queued', 'running'].includes(league.report(id).state));
  expect(league.report(id)).toMatchObject({ state: 'finished', matches: 2 });
});

// The release had stopped both of these ladders: one at a change of --step-limit, and the maze's from the start.
test("the release's ladders open with their ratings, matches and logs, and go on from there", async () => {
  cpSync(fromRoot('test/fixtures/server-v1-ladder'), scratch.path('released'), { recursive: true });
  const { league, executor, report, standingOf, release, finished } = await start('released', { holds: true });
  expect(report()).toMatchObject({ state: 'running', error: null, matches: 12 });
  expect(standingOf('ann')).toMatchObject({ played: 7, rating: 1655 });
  const { total, matches } = league.matchesOf(HOCKEY, 'ann', { from: 0, limit: 10 });
  const logs = matches.map(({ recordingId }) => league.match(recordingId).teams.find(({ log }) => log).log);
  expect([total, logs]).toEqual([7, Array(7).fill('hi\n')]);

  release();
  const [hockey, maze] = [await finished(), await finished(MAZE)];
  expect(executor.asked).toHaveLength(hockey.scheduled + maze.scheduled - 12);
});

test('a missing build keeps its rating and holds nobody up', async () => {
  const first = await start('missing');
  await first.submit('ann', 2);
  await first.finished();
  await first.close();

  const { submit, finished, standingOf } = await start('missing', { missing: ['ann'] });
  await submit('bob', 1);
  expect((await finished()).notEntered).toEqual([{ agent: 'ann', reason: 'Its files are missing.' }]);
  expect(['ann', 'bob'].map((name) => standingOf(name).played)).toEqual([4 * BUILT_IN, 4 * BUILT_IN]);
});

test('a match that cannot be played is reported, and the others go on', async () => {
  const { executor, submit, until } = await start('failing');
  executor.unplayable = 'idle';
  executor.capacity = 32;
  await submit('ann', 1);
  const report = await until(({ matches }) => matches === 2 * BUILT_IN * (BUILT_IN - 1));
  expect(report).toMatchObject({ state: 'running', error: 'The disk is full.' });
});

test('a game for one side is ranked by its mean score, in which a forfeit is 0', async () => {
  const { executor, submit, finished } = await start('maze');
  executor.crashes = 'cat';
  for (const [name, score] of Object.entries({ ann: 3, bob: 7, cat: 9 })) await submit(name, score, MAZE);
  const { rankedBy, standings } = await finished(MAZE);
  expect([rankedBy, ...standings.slice(0, 2).map(({ agent, rating }) => [agent, rating])]).toEqual([
    'score',
    ['bob', 7],
    ['ann', 3],
  ]);
  expect(standings.find(({ agent }) => agent === 'cat')).toMatchObject({ rating: 0, played: 100, forfeits: 100 });
});

test('a recording that has left the list is found through the index', async () => {
  const { league, server, submit, finished } = await start('shelf');
  await submit('ann', 1);
  await finished();
  for (let more = 0; more < MAX_LISTED.other; more++) server.recordings.add({ title: 'later' });
  const [{ recordingId, replay }] = league.matchesOf(HOCKEY, 'ann', { from: 0, limit: 1 }).matches;
  expect(server.recordings.get(recordingId)).toEqual({
    file: scratch.path(`shelf/tournaments/ladder-${HOCKEY}/replays/${replay}`),
  });
});

test('two servers on one data folder show one ladder', async () => {
  const [one, other] = [await start('shared'), await start('shared')];
  await Promise.all([one.submit('ann', 1), other.submit('bob', 2)]);
  const reports = [await one.finished(), await other.finished()];
  expect(reports[0].standings.slice(0, 2).map(({ agent }) => agent)).toEqual(['bob', 'ann']);
  expect(reports[1]).toEqual(reports[0]);
});
