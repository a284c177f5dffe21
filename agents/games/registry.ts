// Finds a game's manifest by name. Games are built on this layer, so it imports none of them.
import type { Arena } from '../../core/arena.js';
import { unknownName } from '../../core/errors.js';
import type { Game } from './game.js';

/** The URL of a module in `arenas/`. */
export const inArenas = (path: string): string => new URL(`../../arenas/${path}.js`, import.meta.url).href;

const defaultIn = async <Value>(path: string): Promise<Value> => (await import(inArenas(path))).default;

export const shippedGames = new Map<string, Game>();
for (const name of await defaultIn<string[]>('index')) shippedGames.set(name, await defaultIn(`${name}/index`));

export const shippedVersions = new Map([...shippedGames.values()].flatMap(({ versions }) => Object.entries(versions)));

export const arenaIds = [...shippedVersions.keys()];

/** An id without its version. */
export const gameOf = (id: string): string => id.replace(/-v\d+$/, '');

/** The manifest of an arena's game, if it has one. */
export const manifestOf = (id: string): Game | undefined => shippedGames.get(gameOf(id));

const playedAs = (id: string): string => manifestOf(id)?.versions[id]?.playsAs ?? id;

/** Whether what was trained for one arena suits the other. */
export const playAlike = (one: string, other: string): boolean => playedAs(one) === playedAs(other);

/** Takes a versioned id, or a bare name for its latest version. `others` are further ids to offer for a misspelt one. */
export async function shippedArena(name: string, others: readonly string[] = []): Promise<Arena> {
  const id = arenaIds.findLast((candidate) => candidate === name || gameOf(candidate) === name);
  const ids = [...arenaIds, ...others];
  if (id === undefined) throw unknownName('arena', name, [...new Set(ids.map(gameOf)), ...ids]);
  return shippedVersions.get(id)!.load();
}
