import { clamp } from '../../../core/math/index.js';
import { FULL_HEALTH, MAX_AMMUNITION } from './options.js';

const LIMITS = { health: FULL_HEALTH, ammunition: MAX_AMMUNITION };

export const STATS = ['shots', 'hits', 'hitsTaken', 'kills', 'deaths', 'kits', 'boxes'] as const;

/** What a player has, beside its kart. It is plain data. */
export interface Fighter {
  health: number;
  ammunition: number;
  /** In seconds. */
  reload: number;
  /** All gains less all losses, other than those of starting a new life. */
  readonly net: Record<keyof typeof LIMITS, number>;
  readonly stats: Record<(typeof STATS)[number], number>;
}

export const newFighter = (): Fighter => ({
  health: 0,
  ammunition: 0,
  reload: 0,
  net: { health: 0, ammunition: 0 },
  stats: Object.fromEntries(STATS.map((name) => [name, 0])) as Fighter['stats'],
});

/** Adds as much of an amount as there is room for. Returns whether anything changed. */
export function gain(fighter: Fighter, stock: keyof typeof LIMITS, amount: number): boolean {
  const before = fighter[stock];
  fighter[stock] = clamp(before + amount, 0, LIMITS[stock]);
  fighter.net[stock] += fighter[stock] - before;
  return fighter[stock] !== before;
}
