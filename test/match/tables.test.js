import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { beforeAll, expect, test } from '@jest/globals';
import { parse } from 'csv-parse/sync';
import { matchTime } from '../../dist/cli/flags.js';
import { decodeReplay, planMatch, playMatch, runTournament } from '../../dist/index.js';
import { openSource } from '../../dist/server/export/sources.js';
import { exportTables } from '../../dist/server/export/tables.js';
import { openPlayback } from '../../dist/server/match/playback.js';
import { encodeReplay } from '../../dist/server/match/replay.js';
import { Tracker } from '../../dist/server/match/tracker.js';
import { trackingOf } from '../../dist/server/match/tracking.js';
import { scratchFolder, touchline } from '../support/cli.js';

const NAME = '=1+1,"two"\nlines';
const scratch = scratchFolder();
const play = async (arena, agents, options) => playMatch(await planMatch({ arena, agents, options, seed: 1 }));
const rowsIn = (name) => parse(readFileSync(scratch.path(name)), { columns: true, cast: true });
const linesIn = (name) => readFileSync(scratch.path(name), 'utf8').trim().split('\n').map(JSON.parse);
const sum = (rows, column) => rows.reduce((total, row) => total + row[column], 0);
let result, source;

beforeAll(async () => {
  const replay = decodeReplay((await play('hockey', ['tactician', 'idle'], { goals: 2 })).replay);
  result = replay.result;
  result.teams[0].agent = NAME;
  source = await openSource(scratch.write('one.replay', encodeReplay(replay)));
  await exportTables(source, scratch.path('one/'), { rate: 2 });
});

test('events have the places where they happened, and a goal is not placed at the next face-off', () => {
  const events = rowsIn('one/events.csv');
  const goals = events.filter(({ type }) => type === 'goal');
  expect(goals.map(({ team }) => team)).toEqual([0, 0]);
  for (const goal of goals) expect(goal['focus.z']).toBeGreaterThan(55);
  const touches = events.filter(({ type, team }) => type === 'touch' && team === 0);
  expect(touches).toHaveLength(result.teams[0].stats.touches);
  for (const touch of touches)
    expect(Math.hypot(touch.x - touch['focus.x'], touch.z - touch['focus.z'])).toBeLessThan(6);
});

test("the players' counts add up to their side's stats, and names stay text in every table", () => {
  const [home, away] = rowsIn('one/matches.csv');
  expect([home.score, home.result, away.result]).toEqual([2, 'won', 'lost']);
  const players = rowsIn('one/players.csv').filter(({ team }) => team === 0);
  expect(['touch', 'shot', 'goal'].map((type) => sum(players, `events.${type}`))).toEqual([
    home['stats.touches'],
    home['stats.shots'],
    home.score,
  ]);
  for (const table of ['events', 'positions', 'players', 'matches']) {
    expect(rowsIn(`one/${table}.csv`).find(({ team }) => team === 0).agent).toBe(`'${NAME}`);
  }
});

test('being put back after a goal is no distance, and an own goal is no goal', () => {
  expect(sum(rowsIn('one/players.csv').slice(2), 'distance')).toBeLessThan(20);
  const scene = { bodies: [{ player: 0 }, { player: 1 }, {}], camera: { focus: 2, distance: 10 } };
  const tracker = new Tracker(scene, [1, 1], 0.03);
  const poses = (...xs) => Float32Array.from(xs.flatMap((x) => [x, 0, 0, 0, 0, 0, 1]));
  tracker.add(0, poses(0, 0, 9), []);
  tracker.add(1, poses(0.25, 0.5, 9), []);
  tracker.add(2, poses(0, 0, 0), [{ type: 'goal', team: 0, player: 1 }]);
  expect(tracker.players.map(({ distance, events }) => [distance, ...events])).toEqual([[0.25], [0.5, ['ownGoal', 1]]]);
});

test("footballers' distances are those that the game itself counts", async () => {
  const replay = decodeReplay((await play('football', ['playbook', 'idle'], { seconds: 2 })).replay);
  const { players, positions } = await trackingOf(await openPlayback(replay), { rate: 4 });
  expect(sum(players.slice(0, 2), 'distance')).toBeCloseTo(replay.result.teams[0].stats.distance, 0.9);
  // A step is a thirtieth of a second, which does not divide a quarter.
  expect(positions.slice(0, 5).map(({ seconds }) => seconds)).toEqual([0, 0.266667, 0.5, 0.766667, 1]);
});

test("a bot's own orders go by their names, and each player of a shared side by its own bot", async () => {
  const bot = scratch.write(
    'coach.js',
    `export const level = 'drill';
    let step = 0;
    export default () => ({ act: (seen) => seen.map(() => ({ drill: step < 15 ? 'follow' : 'kick', target: [1.5, step++ / 4] })) });`,
  );
  const { replay } = await play('football', [`idle+${bot}`, 'idle'], { seconds: 1 });
  await exportTables(await openSource(scratch.write('orders.replay', replay)), scratch.path('mixed/'), { rate: 2 });
  expect(rowsIn('mixed/orders.csv')).toMatchObject([
    {
      step: 0,
      player: 1,
      agent: bot,
      level: 'drill',
      'order.drill': 'follow',
      'order.target.x': 1.5,
      'order.target.z': 0,
    },
    { step: 15, player: 1, 'order.drill': 'kick', 'order.target.z': 3.75 },
  ]);
  expect(rowsIn('mixed/players.csv').map(({ agent }) => agent)).toEqual(['idle', bot, 'idle', 'idle']);
});

