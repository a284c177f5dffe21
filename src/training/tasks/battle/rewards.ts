import type { Fighter } from '../../../arenas/battle/fighter.js';
import { nearestOpponent } from '../../../arenas/battle/observation.js';
import type { Battle } from '../../../arenas/battle/simulation.js';
import { length2 } from '../../../arenas/math/scalar.js';
import type { Reward, StepReward } from '../task.js';

const growthOf = (measure: (fighter: Fighter) => number): Reward<Battle> => ({
  changeIn: ({ fighters }, player) => measure(fighters[player]),
});

export const hit = growthOf(({ stats }) => stats.hits);
export const kill = growthOf(({ stats }) => stats.kills);
export const death = growthOf(({ stats }) => stats.deaths);

/** Points gained from kits, less those lost to hits and the drain. */
export const health = growthOf(({ net }) => net.health);

/** Balls gained from boxes, less those fired. */
export const ammunition = growthOf(({ net }) => net.ammunition);

/** How narrowly the `aim` reward falls off: at 15 degrees it is a third. */
const AIM_SHARPNESS = 32;

/** 1 for a step spent facing the nearest opponent, and less the further it is off the nose. */
export const aim: StepReward<Battle> = (game, player) => {
  const { body, state } = game.karts[player];
  const { x, z } = nearestOpponent(game, player) ?? body;
  const facing =
    ((x - body.x) * state.forwardX + (z - body.z) * state.forwardZ) / (length2(x - body.x, z - body.z) || 1);
  return Math.max(0, facing) ** AIM_SHARPNESS;
};
