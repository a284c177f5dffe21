import { unknownName } from './errors.js';
import type { Arena } from './arena.js';

/** Loaded on demand, since physics is slow to start. A game's versions stand oldest first, and none is removed. */
const ARENAS: Record<string, () => Promise<Arena>> = {
  'hockey-v1': async () => (await import('../arenas/hockey/rules/arena.js')).hockey,
  'football-v1': async () => (await import('../arenas/football/rules/earlier-versions.js')).footballV1,
  'football-v2': async () => (await import('../arenas/football/rules/earlier-versions.js')).footballV2,
  'football-v3': async () => (await import('../arenas/football/rules/arena.js')).football,
  'racing-v1': async () => (await import('../arenas/racing/rules/arena.js')).racing,
  'battle-v1': async () => (await import('../arenas/battle/rules/arena.js')).battle,
  'terrain-v1': async () => (await import('../arenas/terrain/rules/arena.js')).terrain,
  'maze-v1': async () => (await import('../arenas/maze/rules/arena.js')).maze,
};

export const arenaIds = Object.keys(ARENAS);

/** An id without its version. */
export const gameOf = (id: string): string => id.replace(/-v\d+$/, '');

/** Versions that differ from an earlier one only in their refereeing or their solver, with that one. */
const PLAYED_AS: Readonly<Record<string, string>> = { 'football-v2': 'football-v1', 'football-v3': 'football-v1' };

/** Whether what was trained for one arena suits the other. */
export const playAlike = (one: string, other: string): boolean =>
  (PLAYED_AS[one] ?? one) === (PLAYED_AS[other] ?? other);

/** Takes a versioned id, or a bare name for its latest version. `others` are further ids to offer for a misspelt one. */
export async function shippedArena(name: string, others: readonly string[] = []): Promise<Arena> {
  const id = arenaIds.findLast((candidate) => candidate === name || gameOf(candidate) === name);
  const ids = [...arenaIds, ...others];
  if (id === undefined) throw unknownName('arena', name, [...new Set(ids.map(gameOf)), ...ids]);
  return ARENAS[id]();
}
