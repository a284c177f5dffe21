import type { Options } from 'csv-stringify';

/** Keeps a spreadsheet from taking text for a formula. The library's own escaping would catch negative numbers too. */
export const CSV_OPTIONS: Options = {
  cast: { string: (text) => (/^\s*[=+\-@]|^[\t\r]/.test(text) ? `'${text}` : text) },
};
