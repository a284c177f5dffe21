import { Forfeit } from '../agent.js';
import type { Answer } from '../distant-agent.js';

/** Starts an answer, which runs to the end of the line. Whatever else a bot prints is its log. */
export const MARKER = '@touchline ';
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

/** Splits a stream of text into answers and log. Returns the function to call with each chunk. */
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
      if (end < 0) listener.fail(new Forfeit('invalid', `An answer is longer than ${MAX_ANSWER_LENGTH} characters.`));
      else deliver(unread.slice(MARKER.length, end), listener);
      unread = end < 0 ? '' : unread.slice(end + 1);
    }
  };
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
