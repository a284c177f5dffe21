// The drills that a bot can order, and what a player earns under each.
import { mapValues } from '../../../../core/records.js';
import type { Reward, StepReward } from '../../../../training/tasks/task.js';
import type { DrillName } from '../../rules/drill-names.js';
import { dribble } from './dribble.js';
import type { Drill } from './drill.js';
import { follow } from './follow.js';
import type { DrillGame } from './game.js';
import { keep } from './keep.js';
import { kick } from './kick.js';
import { pass } from './pass.js';
import { receive } from './receive.js';
import * as shared from './rewards.js';
import { shoot } from './shoot.js';
import { tackle } from './tackle.js';

const ORDERS: Readonly<Record<DrillName, Drill>> = { follow, dribble, kick, shoot, receive, keep, tackle, pass };

type Terms = Record<string, Reward<DrillGame>>;

/** Each is given one player's own game. */
export const termsOf = (drill: Drill): Terms => ({
  ...shared,
  ...drill.rewards,
});

/** Success ends an episode, so it is no term of an order that goes on. */
const UNDER_ORDERS = mapValues(ORDERS, (drill) => {
  const terms = termsOf(drill);
  return Object.entries(drill.weights).flatMap(([name, weight]) =>
    name === 'success' ? [] : { term: terms[name], weight },
  );
});

/** The sum of one kind of term, for a player that has an order other than the drill's own. */
const sumOf =
  (measureOf: (term: Reward<DrillGame>) => StepReward<DrillGame> | false): StepReward<DrillGame> =>
  ({ players, play }, player) => {
    const game = players[player];
    if (player === 0 && !game.state.order) return 0;
    let sum = 0;
    for (const { term, weight } of UNDER_ORDERS[game.drill.name as DrillName]) {
      const measure = measureOf(term);
      if (measure) sum += weight * measure(game, player, play.teamOf(player));
    }
    return sum;
  };

/** Together they pay such a player the default rewards of its order. */
export const ORDER_TERMS: Terms = {
  /**
   * For a player with an order other than the drill's own: those of that order's default rewards that are paid by the
   * step.
   */
  ordered: sumOf((term) => typeof term === 'function' && term),
  /** For the same player: those that pay for a change. */
  orderedProgress: {
    changeIn: sumOf((term) => typeof term !== 'function' && term.changeIn),
    when: ({ players, hasJustScored }, player) =>
      !hasJustScored && players[player].state.orderedAt !== players[player].state.steps,
  },
};
