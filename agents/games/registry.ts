// Finds a game's manifest by name. Games are built on this layer, so it imports none of them.
import { dirname, resolve } from 'node:path';
import * as games from '#games';
import type { Arena } from '../../core/arena.js';
import { InputError, messageOf, unknownName } from '../../core/errors.js';
import { packageFile } from '../../core/node/package-file.js';
import type { Game, GameVersion, Lazy } from './game.js';

const { default: first, ...byName } = games;

export const shippedGames = new Map(
  Object.entries<Game>(byName).sort(([, one], [, other]) => Number(other === first) - Number(one === first)),
);

export const shippedVersions = new Map([...shippedGames.values()].flatMap(({ versions }) => Object.entries(versions)));

export const arenaIds = [...shippedVersions.keys()];

/** An id without its version. */
export const gameOf = (id: string): string => id.replace(/-v\d+$/, '');

/** The games of the user's that this thread has loaded, by the id of each version. */
const ownGames = new Map<string, { readonly game: Game; readonly file: string }>();

/** Results and builds name a game only by its id, so no two manifests may share one. */
export function registerGame(game: Game, file: string): void {
  for (const id of Object.keys(game.versions)) {
    const owner = shippedGames.has(gameOf(id)) ? 'a shipped game' : (ownGames.get(id)?.file ?? file);
    if (owner !== file) throw new InputError(`${file} needs another name for ${id}, which belongs to ${owner}.`);
    ownGames.set(id, { game, file });
  }
}

/** The manifest of an arena's game, if it has one. */
export const manifestOf = (id: string): Game | undefined => ownGames.get(id)?.game ?? shippedGames.get(gameOf(id));

export const levelsOf = (id: string): NonNullable<Game['levels']> => manifestOf(id)?.levels ?? {};

/** The path of each build that a level runs. A shipped game names them from `builds/`, and a user's from its manifest. */
export function defaultLayers(id: string, level: string): Record<string, string> {
  const folder = ownGames.has(id) ? dirname(ownGames.get(id)!.file) : packageFile('builds');
  const layers = Object.entries(levelsOf(id)[level].layers ?? {});
  const kept = manifestOf(id)?.versions[id]?.layers;
  return Object.fromEntries(layers.map(([name, path]) => [name, resolve(folder, kept?.[name] ?? path)]));
}

/** `what` names the part in messages. */
export async function loadPart<Part>(what: string, type: 'function' | 'object', load: Lazy<Part>): Promise<Part> {
  try {
    const part = await load();
    if (part && typeof part === type) return part;
    throw new Error(`its manifest must give ${type === 'object' ? 'an' : 'a'} ${type} for it.`);
  } catch (error) {
    throw new InputError(`${what} does not load: ${messageOf(error)}`);
  }
}

export async function loadVersion(id: string, { load, about }: GameVersion): Promise<Arena> {
  const arena = await loadPart(`The arena ${id}`, 'object', load);
  return about === undefined ? arena : Object.assign(arena, { about });
}

const playedAs = (id: string): string => manifestOf(id)?.versions[id]?.playsAs ?? id;

/** Whether what was trained for one arena suits the other. */
export const playAlike = (one: string, other: string): boolean => playedAs(one) === playedAs(other);

/** Takes a versioned id, or a bare name for its latest version. `others` are further ids to offer for a misspelt one. */
export async function shippedArena(name: string, others: readonly string[] = []): Promise<Arena> {
  const id = arenaIds.findLast((candidate) => candidate === name || gameOf(candidate) === name);
  const ids = [...arenaIds, ...others];
  if (id === undefined) throw unknownName('arena', name, [...new Set(ids.map(gameOf)), ...ids]);
  return loadVersion(id, shippedVersions.get(id)!);
}
