import { STEP_SECONDS } from '../rules/options.js';
import { attackSign, RINK } from '../rules/rink.js';
import type { HockeySimulation } from '../rules/simulation.js';
import { length2, partAlong } from '../../../core/math/index.js';
import type { PlanarBody } from '../../../core/physics/planar-world.js';
import { oneFor } from '../../../training/tasks/event-rewards.js';
import type { Reward, StepReward } from '../../../training/tasks/task.js';

type HockeyReward = StepReward<HockeySimulation>;

/** Metres that a body closed in on a point in one step. It goes by velocity, so that a face-off's jump earns nothing. */
const travelTowards = (body: PlanarBody, x: number, z: number): number =>
  STEP_SECONDS * partAlong(body.vx, body.vz, x - body.x, z - body.z);

const goalZ = (team: number): number => attackSign(team) * (RINK.halfLength + RINK.goalDepth);

export { goal } from '../../../training/tasks/event-rewards.js';

/** 1 when the player touches the puck. */
export const touch = oneFor('touch');

/** 1 when its touch sends the puck straight at the goal, fast enough to get there. */
export const onTarget = oneFor('shot');

/** Metres that the puck came closer to the opponents' goal. */
export const puckAdvance: HockeyReward = ({ puck }, _, team) => travelTowards(puck, 0, goalZ(team));

/** Metres that the puck went further from the team's own goal. With `puckAdvance`, it sums to zero over both teams. */
export const puckClearance: HockeyReward = ({ puck }, _, team) => -travelTowards(puck, 0, goalZ(1 - team));

/** Metres that the player drove towards the puck. */
export const approach: HockeyReward = ({ karts, puck }, player) => travelTowards(karts[player].body, puck.x, puck.z);

/** The change in the seconds of nitro that the player has left. It stands for their worth after the episode's goal. */
export const nitro: Reward<HockeySimulation> = { changeIn: ({ karts }, player) => karts[player].state.nitro };

/** Getting behind the puck: the change in the cosine between the player's line to it, and its line to the goal. */
export const lineUp: Reward<HockeySimulation> = {
  changeIn({ karts, puck }, player, team) {
    const { x, z } = karts[player].body;
    const toGoalZ = goalZ(team) - puck.z;
    const lengths = length2(puck.x - x, puck.z - z) * length2(puck.x, toGoalZ);
    return ((puck.x - x) * -puck.x + (puck.z - z) * toGoalZ) / (lengths || 1);
  },
};
