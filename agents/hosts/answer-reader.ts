import { Forfeit } from '../agent.js';
import type { Answer } from '../distant-agent.js';
import { ANSWER, HEADER_BYTES, payloadBytesOf } from './frames.js';

/** Starts an answer, which runs to the end of the line. Whatever else a bot prints is its log. */
const MARKER = '@touchline ';
const MAX_ANSWER_LENGTH = 1_000_000;

/** A string is matched whole, so that the words in it stay as they are. */
const TEXT_OR_NON_FINITE = /"(?:[^"\\]|\\.)*"?|(-?\bnan\b)|(\binf(?:inity)?\b)/gi;
/** Stands for NaN while an answer is parsed. */
const NAN = '\0NaN';

export interface AnswerListener {
  receive(answer: Answer): void;
  fail(fault: unknown): void;
  printed(text: string): void;
}

const tooLong = (): Forfeit => new Forfeit('invalid', `An answer is longer than ${MAX_ANSWER_LENGTH} characters.`);

/** Splits a program's text into answers and log. Returns the function to call with each chunk. */
export function answerReader(listener: AnswerListener): (chunk: string) => void {
  let unread = '';
  return (chunk) => {
    unread += chunk;
    while (unread !== '') {
      const start = unread.indexOf(MARKER);
      // The end of a chunk may be the start of a marker.
      const logged = start >= 0 ? start : Math.max(unread.lastIndexOf('\n') + 1, unread.length - MARKER.length);
      if (logged > 0) listener.printed(unread.slice(0, logged));
      unread = unread.slice(logged);
      if (start < 0) return;

      const end = unread.indexOf('\n');
      if (end < 0 && unread.length <= MAX_ANSWER_LENGTH) return;
      if (end < 0) listener.fail(tooLong());
      else deliver(unread.slice(MARKER.length, end), listener);
      unread = end < 0 ? '' : unread.slice(end + 1);
    }
  };
}

/** Splits the bytes from one of our hosts into answers. Its bot can write there too, so nothing is trusted. */
export class FrameReader {
  private unread?: Buffer;
  /** The answers still to come down the pipe that have been taken from the mailbox already. */
  private copies = 0;
  private isLost = false;

  constructor(private readonly listener: AnswerListener) {}

  read(chunk: Buffer): void {
    if (this.isLost) return;
    const bytes = this.unread ? Buffer.concat([this.unread, chunk]) : chunk;
    let at = 0;
    while (at + HEADER_BYTES <= bytes.length) {
      const length = payloadBytesOf(bytes, at);
      this.isLost = length > MAX_ANSWER_LENGTH;
      if (this.isLost) return this.listener.fail(tooLong());
      if (at + HEADER_BYTES + length > bytes.length) break;
      if (this.copies > 0) this.copies--;
      else this.deliver(bytes, at);
      at += HEADER_BYTES + length;
    }
    this.unread = at < bytes.length ? bytes.subarray(at) : undefined;
  }

  readPosted(frame: Buffer): void {
    this.copies++;
    this.deliver(frame, 0);
  }

  private deliver(bytes: Buffer, at: number): void {
    const payload = bytes.subarray(at + HEADER_BYTES, at + HEADER_BYTES + payloadBytesOf(bytes, at));
    if (bytes.readUInt32LE(at) === ANSWER.actions) this.listener.receive({ floats: payload });
    else deliver(payload.toString(), this.listener);
  }
}

function deliver(line: string, listener: AnswerListener): void {
  const answer = parse(line) ?? parseWithNonFinite(line);
  if (typeof answer === 'object' && answer !== null && !Array.isArray(answer)) listener.receive(answer);
  else listener.fail(new Forfeit('invalid', `An answer is not a JSON object: ${line.slice(0, 200)}`));
}

/** Python and others write NaN and Infinity, which JSON lacks. Reading them lets the message name the field. */
const parseWithNonFinite = (line: string): unknown =>
  parse(
    line.replace(TEXT_OR_NON_FINITE, (found, nan, infinity) =>
      nan ? JSON.stringify(NAN) : infinity ? '1e999' : found,
    ),
    (_, value) => (value === NAN ? NaN : value),
  );

function parse(text: string, reviver?: (key: string, value: unknown) => unknown): unknown {
  try {
    return JSON.parse(text, reviver);
  } catch {
    return undefined;
  }
}
