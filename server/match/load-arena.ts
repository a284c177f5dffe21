import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Arena } from '../../core/arena.js';
import { shippedArena } from '../../agents/games/registry.js';
import { InputError, messageOf } from '../../core/errors.js';
import { importUserModule } from '../../core/node/user-module.js';
import { isLearned, isLearnedPath, learnedIds } from './learned-names.js';

export const isArenaModule = (source: string): boolean => /\.m?[jt]s$/.test(source);

export const isArenaPath = (source: string): boolean => isArenaModule(source) || isLearnedPath(source);

/** Takes a versioned id, a bare name, or the path of a learned game or of a module whose default export is an arena. */
export async function loadArena(source: string): Promise<Arena> {
  if (isLearned(source)) return (await import('./load-learned.js')).loadLearned(source);
  if (!isArenaModule(source)) return shippedArena(source, learnedIds);
  const path = resolve(source);
  if (!existsSync(path)) throw new InputError(`There is no arena at ${path}.`);
  const module = await importUserModule(path).catch((error: unknown) => {
    throw new InputError(`The arena ${path} does not load: ${messageOf(error)}`);
  });
  const arena = (module.default ?? {}) as Arena;
  const missing = (['id', 'options', 'rules', 'scene', 'create'] as const).filter((key) => !arena[key]);
  if (missing.length > 0)
    throw new InputError(`${path} must export an arena by default; it lacks ${missing.join(', ')}.`);
  if (!arena.options.shape) throw new InputError(`The options of ${path} must be a z.object, even if an empty one.`);
  return arena;
}
