import { spawnSync } from 'node:child_process';
import { setTimeout } from 'node:timers/promises';
import { playMatch } from '../../dist/server/match/play.js';
import { planMatch } from '../../dist/server/match/spec.js';
import { testNeeding } from './cli.js';

export const PYTHON = process.env.TOUCHLINE_PYTHON ?? 'python3';
export const hasPython = spawnSync(PYTHON, ['--version']).status === 0;
export const pythonTest = testNeeding('Python', hasPython);

/** A time control for tests that are not about time. No stall of a busy machine costs a seat its match. */
export const PATIENT = { startup: 600, bank: 600 };

/** A short hockey match in this thread. */
export async function play(agents, { seconds = 2, seed = 0, timeControl, ...playOptions } = {}) {
  return playMatch(await planMatch({ arena: 'hockey', agents, seed, options: { seconds }, timeControl }), playOptions);
}

/** Polls until the probe returns something truthy, and returns that. */
export async function eventually(probe) {
  for (let tries = 0; tries < 10_000; tries++, await setTimeout(20)) {
    const found = await probe();
    if (found) return found;
  }
  throw new Error(`This never came true: ${probe}`);
}

/** A zombie that nobody has reaped is not running. */
export const isRunning = (pid) => /^\s*[^Z\s]/.test(spawnSync('ps', ['-o', 'stat=', '-p', String(pid)]).stdout);
