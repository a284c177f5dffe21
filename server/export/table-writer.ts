import { stringify } from 'csv-stringify/sync';
import { CSV_OPTIONS } from '../csv.js';
import type { Draft } from './draft.js';
import type { Row, Table } from './table.js';

const ROWS_IN_A_WRITE = 256;

/** Writes a table's rows as CSV or as JSON lines. */
export class TableWriter {
  private readonly waiting: Row[] = [];
  private columns: string[];
  private hasBegun = false;

  /** `fields` are those of all the matches. */
  constructor(
    readonly table: Table,
    readonly draft: Draft,
    private readonly isCsv: boolean,
    fields: Iterable<string>,
    readonly isChosen: (field: string) => boolean,
  ) {
    this.columns = [...table.keys, ...[...fields].filter(isChosen)];
  }

  add(rows: readonly Row[]): Promise<void> | undefined {
    this.waiting.push(...rows);
    return this.waiting.length < ROWS_IN_A_WRITE || this.table.counts ? undefined : this.flush();
  }

  async flush(): Promise<void> {
    const { table, isCsv } = this;
    const rows = this.waiting.splice(0);
    if (table.counts) {
      const found = [...new Set(rows.flatMap(Object.keys))].filter((name) => !table.keys.includes(name));
      this.columns = [...table.keys, ...found.filter(this.isChosen).sort()];
    }
    const { columns } = this;
    const blanks = columns.map((name) => (table.counts && name.startsWith(table.counts) ? 0 : null));
    const cellsOf = (row: Row): unknown[] =>
      columns.map((name, at) => (Number.isNaN(row[name]) ? null : (row[name] ?? blanks[at])));
    const lineOf = (row: Row): string =>
      `${JSON.stringify(table.isNested ? row : Object.fromEntries(cellsOf(row).map((cell, at) => [columns[at], cell])))}\n`;
    const header = this.hasBegun ? [] : [columns];
    this.hasBegun = true;
    await this.draft.write(
      isCsv ? stringify([...header, ...rows.map(cellsOf)], CSV_OPTIONS) : rows.map(lineOf).join(''),
    );
  }
}
