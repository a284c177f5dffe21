import { closest } from 'fastest-levenshtein';

/** A mistake in what a user gave us. The command prints its message alone and exits 2. */
export class InputError extends Error {
  override readonly name = 'InputError';
}

/** On the way out of a worker thread an error loses its class and its name, but its stack still begins with that. */
export const isInputError = (error: unknown): error is InputError =>
  error instanceof InputError || Boolean((error as Error | null)?.stack?.startsWith('InputError:'));

export const messageOf = (error: unknown): string => (error as Error | null)?.message ?? String(error);

const MAX_NAME_LENGTH = 200;

/** Says that `name` is not one of `valid`, and which of them is nearest. */
export function describeUnknown(kind: string, name: string, valid: readonly string[]): string {
  const shown = name.slice(0, MAX_NAME_LENGTH);
  if (valid.length === 0) return `Unknown ${kind} "${shown}". There are none to choose from.`;
  return `Unknown ${kind} "${shown}". Did you mean "${closest(shown, valid)}"? Choose from: ${valid.join(', ')}.`;
}

export const unknownName = (kind: string, name: string, valid: readonly string[]): InputError =>
  new InputError(describeUnknown(kind, name, valid));
