// Reads a class list as a teacher has it: names typed one to a line, or a spreadsheet's export with other columns too.
import { parse, type Info } from 'csv-parse/sync';
import { InputError, messageOf, orRefuse } from '../../core/errors.js';
import { textOf } from '../../core/node/text.js';
import { unescapeFormula } from '../csv.js';
import { TOKEN_PATTERN } from '../rooms/access.js';
import type { ClassList, Reading } from './class-wire.js';
import { requireSoundName } from './records.js';

export const MAX_CLASS_SIZE = 1000;
/** Titles and headings must end within this many rows. */
const PREAMBLE_ROWS = 20;
const MAX_COLUMNS = 50;
/** The comma comes last, since beside any of the others it is part of a name. */
const DELIMITERS = ['\t', ';', '|', ','];

/** Each matches a heading's letters, in lower case. */
const HEADINGS = {
  name: /^((full|student|display|team)?names?|students?|entrants?|teams?)$/,
  first: /^(first|given|fore)names?$|^first$/,
  last: /^(last|family|sur)name$|^last$/,
  login: /^(user(name)?|login(id)?|netid|email(address)?)$/,
  token: /^token$/,
};

interface Row {
  /** From 1, as a spreadsheet or an editor counts. */
  readonly row: number;
  readonly cells: readonly string[];
}

const lettersOf = (cell: string): string => cell.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
const columnIn = ({ cells }: Row, heading: RegExp): number => cells.findIndex((cell) => heading.test(lettersOf(cell)));
const isHeader = (row: Row): boolean => Object.values(HEADINGS).some((heading) => columnIn(row, heading) >= 0);
const filled = ({ cells }: Row): string[] => cells.filter(Boolean);

/** Two spellings of one name that look alike become the same. */
const tidy = (cell: string): string =>
  unescapeFormula(
    cell
      .normalize()
      .replace(/\p{Cf}/gu, '')
      .replace(/\s+/g, ' ')
      .trim(),
  );

function rowsOf(text: string, delimiter: string, most: number): Row[] {
  // Its types leave out what `info` does to a record.
  const records = parse(text, {
    delimiter,
    record_delimiter: ['\r\n', '\n', '\r'],
    relax_column_count: true,
    relax_quotes: true,
    skip_records_with_empty_values: true,
    to: most,
    info: true,
  }) as unknown as { record: string[]; info: Info }[];
  return records
    .map(({ record, info }) => ({ row: info.lines, cells: record.slice(0, MAX_COLUMNS).map(tidy) }))
    .filter((row) => filled(row).length > 0 && !/^(sep=.?$|# )/.test(row.cells[0]));
}

/** Every way to take names from the list, so that the teacher sees them before any token is made. */
export function readClassList(bytes: Uint8Array): ClassList {
  const text = textOf(bytes, 'The class list');
  if (text.includes('\uFFFD')) throw new InputError('The class list is not UTF-8 text. Save it as "CSV UTF-8".');
  const rowsBy = (delimiter: string, most = PREAMBLE_ROWS): Row[] =>
    orRefuse('The class list cannot be read', () => rowsOf(text, delimiter, most));
  const headerIn = (rows: readonly Row[]): Row | undefined =>
    rows
      .slice(0, PREAMBLE_ROWS)
      .filter(isHeader)
      .sort((a, b) => filled(b).length - filled(a).length)[0];

  const delimiter =
    DELIMITERS.find((candidate) => headerIn(rowsBy(candidate))?.cells[1] !== undefined) ??
    DELIMITERS.find((candidate) => headerIn(rowsBy(candidate)) || rowsBy(candidate).some(({ cells }) => cells[1])) ??
    ',';
  const rows = rowsBy(delimiter, MAX_CLASS_SIZE + PREAMBLE_ROWS + 1);
  const header = headerIn(rows);
  const below = rows
    .slice(header ? rows.indexOf(header) + 1 : 0)
    .filter(({ cells }) => `${cells}` !== `${header?.cells}`);
  if (below.length === 0) throw new InputError('The class list has no names.');
  if (below.length > MAX_CLASS_SIZE) throw new InputError(`The class list has more than ${MAX_CLASS_SIZE} names.`);
  return header ? byHeadings(header, below) : withoutHeadings(below);
}

function byHeadings(header: Row, rows: readonly Row[]): ClassList {
  const [name, first, last, login, token] = Object.values(HEADINGS).map((heading) => columnIn(header, heading));
  // Beside a first name, "Name" heads the surname.
  const surname = last >= 0 ? last : name;
  const likely = [first >= 0 && surname >= 0 && (last < 0 || name < 0) ? [first, surname] : [], [name], [login]].filter(
    (columns) => columns[0] >= 0,
  );
  const others = [...header.cells.keys()].filter((at) => header.cells[at] && ![name, login, token].includes(at));
  const readings = [...likely, ...others.map((at) => [at])].map((columns) =>
    readingOf(columns.map((at) => header.cells[at]).join(' + '), rows, ({ cells }) => ({
      name: tidy(columns.map((at) => cells[at] ?? '').join(' ')),
      token: cells[token] || undefined,
    })),
  );
  return { readings, suggested: likely.length > 0 ? 0 : undefined, headerRow: header.row };
}

/** "Lee, Ann" may be one name, two names, or a name and something else. Only the teacher knows. */
function withoutHeadings(rows: readonly Row[]): ClassList {
  const whole = readingOf('Each line', rows, (row) => ({ name: filled(row).join(', ') }));
  if (rows.every((row) => filled(row).length === 1)) return { readings: [whole], suggested: 0 };
  const cells = rows.flatMap((row) => filled(row).map((cell) => ({ ...row, cells: [cell] })));
  const columns = Array.from({ length: Math.max(...rows.map((row) => row.cells.length)) }, (_, at) =>
    readingOf(`Column ${at + 1}`, rows, (row) => ({ name: row.cells[at] ?? '' })),
  );
  return { readings: [whole, readingOf('Each cell', cells, (row) => ({ name: row.cells[0] })), ...columns] };
}

function readingOf(label: string, rows: readonly Row[], holderOf: (row: Row) => Reading['holders'][number]): Reading {
  const holders = rows.map(holderOf);
  const seen = new Map<string, number>();
  for (const [index, { name, token }] of holders.entries()) {
    const { row } = rows[index];
    const earlier = seen.get(name.toLowerCase());
    try {
      if (name === '') throw new InputError('It has no name. Fill one in, or delete the row.');
      requireSoundName(name);
      if (earlier)
        throw new InputError(`"${name}" is in row ${earlier} too. Tell the two apart, or use another column.`);
      if (token && !TOKEN_PATTERN.test(token)) throw new InputError('Its token is not one that a server made.');
    } catch (error) {
      return { label, holders, problem: `Row ${row}: ${messageOf(error)}` };
    }
    seen.set(name.toLowerCase(), row);
  }
  return { label, holders };
}
