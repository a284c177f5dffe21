import type { Arena, Options } from '../core/arena.js';
import { layOut, type Layout } from '../core/layout.js';
import { deriveSeed } from '../core/math/index.js';
import type { LevelLayout, Seat } from './agent.js';
import { levelsOf } from './games/registry.js';

/** The arena behind each seat, by the seat's observation layout. Seats are plain data, and so cannot hold it. */
const origins = new WeakMap<Layout, { arena: Arena; options: Options }>();

/** What `seatsFor` made a seat from, if it did so in this thread. */
export const originOf = ({ observation }: Pick<Seat, 'observation'>): ReturnType<typeof origins.get> =>
  origins.get(observation);

/** A seat for each side of a match. */
export function seatsFor(arena: Arena, options: Options, matchSeed: number): Seat[] {
  const rules = arena.rules(options);
  const levels: Record<string, LevelLayout> = {};
  for (const [name, level] of Object.entries(levelsOf(arena.id))) {
    const fields = (arena.level ?? name) === name && level.action(options, rules);
    const period = arena.level ? 1 : (level.period ?? 1);
    if (fields) levels[name] = { ...layOut(fields), period, layers: Object.keys(level.layers ?? {}) };
  }
  const common = {
    arena: arena.imitates ?? arena.id,
    options,
    stepSeconds: rules.stepSeconds,
    observation: layOut(rules.observation),
    action: layOut(rules.action),
    levels,
    ...(arena.level && { level: arena.level }),
    loadouts: arena.loadouts ?? [],
  };
  origins.set(common.observation, { arena, options });
  return rules.teams.map((players, team) => ({ ...common, team, players, seed: deriveSeed(matchSeed, team) }));
}
