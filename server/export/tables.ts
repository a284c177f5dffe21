import { extname, join } from 'node:path';
import { InputError, unknownName } from '../../core/errors.js';
import { makeFolder } from '../../core/node/make-folder.js';
import { trackedSteps, type Sampling } from '../match/tracking.js';
import { Draft } from './draft.js';
import { orders } from './orders.js';
import { requireRange, type Watcher } from './range.js';
import { isFolder, type Source } from './sources.js';
import { stepLines, stepRows } from './steps.js';
import { events, matches, players, positions } from './summaries.js';
import type { Table } from './table.js';
import { TableWriter } from './table-writer.js';

export interface TablesRequest extends Sampling, Watcher {
  /** For a file, by default `steps`. For a folder, all the others. */
  readonly tables?: readonly string[];
  /** Columns, or what they begin with, such as `ball` for `ball.x`. By default all. */
  readonly fields?: readonly string[];
}

const SMALL_TABLES: Record<string, Table> = { orders, events, positions, players, matches };
const TABLE_NAMES = ['steps', ...Object.keys(SMALL_TABLES)];
/** How every table begins, by which an earlier export is known. */
const START = {
  csv: /^(step,seconds,player,team,agent|match,(step,seconds,(type,)?)?(player,)?team,agent)/,
  jsonl: /^{"(arena":|match":\d+,"(step|player|team)":)/,
};

interface Target {
  readonly file: string;
  readonly table: Table;
  readonly isCsv: boolean;
}

/** `out` is a .csv or .jsonl file, or a folder for several tables. Returns the files, and the steps that were simulated. */
export async function exportTables(
  source: Source,
  out: string,
  request: TablesRequest = {},
): Promise<{ files: string[]; steps: number }> {
  const { fields: chosen, signal, onProgress } = request;
  const targets = targetsOf(out, request.tables, source.isTournament);
  const { fields, steps, seconds } = await survey(source, targets);
  requireRange(request, seconds);
  const empty = request.tables && targets.find((_, index) => fields[index].size === 0)?.table.whyEmpty;
  if (empty) throw new InputError(empty);
  const choosers = choosersOf(fields, chosen);

  const writers: TableWriter[] = [];
  try {
    if (namesFolder(out)) makeFolder(out);
    for (const [index, { file, table, isCsv }] of targets.entries()) {
      const draft = await Draft.open(file, 'an export', isCsv ? START.csv : START.jsonl);
      writers.push(new TableWriter(table, draft, isCsv, fields[index], choosers[index]));
    }
    let done = 0;
    for (const open of source.matches) {
      const match = await open();
      const makers = writers.map(({ table, isChosen }) => table.rowsOf(match, isChosen));
      for await (const step of trackedSteps(match.playback, request)) {
        signal?.throwIfAborted();
        for (const [index, writer] of writers.entries()) await writer.add(makers[index](step));
        if (step.recorder.steps > 0) onProgress?.('steps', ++done, steps);
      }
    }
    for (const writer of writers) await writer.flush();
    for (const { draft } of writers) await draft.finish();
  } finally {
    for (const { draft } of writers) await draft.discard();
  }
  return { files: targets.map(({ file }) => file), steps };
}

const namesFolder = (out: string): boolean => /[/\\]$/.test(out) || isFolder(out);

function targetsOf(out: string, names: readonly string[] | undefined, isTournament: boolean): Target[] {
  const stranger = names?.find((name) => !TABLE_NAMES.includes(name));
  if (stranger !== undefined) throw unknownName('table', stranger, TABLE_NAMES);
  const targetOf = (name: string, file: string, isCsv: boolean): Target => {
    const table = SMALL_TABLES[name] ?? (isCsv ? stepRows : stepLines)(isTournament);
    return { file, table, isCsv };
  };
  if (namesFolder(out)) {
    return [...new Set(names ?? Object.keys(SMALL_TABLES))].map((name) =>
      targetOf(name, join(out, `${name}.csv`), true),
    );
  }
  const format = extname(out).toLowerCase();
  if (!['.csv', '.jsonl', '.ndjson'].includes(format)) {
    throw new InputError(`${out} must end in .jsonl or .csv, in / for a folder of tables, or in .mp4, .gif or .png.`);
  }
  if (names && names.length > 1)
    throw new InputError('A file holds one table. For several, give a folder, such as tables/.');
  return [targetOf(names?.[0] ?? 'steps', out, format === '.csv')];
}

/** Reads every replay before any is simulated, since a header needs the columns of them all. */
async function survey(
  source: Source,
  targets: readonly Target[],
): Promise<{ fields: Set<string>[]; steps: number; seconds: number }> {
  const found = { fields: targets.map(() => new Set<string>()), steps: 0, seconds: 0 };
  for (const open of source.matches) {
    const match = await open();
    targets.forEach(({ table }, index) => table.fieldsOf(match).forEach((field) => found.fields[index].add(field)));
    found.steps += match.playback.replay.steps;
    found.seconds = Math.max(found.seconds, match.playback.replay.result.seconds);
  }
  return found;
}

const covers = (choice: string, field: string): boolean => field === choice || field.startsWith(`${choice}.`);

/** Says of each table which fields it keeps. Among several, one that has none of the chosen fields keeps all of its own. */
function choosersOf(fields: readonly Set<string>[], chosen: readonly string[] = []): ((field: string) => boolean)[] {
  const all = fields.flatMap((own) => [...own]);
  const stranger = chosen.find((choice) => !all.some((field) => covers(choice, field)));
  if (stranger !== undefined)
    throw unknownName('field', stranger, [...new Set(all.map((field) => field.split('.')[0]))]);
  const isChosen = (field: string): boolean => chosen.some((choice) => covers(choice, field));
  return fields.map((own) => ([...own].some(isChosen) ? isChosen : () => true));
}
