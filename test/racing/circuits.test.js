import { rmSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { readCircuit } from '../../dist/arenas/racing/rules/circuit/file.js';
import { generatePlan } from '../../dist/arenas/racing/rules/circuit/generate.js';
import { faultIn, MAX_WAYPOINTS } from '../../dist/arenas/racing/rules/circuit/plan.js';
import { evaluate, MatchServer, planMatch } from '../../dist/index.js';
import { readReplay, verifyReplay } from '../../dist/server/match/playback.js';
import { ServerClient } from '../../dist/server/rooms/client.js';
import { challenge } from '../../dist/server/rooms/connect.js';
import { fromRoot, scratchFolder, touchline } from '../support/cli.js';
import { csvOf, oval } from './support.js';

const scratch = scratchFolder();
const plan = oval({ straight: 200, radius: 30 });
const clean = csvOf(plan);
const [header, ...rows] = clean.trim().split('\n');
const read = (text) => readCircuit(Buffer.from(text));

test.each([
  ['as it is', clean],
  ['with a byte order mark and CRLF', `\ufeff${clean.replaceAll('\n', '\r\n')}`],
  ['with semicolons and decimal commas', clean.replaceAll(',', ';').replaceAll('.', ',')],
  ['with quoted decimal commas', clean.replace(/-?\d+\.\d+/g, (number) => `"${number.replace('.', ',')}"`)],
  ['as UTF-16 with tabs', Buffer.from(`\ufeff${clean.replaceAll(',', '\t')}`, 'utf16le')],
  ['with a title, and empty rows and columns', `My circuit,,,,\n,,,,\n${clean.replaceAll('\n', ',,\n')},,,,\n`],
  ['with no header', rows.join('\n')],
  ['with its first row again at the end', clean + rows[0]],
  [
    'with its columns in another order',
    ['Left,Right,Y (m),X (m)', ...rows.map((row) => row.split(',').reverse())].join('\n'),
  ],
])('a circuit reads the same %s', (_, text) => {
  expect(read(text)).toEqual(plan);
});

test('a fifth column is the height', () => {
  const hilly = oval({ straight: 200, height: (x) => x / 20 });
  expect(read([`${header},z_m`, ...hilly].join('\n'))).toEqual(hilly);
});

test.each([
  [rows.slice(0, 90), /the circuit is open: row 91, its last, is [\d.]+ m from row 2, its first/],
  [rows.with(9, '45,-30,0,0'), 'row 11 has no width to the right'],
  [rows.with(9, '45,-30,7,'), 'row 11 has nothing for w_tr_left_m'],
  [rows.with(9, '45,-30,1,1'), 'row 11 is 2 m wide'],
  [rows.with(9, '45,south,7,7'), 'row 11 has "south" for y_m'],
  [rows.with(9, '#N/A,-30,7,7'), 'row 11 has "#N/A" for x_m'],
  [rows.with(9, rows[10]).with(10, rows[9]), 'row 11 turns back'],
  [plan.map(([x, y]) => [x / 1000, y / 1000, 7, 7].join()), 'Give x and y in metres'],
  [Array(20_100).fill(rows[0]), 'more than 20000 rows'],
  [[], 'no rows of numbers'],
])('a faulty circuit is refused, with the row (%#)', (faulty, message) => {
  expect(() => read([header, ...faulty].join('\n'))).toThrow(message);
});

test('a racing line is not a circuit, since it has no widths', () => {
  expect(() => read(['# x_m,y_m', ...plan.map(([x, y]) => `${x},${y}`)].join('\n'))).toThrow(
    'row 1 has no column w_tr_right_m',
  );
});

test('generated circuits are sound, and differ', () => {
  const plans = Array.from({ length: 20 }, (_, number) => generatePlan(number));
  expect(plans.map((generated) => faultIn(generated)).filter(Boolean)).toEqual([]);
  expect(new Set(plans.map(({ length }) => length)).size).toBeGreaterThan(17);
});

test('the golden replay verifies, so racing-v1 has not changed', async () => {
  expect(await verifyReplay(await readReplay(fromRoot('test/fixtures/racing-v1.replay')))).toEqual({
    ok: true,
    hash: '9a5a2189a2bef65b',
  });
});

describe('a circuit from a file', () => {
  const track = scratch.write('oval.csv', clean);

  test('travels in the replay, which verifies once the file is gone', async () => {
    const [file, replay] = [scratch.write('gone.csv', clean), scratch.path('solo.replay')];
    const settings = ['--set', `track=${file}`, '--set', 'players=1', '--replay', replay, '--json'];
    const { json } = await touchline(['match', 'racing', 'pursuit', ...settings]);
    rmSync(file);
    expect(json).toMatchObject({ score: [10], teams: [{ stats: { laps: 3 } }] });
    expect(await verifyReplay(await readReplay(replay))).toEqual({ ok: true, hash: json.hash });
  });

  test('is known by its content, so a tournament resumes with a copy and refuses another', async () => {
    const run = (file) =>
      touchline([
        'tournament',
        'racing',
        'pursuit',
        'idle',
        '--games',
        2,
        '--workers',
        1,
        '--set',
        'laps=1',
        '--set',
        `track=${file}`,
        '--out',
        scratch.path('cup'),
        '--json',
      ]);
    const first = await run(track);
    expect(first.json.standings[0]).toMatchObject({ agent: 'pursuit', won: 2, goalsFor: 36 });
    expect((await run(scratch.write('copy.csv', clean.replaceAll(',', ';')))).json.standings).toEqual(
      first.json.standings,
    );
    const other = await run(scratch.write('other.csv', csvOf(oval({ straight: 300 }))));
    expect([other.code, other.stderr.length < 1000]).toEqual([2, true]);
  });

  test('is sent by a client, even with the most points, and never read by a server', async () => {
    const angles = Array.from({ length: MAX_WAYPOINTS }, (_, index) => (2 * Math.PI * index) / MAX_WAYPOINTS);
    const ring = angles.map((angle) => [100 * Math.cos(angle), 100 * Math.sin(angle), 20 / 3, 20 / 3]);
    const track = scratch.write('ring.csv', csvOf(ring));
    const server = await MatchServer.start({ port: 0, workers: 1 });
    try {
      const client = new ServerClient(server.url);
      const match = { arena: 'racing', options: { track, laps: 1, players: 1 } };
      const { result } = await challenge(client, { ...match, agent: 'pursuit', against: 'pursuit' });
      expect(result.teams.map(({ stats }) => stats.laps)).toEqual([1, 1]);
      await expect(client.open({ ...match, agents: ['idle', 'idle'] })).rejects.toThrow('Bad racing-v1 option track=');
      const oversize = { ...match, agents: ['idle', 'idle'], options: { track: ' '.repeat(4 * 1024 * 1024) } };
      await expect(client.open(oversize)).rejects.toThrow('at most 4194304 bytes');
    } finally {
      await server.close();
    }
  });

  test('serves a task', async () => {
    const { metrics } = await evaluate({
      task: 'racing/time-trial',
      agent: 'pursuit',
      options: { track },
      episodes: 1,
    });
    expect(metrics).toMatchObject({ laps: 3, cleanLaps: 1 });
    expect(metrics.lapTime).toBeLessThan(metrics.seconds / 3);
  });

  test.each([
    [{ track: 'harbor' }, 'Cannot use harbor as the track: there is no such file. Expected harbour, highlands'],
    [
      { track: scratch.write('open.csv', rows.slice(0, 90).join('\n')) },
      /open\.csv as the track: the circuit is open: row 90/,
    ],
    [{ players: 5 }, 'A race has at most 8 cars'],
  ])('%j is refused', async (options, message) => {
    await expect(planMatch({ arena: 'racing', agents: ['idle', 'idle'], options })).rejects.toThrow(message);
  });
});
