import { spawn } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { readReplay, runTournament, verifyReplay } from '../../dist/index.js';
import { COMMAND, fromRoot, scratchFolder, touchline, UNOPTIMISED } from '../support/cli.js';
import { eventually, isRunning } from '../support/matches.js';

const scratch = scratchFolder();
const replaysIn = (out) =>
  existsSync(`${out}/replays`) ? readdirSync(`${out}/replays`).filter((name) => name.endsWith('.replay')) : [];

/** Also counts the matches that really had to be played. */
async function run(name, agents, more) {
  let played = 0;
  const request = { arena: 'hockey', agents, games: 4, options: { seconds: 20 }, workers: 1, ...more };
  const table = await runTournament({ ...request, out: scratch.path(name), onMatch: () => played++ });
  return { table, played };
}

test('the table adds up, whatever the workers or the order of entry', async () => {
  const { table } = await run('one', ['idle', 'chaser', 'cmd:false']);
  expect(table.standings.map(({ agent, played, forfeits }) => [agent, played, forfeits])).toEqual([
    ['chaser', 8, 0],
    ['idle', 8, 0],
    ['cmd:false', 8, 8],
  ]);
  const total = (name) => table.standings.reduce((sum, standing) => sum + standing[name], 0);
  expect([total('won'), total('goalsFor')]).toEqual([total('lost'), total('goalsAgainst')]);
  expect(table.headToHead[0][2]).toEqual({ won: 4, drawn: 0, lost: 0 });
  const shuffled = (await run('two', ['cmd:false', 'chaser', 'idle'], { workers: 2 })).table;
  expect(shuffled).toEqual({
    ...table,
    standings: table.standings.map((row) => ({ ...row, entrant: 2 - row.entrant })),
  });
});

test('resuming plays only what is new, and refuses other settings', async () => {
  expect((await run('grow', ['chaser', 'random'])).played).toBe(4);
  expect((await run('grow', ['chaser', 'random', 'idle'])).played).toBe(8);
  expect(await run('grow', ['random', 'idle'], { games: 2 })).toMatchObject({ played: 0, table: { matches: 2 } });
  await expect(run('grow', ['chaser', 'random'], { seed: 5 })).rejects.toThrow(/seed 0, not 5/);
});

test('the golden results store opens whole', async () => {
  cpSync(fromRoot('test/fixtures/results-v1'), scratch.path('golden'), { recursive: true });
  const { table, played } = await run('golden', ['chaser', 'random'], { games: 2 });
  expect(played).toBe(0);
  expect(table).toMatchObject(JSON.parse(readFileSync(scratch.path('golden/table.json'), 'utf8')));
  const replays = replaysIn(scratch.path('golden'));
  expect(replays).toHaveLength(2);
  for (const name of replays)
    expect((await verifyReplay(await readReplay(scratch.path(`golden/replays/${name}`)))).ok).toBe(true);
});

let undisturbed;
test.each(['SIGINT', 'SIGKILL'])('%s loses no finished match and leaves no bot running', async (signal) => {
  const [out, pids, spin] = [signal, 'pids', 'spin'].map(scratch.path);
  rmSync(pids, { force: true });
  scratch.write('spin', '');
  // While that file is there, the bot counts its matches in it, and spins from about its seventh on.
  const bot = scratch.write(
    'spinner.js',
    `import { appendFileSync, existsSync, statSync } from 'node:fs';
     const spin = ${JSON.stringify(spin)};
     const spins = existsSync(spin) && statSync(spin).size >= 6;
     if (existsSync(spin)) appendFileSync(spin, '.');
     export default () => ({ act(seen) {
       if (spins) for (appendFileSync(${JSON.stringify(pids)}, process.pid + ' '); ; );
       return seen.map(() => ({ acceleration: 1 }));
     } });`,
  );
  const args = (folder) => [
    'tournament',
    'hockey',
    bot,
    'chaser',
    '--games',
    '40',
    '--set',
    'seconds=10',
    '--bank',
    '600',
    '--out',
    folder,
    '--json',
  ];
  const child = spawn(process.execPath, [UNOPTIMISED, COMMAND, ...args(out)]);
  const closed = new Promise((resolve) => child.on('close', resolve));
  await eventually(() => replaysIn(out).length >= 3);
  await eventually(() => existsSync(pids));
  child.kill(signal);
  expect(await closed).toBe(signal === 'SIGINT' ? 130 : null);
  await eventually(() => !readFileSync(pids, 'utf8').trim().split(' ').some(isRunning));

  rmSync(spin);
  const resumed = await touchline(args(out));
  expect(Number(/Resuming: (\d+) of 40/.exec(resumed.stderr)[1])).toBeGreaterThanOrEqual(2);
  undisturbed ??= await touchline(args(scratch.path('undisturbed')));
  expect(resumed.json.standings).toEqual(undisturbed.json.standings);
});

test('two runs on one folder end with one table, and a Swiss resumes in mid-course', async () => {
  const agents = ['tactician', 'chaser', 'random', 'idle'];
  const args = [
    'tournament',
    'hockey',
    ...agents,
    '--format',
    'swiss',
    '--games',
    4,
    '--set',
    'seconds=20',
    '--workers',
    1,
    '--json',
  ];
  const both = await Promise.all([0, 1].map(() => touchline([...args, '--out', scratch.path('shared')])));

  const stop = new AbortController();
  let played = 0;
  const request = {
    arena: 'hockey',
    agents,
    format: 'swiss',
    games: 4,
    options: { seconds: 20 },
    workers: 1,
    out: scratch.path('halted'),
  };
  expect(
    (await runTournament({ ...request, signal: stop.signal, onMatch: () => ++played === 11 && stop.abort() })).matches,
  ).toBe(11);
  const { standings } = await runTournament(request);
  expect(both.map(({ json }) => json.standings)).toEqual([standings, standings]);
});
