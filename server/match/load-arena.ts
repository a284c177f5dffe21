import { existsSync, realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { z } from 'zod';
import type { Game } from '../../agents/games/game.js';
import { loadVersion, registerGame, shippedArena } from '../../agents/games/registry.js';
import type { Arena } from '../../core/arena.js';
import { InputError, refuse } from '../../core/errors.js';
import { importUserModule } from '../../core/node/user-module.js';
import { isLearned, isLearnedPath, learnedIds } from './learned-names.js';

export const isArenaModule = (source: string): boolean => /\.m?[jt]s$/.test(source);

export const isArenaPath = (source: string): boolean => isArenaModule(source) || isLearnedPath(source);

const load = z.function();
const text = z.string().optional();
const count = z.int().positive().optional();
const byName = (part: z.ZodType): z.ZodType => z.record(z.string().regex(/^[\w-]+$/), part).optional();
const manifestSchema = z.strictObject({
  versions: z
    .record(
      z.string(),
      z.strictObject({ load, about: text, knownMatch: text, playsAs: text, layers: byName(z.string()) }),
    )
    .refine((versions) => Object.keys(versions).length > 0, 'give at least one'),
  bots: byName(z.strictObject({ load, level: text, flat: z.boolean().optional(), revision: count })),
  levels: byName(
    z.strictObject({
      action: z.function(),
      period: count,
      layers: byName(z.string()),
      holdsLayers: z.boolean().optional(),
      load: load.optional(),
    }),
  ),
  tasks: byName(load),
  scenarioTasks: z.array(z.string()).min(1).optional(),
  exploiter: z.record(z.string(), z.unknown()).optional(),
});

/** The default export of a user's module: a manifest, which is then known by its ids, or else a bare arena. */
export async function importGame(source: string): Promise<{ game?: Game; bare?: Arena }> {
  const path = resolve(source);
  if (!existsSync(path)) throw new InputError(`There is no arena at ${path}.`);
  const module = await importUserModule(path).catch(refuse(`The arena ${path} does not load`));
  const exported = Object(module.default);
  if (!exported.versions || exported.create) return { bare: exported };
  const [issue] = manifestSchema.safeParse(exported).error?.issues ?? [];
  if (issue) throw new InputError(`Bad ${issue.path.join('.') || 'key'} in the manifest ${path}: ${issue.message}.`);
  registerGame(exported, realpathSync(path));
  return { game: exported };
}

/**
 * Takes a versioned id, a bare name, or the path of a learned game or of a user's module. Of a manifest's versions it
 * gives `wanted`, or else the latest.
 */
export async function loadArena(source: string, wanted?: string): Promise<Arena> {
  if (isLearned(source)) return (await import('./load-learned.js')).loadLearned(source);
  if (!isArenaModule(source)) return shippedArena(source, learnedIds);
  const { game, bare } = await importGame(source);
  const ids = Object.keys(game?.versions ?? {});
  const id = ids.find((candidate) => candidate === wanted) ?? ids.at(-1)!;
  const arena = bare ?? (await loadVersion(id, game!.versions[id]));
  const path = resolve(source);
  const missing = (['id', 'options', 'rules', 'scene', 'create'] as const).filter((key) => !arena[key]);
  if (missing.length > 0) {
    const duty = bare ? 'export an arena by default' : `load an arena for ${id}`;
    throw new InputError(`${path} must ${duty}; it lacks ${missing.join(', ')}.`);
  }
  if (game && arena.id !== id) throw new InputError(`${path} loads ${arena.id} for its version ${id}.`);
  if (!arena.options.shape) throw new InputError(`The options of ${path} must be a z.object, even if an empty one.`);
  return arena;
}
