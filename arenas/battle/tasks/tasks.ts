// Three scenarios of rising difficulty. They differ only in options and rewards, so one policy can go through them all.
import type { Battle } from '../rules/simulation.js';
import { defineTask } from '../../../training/tasks/task.js';
import { resultMetrics } from '../../../training/tasks/whole-match.js';
import * as rewards from './rewards.js';

const common = { arena: 'battle-v1', rewards, terminated: () => false };

export const gallery = defineTask<Battle>({
  ...common,
  about: 'Shoot a kart that stands still, and then stands somewhere else',
  defaults: {
    options: { seconds: 20, damage: 100, ammunition: 30, kits: 0, boxes: 0 },
    rewards: { hit: 1, ammunition: 0.03, aim: 0.02 },
  },
  metrics: (game, team) => game.stats(team),
});

const hasDied = (game: Battle): boolean => game.fighters.some(({ stats }) => stats.deaths > 0);

/** An episode ends at a death. `success` is having survived. */
export const gathering = defineTask<Battle>({
  ...common,
  about: 'Stay alive on health kits while health drains',
  defaults: {
    options: { teams: 1, seconds: 60, drain: 5, ammunition: 0, kits: 10, boxes: 0 },
    rewards: { health: 0.02, death: -2 },
  },
  terminated: hasDied,
  metrics: (game, team) => ({ success: Number(!hasDied(game)), kits: game.stats(team).kits }),
});

export const fight = defineTask<Battle>({
  ...common,
  about: 'Land more hits than an opponent, and keep up health and ammunition',
  defaults: { rewards: { hit: 1, health: 0.01, ammunition: 0.05 } },
  metrics: resultMetrics,
});
