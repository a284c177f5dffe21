import { attackSign, PUCK, RINK } from '../rules/rink.js';
import type { HockeySimulation } from '../rules/simulation.js';
import { length2 } from '../../../core/math/index.js';
import { defineTask, type Reward, type Start } from '../../../training/tasks/task.js';
import { hasGoal } from '../../../training/tasks/whole-match.js';
import { bearings } from './features.js';
import { overview } from './overview.js';
import * as rewards from './rewards.js';

/** In metres, m/s and radians. Sideways figures reach either way. */
const KEEPER = { fromGoal: 3, aside: 1, turned: 0.2 };
const SHOT = { fromGoal: [35, 50], aside: 20, speed: [14, 20] } as const;
/** A puck that comes in at an angle needs more than its radius to clear a post. */
const WIDEST_AIM = RINK.goalHalfWidth - 1.4 * PUCK.radius;

/**
 * The team's first kart stands 3 m before its goal. The puck comes at 14 to 20 m/s from 35 to 50 m away and up to 20 m
 * aside, towards anywhere between the posts.
 */
const incoming: Start<HockeySimulation> = (game, random, team) => {
  const outwards = attackSign(team);
  const within = (reach: number): number => random.between(-reach, reach);
  const zAt = (fromGoal: number): number => outwards * (fromGoal - RINK.halfLength);
  const keeper = game.karts[(team * game.karts.length) / 2];
  keeper.place(within(KEEPER.aside), zAt(KEEPER.fromGoal), team * Math.PI + within(KEEPER.turned));

  const [x, fromGoal] = [within(SHOT.aside), random.between(...SHOT.fromGoal)];
  const across = within(WIDEST_AIM) - x;
  const perMetre = random.between(...SHOT.speed) / length2(across, fromGoal);
  game.placePuck(x, zAt(fromGoal), perMetre * across, -outwards * perMetre * fromGoal);
};

/** The fall in the metres by which the player and the puck would miss each other, if both went on as they are. */
const intercept: Reward<HockeySimulation> = {
  changeIn({ karts, puck }, player) {
    const { x, z, vx, vz } = karts[player].body;
    const [closingX, closingZ] = [puck.vx - vx, puck.vz - vz];
    return -Math.abs((x - puck.x) * closingZ - (z - puck.z) * closingX) / (length2(closingX, closingZ) || 1);
  },
};

/** A touch is not enough, since a deflected puck may still go in. It must stop, or turn away from that end. */
const isSaved = (game: HockeySimulation): boolean => !hasGoal(game) && game.puck.z * game.puck.vz <= 0;

/** An episode ends at a goal, or with `success` when the puck stops or turns away. */
export const keeper = defineTask<HockeySimulation>({
  about: 'Save one shot on target',
  arena: 'hockey-v1',
  starts: { incoming },
  rewards: { ...rewards, intercept },
  features: { bearings, overview },
  defaults: {
    options: { players: 1, seconds: 30, goals: 1 },
    starts: { incoming: 1 },
    rewards: { goal: 1, intercept: 0.3, approach: 0.03 },
    actions: ['acceleration', 'steer'],
  },
  terminated: (game) => hasGoal(game) || isSaved(game),
  metrics: (game) => ({ success: Number(isSaved(game)) }),
});
