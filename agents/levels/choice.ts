// What a bot says of its level before the first step. Nothing in it is trusted.
import { describeUnknown } from '../../core/errors.js';
import type { ActionLayout } from '../../core/layout.js';
import { Forfeit, type Seat } from '../agent.js';

/** The layout in which a bot of this level answers. */
export function layoutAt({ action, levels }: Seat, level: unknown): ActionLayout {
  if (level === undefined || level === null) return action;
  if (typeof level === 'string' && Object.hasOwn(levels, level)) return levels[level];
  const names = Object.keys(levels);
  if (names.length === 0) throw new Forfeit('invalid', 'There are no control levels here, so leave "level" out.');
  throw new Forfeit('invalid', describeUnknown('level', String(level), names));
}

/** The paths that a bot's exports, or its first answer, give for any layers of the seat's levels. */
export function layersNamedIn(said: object, { levels }: Seat): Record<string, string> {
  const names = Object.values(levels).flatMap(({ layers }) => layers);
  const named = Object.entries(said).filter(([name, path]) => names.includes(name) && (path ?? null) !== null);
  const [misfit] = named.find(([, path]) => typeof path !== 'string') ?? [];
  if (misfit) throw new Forfeit('invalid', `"${misfit}" must be the path of a build.`);
  return Object.fromEntries(named);
}
