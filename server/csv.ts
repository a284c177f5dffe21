import type { Options } from 'csv-stringify';
import { stringify } from 'csv-stringify/sync';

/** Where a formula could start. A spreadsheet that is set to a decimal comma begins a cell after each semicolon. */
const BEFORE_FORMULA = /^(?=[\t\r])|(?<=^|;)(?=\s*[=+\-@＝＋－＠])/g;

/** Keeps a spreadsheet from taking text for a formula. The library's own escaping would catch negative numbers too. */
export const CSV_OPTIONS: Options = { cast: { string: (text) => text.replace(BEFORE_FORMULA, "'") } };

/** Undoes that, for a file of ours that comes back. */
export const unescapeFormula = (text: string): string => text.replace(/(?<=^|;)'(?=\s*[=+\-@＝＋－＠])/g, '');

export type Row = Record<string, string | number | undefined>;

/** The byte order mark is what makes Excel read UTF-8. */
export const csvOf = (rows: readonly Row[]): string =>
  stringify([...rows], { ...CSV_OPTIONS, header: true, bom: true, columns: [...new Set(rows.flatMap(Object.keys))] });
