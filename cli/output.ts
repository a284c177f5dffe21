export const EXIT_CHECK_FAILED = 1;
export const EXIT_BAD_INPUT = 2;

let isJson = false;

export function printJson(): void {
  isJson = true;
}

/** Prints a command's result: the document after `printJson`, and otherwise the text. */
export function report(document: unknown, text: () => string): void {
  console.log(isJson ? JSON.stringify(document) : printable(text()));
}

/** Progress and notices go to stderr, which keeps stdout for the result. */
export function notify(text: string): void {
  console.error(printable(text));
}

/** Names and messages come from other people's bots, which must not drive the terminal. */
const printable = (text: string): string => text.replace(/[^\P{Cc}\n\t]/gu, '\uFFFD');

/** Lines up columns. Those after the first `textColumns` hold numbers, and are set to the right. */
export function table(rows: readonly (readonly (string | number)[])[], textColumns = 1): string {
  const cells = rows.map((row) => row.map(String));
  const widths = cells[0].map((_, column) => cells.reduce((width, row) => Math.max(width, row[column].length), 0));
  const pad = (cell: string, column: number): string =>
    column < textColumns ? cell.padEnd(widths[column]) : cell.padStart(widths[column]);
  return cells.map((row) => row.map(pad).join('  ').trimEnd()).join('\n');
}