test('a maze has its food eaten where the player arrives', async () => {
  const replay = decodeReplay((await play('maze', ['random'])).replay);
  const { events, positions } = await trackingOf(await openPlayback(replay));
  const { step, place } = events.find(({ type }) => type === 'food');
  expect(place).toEqual(positions[step].players[0]);
  expect(place).not.toEqual(positions[step - 1].players[0]);
});

test('fields, a range and a rate choose among the same numbers, in both formats', async () => {
  await exportTables(source, scratch.path('all.csv'), { to: 3 });
  const request = { fields: ['puck', 'action.steer'], from: 1, to: 2, rate: 2 };
  await exportTables(source, scratch.path('some.csv'), request);
  await exportTables(source, scratch.path('some.jsonl'), request);
  const some = rowsIn('some.csv');
  expect(Object.keys(some[0]).join()).toBe('step,seconds,player,team,agent,puck.x,puck.z,action.steer');
  expect(rowsIn('all.csv').filter(({ step }) => [10, 15, 20].includes(step))).toMatchObject(some);
  const [, ...steps] = linesIn('some.jsonl');
  expect(steps.map(({ seconds }) => seconds)).toEqual([1, 1.5, 2]);
  expect(Object.keys(steps[0])).toEqual(['step', 'seconds', 'observations', 'actions']);
  expect([steps[0].observations[0], steps[0].actions[0]]).toEqual([
    { puck: [some[0]['puck.x'], some[0]['puck.z']] },
    { steer: some[0]['action.steer'] },
  ]);
});

test('a rate loses none of the events in the lines of steps', async () => {
  await exportTables(source, scratch.path('sparse.jsonl'), { fields: ['events'], rate: 0.3 });
  const kept = linesIn('sparse.jsonl').flatMap(({ events = [] }) => events);
  expect(kept.map(({ type }) => type)).toEqual(rowsIn('one/events.csv').map(({ type }) => type));
});

test.each(['events', 'positions', 'players', 'matches'])(
  '%s as JSON lines, which replace earlier ones',
  async (table) => {
    for (let time = 0; time < 2; time++)
      await exportTables(source, scratch.path('table.jsonl'), { tables: [table], rate: 2 });
    const [lines, rows] = [linesIn('table.jsonl'), rowsIn(`one/${table}.csv`)];
    expect(lines.map(Object.keys)).toEqual(rows.map(Object.keys));
    expect(lines.find(({ team }) => team === 0).agent).toBe(NAME);
  },
);

test('a whole tournament is one table of each kind, which a second export replaces', async () => {
  const options = { seconds: 3 };
  await runTournament({
    arena: 'hockey',
    agents: ['chaser', 'idle'],
    games: 2,
    options,
    out: scratch.path('cup'),
    workers: 1,
  });
  const cup = await openSource(scratch.path('cup'));
  for (let time = 0; time < 2; time++) await exportTables(cup, scratch.path('cup/tables/'));
  const sides = rowsIn('cup/tables/matches.csv');
  expect(sides.map(({ match, agent }) => `${match} ${agent}`)).toEqual(['1 chaser', '1 idle', '2 idle', '2 chaser']);
  expect(existsSync(scratch.path(`cup/replays/${sides[2].replay}`))).toBe(true);

  const flags = ['--fields', 'position, puck', '--rate', 1, '--json'];
  const { json } = await touchline(['replay', 'export', scratch.path('cup'), scratch.path('cup.csv'), ...flags]);
  expect(json).toMatchObject({ ok: true, matches: 2, steps: 60 });
  const steps = rowsIn('cup.csv').filter(({ player }) => player === 0);
  expect(steps.map(({ match, seconds }) => `${match}@${seconds}`).join(' ')).toBe('1@0 1@1 1@2 1@3 2@0 2@1 2@2 2@3');
});

test.each([
  ['bad.csv', { fields: ['puk'] }, /Unknown field "puk". Did you mean "puck"/],
  ['bad.csv', { tables: ['event'] }, /Did you mean "events"/],
  ['bad.csv', { tables: ['events', 'players'] }, /give a folder/],
  ['bad.csv', { tables: ['orders'] }, /No bot here left orders/],
  ['bad.csv', { from: 900 }, /lasts only/],
  ['bad.csv', { from: 2, to: 1 }, /before it begins/],
  ['bad.csv', { signal: AbortSignal.abort(new Error('Stopped')) }, /Stopped/],
  ['bad.xlsx', {}, /must end in/],
])('%s with %j is refused, and leaves no file', async (name, request, message) => {
  await expect(exportTables(source, scratch.path(name), request)).rejects.toThrow(message);
  expect(readdirSync(scratch.path()).filter((entry) => entry.startsWith('bad'))).toEqual([]);
});

test("a time is seconds, or as the spectator's clock shows it", () => {
  expect(['75.5', ' 1:15', '0:05.5', '.5'].map(matchTime)).toEqual([75.5, 75, 5.5, 0.5]);
  for (const text of ['', '1:5', '1:75', '-1', '1,5', '1e3']) expect(() => matchTime(text)).toThrow(/Give seconds/);
});
