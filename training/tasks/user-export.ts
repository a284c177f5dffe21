import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { InputError, messageOf } from '../../core/errors.js';
import { importUserModule } from '../../core/node/user-module.js';

export const isModule = (name: string): boolean => /\.m?[jt]s$/.test(name);

/** The module of a user's task. That of `./game.js/NAME` is the manifest `./game.js`. */
export const fileOfTask = (name: string): string => name.replace(/(?<=\.m?[jt]s)[/\\][\w-]+$/, '');

/** The default export of a user's module. `kind` says what it should be, in messages. */
export async function defaultExport(kind: string, file: string): Promise<object> {
  const path = resolve(file);
  if (!existsSync(path)) throw new InputError(`There is no ${kind} at ${path}.`);
  const module = await importUserModule(path).catch((error: unknown) => {
    throw new InputError(`The ${kind} ${path} does not load: ${messageOf(error)}`);
  });
  if (Object(module.default) !== module.default) throw new InputError(`${path} must export its ${kind} by default.`);
  return module.default as object;
}
