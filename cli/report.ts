import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { InputError } from '../core/errors.js';
import type { Tournament } from '../server/tournament/tournament.js';
import { describeRuns } from './describe-runs.js';
import { newRunFolder } from './flags.js';
import { notify, report } from './output.js';

export function addReport(program: Command): void {
  program
    .command('report')
    .description("write a tournament's static site, CSV and JSON, or the curves and results of training runs")
    .argument('<dirs...>', "a tournament's folder, or runs or folders of runs")
    .option('--out <dir>', 'where the report goes (default: DIR/report, or for several a new folder in runs/)')
    .option('--logs', "include the bots' logs and stack traces, which whoever has the report can then read")
    .action(run);
}

async function run(folders: string[], flags: { out?: string; logs?: boolean }): Promise<void> {
  const isAlone = folders.length === 1;
  const { out = isAlone ? join(folders[0], 'report') : newRunFolder('report'), logs } = flags;
  const { holdsTournament } = await import('../server/tournament/store.js');
  if (!isAlone || !holdsTournament(folders[0])) return reportRuns(folders, out);
  const tournament = (await import('../server/tournament/tournament.js')).Tournament.open(folders[0]);
  const page = await saveReport(tournament, out, logs).finally(() => tournament.close());
  report({ out, page, matches: tournament.table().matches }, () => `Open ${page}`);
}

async function reportRuns(folders: readonly string[], out: string): Promise<void> {
  const { runsIn } = await import('../training/reports/run-log.js');
  const { summaryOfRuns, writeRunReport } = await import('../training/reports/report.js');
  const runs = folders.flatMap((folder) => runsIn(folder));
  // A shell's * brings in whatever lies beside the runs, such as an earlier report.
  for (const folder of folders.filter((each) => runsIn(each).length === 0)) {
    if (runs.length === 0 || !existsSync(folder))
      throw new InputError(`${folder} holds no tournament and no training run.`);
    notify(`Left out: ${folder} holds no training run.`);
  }
  const summary = summaryOfRuns(runs, folders.length === 1 ? folders[0] : undefined);
  writeRunReport(summary, out);
  const { steps, results, groups } = summary;
  const page = join(out, 'index.html');
  report({ out, page, steps, results, groups }, () => describeRuns(summary, page));
}

/** Returns the page to open. */
export async function saveReport(tournament: Tournament, out: string, logs = false): Promise<string> {
  const { writeReport } = await import('../server/report/write-report.js');
  for (const omission of await writeReport(tournament, out, { logs })) notify(omission);
  return join(out, 'index.html');
}
