import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { stringify } from 'csv-stringify/sync';
import { InputError } from '../../core/errors.js';
import { CSV_OPTIONS } from '../../server/csv.js';
import { writeSite } from '../../server/report/site.js';
import type { ReportParts, TrainingSummary } from '../../server/wire.js';
import { RunLog } from './run-log.js';
import { summarise } from './summary.js';

/** The runs may still be going. `root` is the folder that they are named from, by default the deepest that holds them. */
export function summaryOfRuns(folders: readonly string[], root?: string): TrainingSummary {
  const distinct = new Set(folders.map((folder) => resolve(folder)));
  return summarise(
    [...distinct].map((folder) => new RunLog(folder).read()),
    root && resolve(root),
  );
}

/** A static page of the runs' curves and final results, and those results as CSV. */
export function writeRunReport(summary: TrainingSummary, out: string): void {
  const { name, groups, results, charts } = summary;
  if (charts.length === 0) throw new InputError(`There is nothing to report: ${name} has no metrics yet.`);
  const rows = groups.flatMap(({ label, runs }) =>
    runs.map(({ name, seed, state, stage, steps, final }) => [
      ...[label, name, seed, state, stage, steps],
      ...results.map((metric) => final[metric]),
    ]),
  );
  const csv = stringify([['setting', 'run', 'seed', 'state', 'stage', 'steps', ...results], ...rows], CSV_OPTIONS);
  writeSite(out, summary satisfies ReportParts['training'], (draft) => writeFileSync(join(draft, 'results.csv'), csv));
}
