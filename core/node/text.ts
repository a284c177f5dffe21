import { InputError } from '../errors.js';

/** The text of a user's file. `label` stands for the file in messages. */
export function textOf(bytes: Uint8Array, label: string): string {
  const text = new TextDecoder().decode(bytes);
  if (text.slice(0, 4).includes('\0')) throw new InputError(`${label} is UTF-16, or is not text. Save it as UTF-8.`);
  return text;
}
