import { z } from 'zod';
import { describeUnknown, InputError, unknownName } from './errors.js';

/** An option may hold a whole file. */
const MAX_SHOWN = 200;

/** Checks named options against a schema and fills in its defaults. `owner` names the arena or task in messages. */
export function parseOptions<Schema extends z.ZodObject>(
  schema: Schema,
  given: Record<string, unknown>,
  owner: string,
): z.output<Schema> {
  const valid = Object.keys(schema.shape);
  const unknown = Object.keys(given).find((name) => !valid.includes(name));
  if (unknown !== undefined) throw unknownName(`${owner} option`, unknown, valid);

  const parsed = schema.safeParse(given);
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues;
  const name = String(path[0] ?? '');
  const setting = name in given ? ` ${name}=${JSON.stringify(given[name])?.slice(0, MAX_SHOWN)}` : name && ` ${name}`;
  throw new InputError(`Bad ${owner} option${setting}: ${message}.`);
}

/** An object that refuses an unknown key, and says which one may have been meant. */
export function mapping<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> {
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys' ? describeUnknown('key', issue.keys[0], Object.keys(shape)) : undefined,
  });
}
