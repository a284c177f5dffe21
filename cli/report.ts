import { join } from 'node:path';
import type { Command } from 'commander';
import type { Tournament } from '../server/tournament/tournament.js';
import { notify, report } from './output.js';

export function addReport(program: Command): void {
  program
    .command('report')
    .description("write a tournament's static site, CSV and JSON, or a training run's curves")
    .argument('<dir>', "the tournament's or the run's folder")
    .option('--out <dir>', 'where the report goes (default: DIR/report)')
    .option('--logs', "include the bots' logs and stack traces, which whoever has the report can then read")
    .action(run);
}

async function run(
  folder: string,
  { out = join(folder, 'report'), logs }: { out?: string; logs?: boolean },
): Promise<void> {
  const { isRun, writeRunReport } = await import('../training/runs/report.js');
  if (isRun(folder)) {
    const page = join(out, 'index.html');
    return report({ out, page, steps: writeRunReport(folder, out) }, () => `Open ${page}`);
  }
  const tournament = (await import('../server/tournament/tournament.js')).Tournament.open(folder);
  const page = await saveReport(tournament, out, logs).finally(() => tournament.close());
  report({ out, page, matches: tournament.table().matches }, () => `Open ${page}`);
}

/** Returns the page to open. */
export async function saveReport(tournament: Tournament, out: string, logs = false): Promise<string> {
  const { writeReport } = await import('../server/report/write-report.js');
  for (const omission of await writeReport(tournament, out, { logs })) notify(omission);
  return join(out, 'index.html');
}
