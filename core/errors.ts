import { closest, distance } from 'fastest-levenshtein';

/** A mistake in what a user gave us. The command prints its message alone and exits 2. */
export class InputError extends Error {
  override readonly name = 'InputError';
}

/** On the way out of a worker thread an error loses its class and its name, but its stack still begins with that. */
export const isInputError = (error: unknown): error is InputError =>
  error instanceof InputError || Boolean((error as Error | null)?.stack?.startsWith('InputError:'));

export const messageOf = (error: unknown): string => (error as Error | null)?.message ?? String(error);

/** For a promise's `catch`: throws an InputError that says what failed, and then why. */
export function refuse(what: string): (cause: unknown) => never {
  return (cause) => {
    throw new InputError(`${what}: ${messageOf(cause)}`);
  };
}

/** The same, for work that is synchronous. */
export function orRefuse<Result>(what: string, work: () => Result): Result {
  try {
    return work();
  } catch (cause) {
    return refuse(what)(cause);
  }
}

/** Why the system refused a call, such as a write to a full disk. It reads Node's message, which alone survives a thread. */
export function systemFailureOf(error: unknown): { reason: string; path?: string } | undefined {
  const [, reason, path] = /^E[A-Z\d]+: ([^,]+), \w+(?: '(.*?)'(?: -> |$))?/.exec(messageOf(error)) ?? [];
  return reason === undefined ? undefined : { reason, path: (error as { path?: string }).path ?? path };
}

const MAX_NAME_LENGTH = 200;

/** A slip of the fingers changes no more than this. Anything further off is another word. */
const TYPO = { letters: 3, share: 0.6 };

function likelyMeant(name: string, valid: readonly string[]): string | undefined {
  const typed = name.toLowerCase();
  const spellings = valid.map((choice) => choice.toLowerCase());
  const nearest = closest(typed, spellings);
  const allowed = Math.min(TYPO.letters, TYPO.share * Math.max(typed.length, nearest.length));
  return distance(typed, nearest) <= allowed ? valid[spellings.indexOf(nearest)] : undefined;
}

/** Says that `name` is not one of `valid`, and which of them it may be a misspelling of. */
export function describeUnknown(kind: string, name: string, valid: readonly string[]): string {
  const shown = name.slice(0, MAX_NAME_LENGTH);
  if (valid.length === 0) return `Unknown ${kind} "${shown}". There are none to choose from.`;
  const meant = likelyMeant(shown, valid);
  return `Unknown ${kind} "${shown}". ${meant ? `Did you mean "${meant}"? ` : ''}Choose from: ${valid.join(', ')}.`;
}

export class UnknownNameError extends InputError {
  constructor(
    message: string,
    readonly given: string,
  ) {
    super(message);
  }
}

export const unknownName = (kind: string, name: string, valid: readonly string[]): InputError =>
  new UnknownNameError(describeUnknown(kind, name, valid), name);
