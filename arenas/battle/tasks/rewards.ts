import type { Fighter } from '../rules/fighter.js';
import { STEP_SECONDS } from '../rules/options.js';
import type { Battle } from '../rules/simulation.js';
import { partAlong } from '../../../core/math/index.js';
import type { Reward, StepReward } from '../../../training/tasks/task.js';

type Place = Readonly<Record<'x' | 'z', number>>;

const growthOf = (measure: (fighter: Fighter) => number): Reward<Battle> => ({
  changeIn: ({ fighters }, player) => measure(fighters[player]),
});

/** 1 for each of its balls that hits an opponent. */
export const hit = growthOf(({ stats }) => stats.hits);
/** 1 for each opponent whose last health it takes. */
export const kill = growthOf(({ stats }) => stats.kills);
/** 1 each time that it runs out of health. */
export const death = growthOf(({ stats }) => stats.deaths);

/** Points gained from kits, less those lost to hits and the drain. */
export const health = growthOf(({ net }) => net.health);

/** Balls gained from boxes, less those fired. */
export const ammunition = growthOf(({ net }) => net.ammunition);

/** The part of a vector that points from a kart to a place. It is 0 where there is no such place. */
const towards = (place: Place | undefined, kart: Place, x: number, z: number): number =>
  place ? partAlong(x, z, place.x - kart.x, place.z - kart.z) : 0;

/** How narrowly the `aim` reward falls off: at 15 degrees it is a third. */
const AIM_SHARPNESS = 32;

/** 1 for a step spent facing the nearest opponent, and less the further it is off the nose. */
export const aim: StepReward<Battle> = (game, player) => {
  const { body, state } = game.karts[player];
  return Math.max(0, towards(game.nearestOpponent(player), body, state.forwardX, state.forwardZ)) ** AIM_SHARPNESS;
};

/** It goes by the velocity, since the distance jumps whenever what is nearest changes or moves elsewhere. */
const approachTo =
  (nearest: (game: Battle, player: number) => Place | undefined): StepReward<Battle> =>
  (game, player) => {
    const { body } = game.karts[player];
    return STEP_SECONDS * towards(nearest(game, player), body, body.vx, body.vz);
  };

/** Metres driven towards the nearest opponent. */
export const chase = approachTo((game, player) => game.nearestOpponent(player));

/** Metres driven towards the nearest health kit. */
export const forage = approachTo((game, player) => game.nearestKit(player));
