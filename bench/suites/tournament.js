// A round robin of 101 built-in bots, which is 10,100 whole matches, and its report.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import which from 'which';
import { MatchPool } from '../../dist/server/match/pool.js';
import { writeReport } from '../../dist/server/report/write-report.js';
import { planTournament } from '../../dist/server/tournament/plan.js';
import { Tournament } from '../../dist/server/tournament/tournament.js';

const ENTRANTS = 101;
const BOTS = ['tactician', 'chaser', 'random', 'idle'];

async function seconds(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

async function openingOf(folder) {
  const name = 'its report opens, from disk';
  const executablePath = which.sync('chromium', { nothrow: true });
  if (!executablePath) return { name, skipped: 'no chromium on the path' };
  const browser = await chromium.launch({ executablePath });
  const page = await browser.newPage();
  const value = await seconds(async () => {
    await page.goto(pathToFileURL(join(folder, 'index.html')).href);
    await page.getByText('Head to head').waitFor();
    await page.evaluate('new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)))');
  }).finally(() => browser.close());
  return { name, value, unit: 's' };
}

export default async function* largeTournament() {
  const out = mkdtempSync(join(tmpdir(), 'touchline-bench-'));
  const pool = new MatchPool();
  let inMatches = 0;
  const play = (spec) => pool.play(spec).then((played) => ((inMatches += played.milliseconds / 1000), played));
  let tournament;
  try {
    const whole = await seconds(async () => {
      const agents = Array.from({ length: ENTRANTS }, (_, entrant) => BOTS[entrant % BOTS.length]);
      tournament = Tournament.create(await planTournament({ arena: 'hockey', agents, games: 2 }), out);
      await tournament.run({ capacity: pool.capacity, play });
    });
    yield {
      name: `${tournament.scheduled} matches on ${pool.capacity} workers`,
      value: tournament.scheduled / whole,
      unit: 'matches/s',
    };
    yield {
      name: "the workers' time outside matches",
      value: 100 * (1 - inMatches / (whole * pool.capacity)),
      unit: '%',
    };
    yield {
      name: 'writing its report',
      value: await seconds(() => writeReport(tournament, join(out, 'report'))),
      unit: 's',
    };
    yield await openingOf(join(out, 'report'));
  } finally {
    await pool.close();
    rmSync(out, { recursive: true });
  }
}
