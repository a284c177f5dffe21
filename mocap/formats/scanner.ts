import type { Numbers } from '../../core/math/index.js';
import type { InputError } from '../../core/errors.js';
import { errorAt } from './motion.js';

const [LINE_FEED, RETURN, SPACE, PLUS, MINUS, POINT, ZERO, NINE, NO_BREAK_SPACE] = [...'\n\r +-.09\u00a0'].map(
  (character) => character.charCodeAt(0),
);
const MAX_EXACT_DIGITS = 15;
const POWERS_OF_TEN = Float64Array.from({ length: MAX_EXACT_DIGITS + 1 }, (_, power) => 10 ** power);
const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
/** No real length or angle is this large, and a larger one would overflow in later arithmetic. */
const MAX_MAGNITUDE = 1e12;
const MAX_QUOTED = 40;

const isLineEnd = (code: number): boolean => code === LINE_FEED || code === RETURN;
/** Control characters count, for tabs and for the Ctrl-Z that ends a file from DOS. */
const endsWord = (code: number): boolean => code <= SPACE || code === NO_BREAK_SPACE;

export const quote = (word: string): string =>
  JSON.stringify(word.length > MAX_QUOTED ? `${word.slice(0, MAX_QUOTED)}...` : word);

/** Reads words and numbers from text with any line endings, and keeps count of the line for messages. */
export class Scanner {
  line = 1;
  private at = 0;

  constructor(
    private readonly text: string,
    readonly file: string,
  ) {}

  error(cause: string, line = this.line): InputError {
    return errorAt(this.file, line, cause);
  }

  /** Moves to the next word, on whichever line. Without one it is false, and the count stays on the last line read. */
  advance(): boolean {
    const { text } = this;
    let { line } = this;
    while (!this.lineHasMore()) {
      if (this.at >= text.length) return false;
      if (text.charCodeAt(this.at++) === RETURN && text.charCodeAt(this.at) === LINE_FEED) this.at++;
      line++;
    }
    this.line = line;
    return true;
  }

  /** Moves to the next word on this line, if it has one. */
  lineHasMore(): boolean {
    for (; this.at < this.text.length; this.at++) {
      const code = this.text.charCodeAt(this.at);
      if (!endsWord(code)) return true;
      if (isLineEnd(code)) return false;
    }
    return false;
  }

  /** The text from here that a sticky pattern matches, which is then passed over. */
  take(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.text)?.[0];
    this.at += match?.length ?? 0;
    return match;
  }

  restOfLine(): string {
    return this.take(/[^\r\n]*/y)?.trim() ?? '';
  }

  /** The word that starts here. */
  word(): string {
    const start = this.at;
    while (!this.isWordEnd(this.at)) this.at++;
    return this.text.slice(start, this.at);
  }

  /** The number that starts here. Plain decimals, which are nearly all of a file, are read without making a string. */
  number(): number {
    const { text } = this;
    let { at } = this;
    const sign = text.charCodeAt(at);
    if (sign === MINUS || sign === PLUS) at++;
    let whole = 0;
    let digits = 0;
    let digitsBeforePoint = -1;
    for (; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code >= ZERO && code <= NINE) {
        whole = whole * 10 + (code - ZERO);
        digits++;
      } else if (code === POINT && digitsBeforePoint < 0) digitsBeforePoint = digits;
      else break;
    }
    if (digits === 0 || digits > MAX_EXACT_DIGITS || !this.isWordEnd(at)) return this.toNumber(this.word());
    this.at = at;
    const value = whole / POWERS_OF_TEN[digitsBeforePoint < 0 ? 0 : digits - digitsBeforePoint];
    return sign === MINUS ? -value : value;
  }

  /** Reads the rest of the line as numbers, keeps up to `room` of them, and returns how many there were. */
  row(into: Numbers, offset: number, room: number): number {
    let count = 0;
    for (; this.lineHasMore(); count++) {
      const value = this.number();
      if (count < room) into[offset + count] = value;
    }
    return count;
  }

  toNumber(word: string, line = this.line): number {
    if (!DECIMAL.test(word)) throw this.error(`expected a number, and found ${word ? quote(word) : 'nothing'}`, line);
    const value = Number(word);
    if (Math.abs(value) > MAX_MAGNITUDE) throw this.error(`the number ${quote(word)} is too large`, line);
    return value;
  }

  private isWordEnd(at: number): boolean {
    return at >= this.text.length || endsWord(this.text.charCodeAt(at));
  }
}
