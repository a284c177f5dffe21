// What Linux can show of Windows and macOS: this process is told that it runs there, and their programs are stand-ins.
import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, symlinkSync } from 'node:fs';
import { afterEach, describe, expect, jest, test } from '@jest/globals';
import { findAgent } from '../../dist/agents/resolve.js';
import { findPython } from '../../dist/agents/sources.js';
import { hidePaths } from '../../dist/core/node/host-paths.js';
import { planMatch, playMatch } from '../../dist/index.js';
import { startupClock, stepClock } from '../../dist/server/match/time-control.js';
import { resolveEntrants } from '../../dist/server/tournament/entrants.js';
import { fromRoot, scratchFolder } from '../support/cli.js';
import { play, PYTHON, pythonTest } from '../support/matches.js';
import { SEAT } from '../sandbox/support.js';

const scratch = scratchFolder();
const { platform, env } = process;
const runOn = (value) => Object.defineProperty(process, 'platform', { value, configurable: true });
afterEach(() => {
  runOn(platform);
  process.env = env;
  jest.restoreAllMocks();
});

function program(name, script) {
  chmodSync(scratch.write(name, `#!/bin/sh\n${script}\n`), 0o755);
  return scratch.path(name);
}

describe('Python is found', () => {
  const foundIn = (folder) => {
    process.env = { PATH: scratch.path(folder) };
    return findPython();
  };
  const link = (folder, name) => {
    scratch.write(`${folder}/.keep`, '');
    const real = execFileSync(PYTHON, ['-c', 'import sys; print(sys.executable, end="")'], { encoding: 'utf8' });
    symlinkSync(real, scratch.path(`${folder}/${name}`));
    return scratch.path(`${folder}/${name}`);
  };

  pythonTest('as python, where python3 only offers to install itself', () => {
    program('stub/python3', 'exit 49');
    const python = link('stub', 'python');
    expect(foundIn('stub')).toBe(python);
  });

  test.each([
    ['linux', 'python3'],
    ['win32', 'python'],
  ])('on %s first as %s', (system, name) => {
    for (const each of ['python', 'python3', 'py']) program(`${system}/${each}`, 'exit 0');
    runOn(system);
    expect(foundIn(system)).toBe(scratch.path(`${system}/${name}`));
  });

  test('or else the error says what was tried', () => {
    program('old/python', 'exit 1');
    expect(() => foundIn('old')).toThrow(/Python 3.9 or later as python3 or python .*TOUCHLINE_PYTHON/);
  });
});

pythonTest('a Python bot may print any text, whatever the code page', async () => {
  process.env = { ...env, LC_ALL: 'C', PYTHONCOERCECLOCALE: '0', PYTHONUTF8: '0' };
  const source = 'def create_agent(seat):\n  print("\\u26bd")\n  return lambda seen: [{}, {}]\n';
  const { result } = await play([scratch.write('cheering.py', source), 'idle'], { seconds: 1 });
  expect(result.teams[0]).toMatchObject({ status: 'ok', log: '⚽\n' });
});

describe('on Windows', () => {
  test('a command keeps its backslashes', async () => {
    runOn('win32');
    const { command } = await findAgent(String.raw`cmd:sh bots\new.py "C:\My Bots\" \\host\share a^ b`, SEAT);
    expect(command.slice(1)).toEqual(['bots\\new.py', 'C:\\My Bots\\', '\\\\host\\share', 'a b']);
  });

  test('a batch file is refused, since Node cannot start one', async () => {
    runOn('win32');
    await expect(findAgent(`cmd:${program('bot.bat', '')}`, SEAT)).rejects.toThrow(/a batch file needs a shell/);
  });

  test('a glob may have backslashes', async () => {
    const bot = scratch.write('students/ann.js', '');
    runOn('win32');
    const entrants = await resolveEntrants([scratch.path('students') + '\\*'], SEAT, []);
    expect(entrants.map(({ label }) => label)).toEqual([bot]);
  });

  test("a message hides this machine's folders", () => {
    expect(hidePaths(String.raw`Cannot read C:\Users\ann\bots\net.onnx.`)).toBe('Cannot read net.onnx.');
  });
});

