import type { Options } from 'csv-stringify';

/** Where a formula could start. A spreadsheet that is set to a decimal comma begins a cell after each semicolon. */
const BEFORE_FORMULA = /^(?=[\t\r])|(?<=^|;)(?=\s*[=+\-@＝＋－＠])/g;

/** Keeps a spreadsheet from taking text for a formula. The library's own escaping would catch negative numbers too. */
export const CSV_OPTIONS: Options = { cast: { string: (text) => text.replace(BEFORE_FORMULA, "'") } };
