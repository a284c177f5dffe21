import { parse, type Info } from 'csv-parse/sync';
import { InputError, messageOf } from './errors.js';

export interface TableColumn {
  readonly name: string;
  /** Matches its heading, in lower case and with a space for each run of other characters than letters. */
  readonly heading: RegExp;
  /** Makes the column optional. */
  readonly byDefault?: number;
}

export interface NumberRow {
  /** From 1, as a spreadsheet or an editor counts. */
  readonly row: number;
  /** One for each column. */
  readonly values: number[];
}

interface TextRow {
  readonly row: number;
  readonly cells: string[];
}

/** The comma comes last, since beside any of the others it is a decimal mark. */
const DELIMITERS = ['\t', ';', '|', ','];
/** Titles and headings must end within this many rows. */
const PREAMBLE_ROWS = 50;
const NUMBER = /^[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?$/i;

const isNumber = (cell: string): boolean => NUMBER.test(cell);
const isData = ({ cells }: TextRow): boolean => cells.filter(isNumber).length >= 2;

/** Reads columns of numbers from a CSV file: by their headings, or in order where there are none. */
export function readNumberTable(bytes: Uint8Array, columns: readonly TableColumn[], maxRows: number): NumberRow[] {
  const delimiter = DELIMITERS.find((candidate) => rowsOf(bytes, candidate, PREAMBLE_ROWS).some(isData));
  const names = columns.map(({ name }) => name).join(', ');
  if (delimiter === undefined) throw new InputError(`it has no rows of numbers. Its columns should be ${names}`);
  const rows = rowsOf(bytes, delimiter, maxRows + PREAMBLE_ROWS);
  const first = rows.findIndex(isData);
  if (rows.length - first > maxRows) throw new InputError(`it has more than ${maxRows} rows`);

  const header = rows.slice(0, first).findLast((row) => placesIn(row, columns).filter((at) => at >= 0).length >= 2);
  const places = header ? placesIn(header, columns) : placesWithoutHeader(rows[first], columns);
  const missing = columns.find(({ byDefault }, index) => places[index] < 0 && byDefault === undefined);
  if (missing) throw new InputError(`row ${(header ?? rows[first]).row} has no column ${missing.name}. Give ${names}`);

  // A spreadsheet's #N/A begins like a comment, but has numbers beside it.
  const isComment = (row: TextRow): boolean => row.cells[0].startsWith('#') && !isData(row);
  const data = rows.slice(first).filter((row) => !isComment(row) && `${row.cells}` !== `${header?.cells}`);
  return data.map(({ row, cells }) => ({
    row,
    values: columns.map(({ name, byDefault }, index) => {
      if (places[index] < 0) return byDefault!;
      const cell = cells[places[index]] ?? '';
      const value = isNumber(cell) ? Number(cell.replace(',', '.')) : NaN;
      if (Number.isFinite(value)) return value;
      throw new InputError(
        `row ${row} has ${cell === '' ? 'nothing' : `"${cell.slice(0, 40)}"`} for ${name}, not a number`,
      );
    }),
  }));
}

function rowsOf(bytes: Uint8Array, delimiter: string, most: number): TextRow[] {
  try {
    // Its types leave out what `info` does to a record.
    const records = parse(Buffer.from(bytes), {
      bom: true,
      delimiter,
      record_delimiter: ['\r\n', '\n', '\r'],
      relax_column_count: true,
      relax_quotes: true,
      skip_records_with_empty_values: true,
      to: most + 1,
      info: true,
    }) as unknown as { record: string[]; info: Info }[];
    return records.map(({ record, info }) => ({
      row: info.lines,
      cells: record.map((cell) => cell.trim().replace('−', '-')),
    }));
  } catch (error) {
    throw new InputError(messageOf(error));
  }
}

function placesIn({ cells }: TextRow, columns: readonly TableColumn[]): number[] {
  const headings = cells.map((cell) =>
    cell
      .toLowerCase()
      .replace(/[^a-z]+/g, ' ')
      .trim(),
  );
  return columns.map(({ heading }) => headings.findIndex((text) => heading.test(text)));
}

function placesWithoutHeader({ row, cells }: TextRow, columns: readonly TableColumn[]): number[] {
  const filled = cells.findLastIndex((cell) => cell !== '') + 1;
  if (filled > columns.length)
    throw new InputError(`row ${row} has ${filled} columns, and no heading says which is which`);
  return columns.map((_, index) => (index < filled ? index : -1));
}