describe.each([
  // 12 is older than 7, and so had another parent of that number.
  ['win32', 'powershell', '4 0 900000000\r\n12 7 80000000\r\n7 3 15000000\r\n9 7 2500000\r\n5 9 2500000\r\n', 2],
  ['darwin', 'ps', '    1  12:00.00\n    7   0:01.50\n   77   0:09.00\n    7 120:00.25\n', 7201.75],
])('on %s', (system, lister, listing, seconds) => {
  test(`the CPU time of a bot and its children is read from ${lister}`, () => {
    program(`${system}/${lister}`, `printf '${listing}'`);
    const script = `Object.defineProperty(process, 'platform', { value: '${system}' });
      const { listedCpuSecondsOf } = await import('${fromRoot('dist/agents/hosts/process-list.js')}');
      console.log(JSON.stringify([7, 8].map(listedCpuSecondsOf)));`;
    const options = { env: { PATH: scratch.path(system) }, encoding: 'utf8' };
    const { stdout } = spawnSync(process.execPath, ['--input-type=module', '-e', script], options);
    expect(JSON.parse(stdout)).toEqual([seconds, null]);
  });

  test('a bot plays the same match, and one that spins forfeits', async () => {
    const spinner = scratch.write('spinner.js', 'export default () => ({ act() { for (;;); } });');
    const common = { arena: 'hockey', seed: 0, options: { seconds: 2 } };
    const spec = await planMatch({ ...common, agents: [fromRoot('templates/hockey/agent.js'), 'chaser'] });
    const spinning = await planMatch({ ...common, agents: [spinner, 'idle'], timeControl: { bank: 0.1 } });
    const { result } = await playMatch(spec);
    runOn(system);
    // Under another hash it gets a host of its own.
    const agents = spec.agents.with(0, { ...spec.agents[0], hash: system });
    expect((await playMatch({ ...spec, agents })).result.hash).toBe(result.hash);
    expect((await playMatch(spinning)).result.teams[0].status).toBe('timeout');
  });
});

describe('where CPU time is slow to read', () => {
  const CONTROL = { startup: 15, step: 0.1, bank: 10 };

  /** Answers questions that each take `wall` seconds and `cpu` of them computing, with a check every 0.1 s. */
  function answer(count, wall, cpu, clockOf = stepClock) {
    const tally = { seconds: 1000, used: 500, readings: 0 };
    jest.spyOn(performance, 'now').mockImplementation(() => 1000 * tally.seconds);
    const cpuSeconds = () => (tally.readings++, cpu === undefined ? undefined : tally.used);
    const clock = clockOf({ cpuSeconds, isCpuSlowToRead: true }, CONTROL, false);
    const checks = Math.ceil(wall / 0.1);
    try {
      for (let step = 0; step < count; step++) {
        clock.asked();
        for (let check = 0; check < checks; check++) {
          if (check > 0) clock.check();
          tally.seconds += wall / checks;
          tally.used += cpu / checks;
        }
        clock.answered();
      }
    } catch ({ message }) {
      return { message, after: tally.seconds - 1000 };
    }
    return { readings: tally.readings };
  }

  test('a bot within its step limit costs no reading', () => {
    expect(answer(1200, 0.09, 0.09)).toEqual({ readings: 0 });
  });

  test('a busy machine forfeits no bot, and costs few readings', () => {
    expect(answer(1200, 0.25, 0.09).readings).toBeLessThan(25);
    expect(answer(1, 40, 14, startupClock).readings).toBeLessThan(10);
  });

  test.each([
    ['spins', 1, 100, 100, stepClock, 10.1],
    ['is always a little over', 1200, 0.2, 0.2, stepClock, 20],
    ['is over on a busy machine', 1200, 0.4, 0.2, stepClock, 40],
    ['spins at its start', 1, 100, 100, startupClock, 15],
    ['cannot be measured', 1200, 0.2, undefined, stepClock, 20],
  ])('a bot that %s forfeits, a little later than on Linux', (_, count, wall, cpu, clockOf, due) => {
    const { message, after } = answer(count, wall, cpu, clockOf);
    expect(message).toMatch(/ran out of time.* s\)\.$/);
    expect(after).toBeGreaterThanOrEqual(due);
    expect(after).toBeLessThan(1.25 * due);
  });
});
