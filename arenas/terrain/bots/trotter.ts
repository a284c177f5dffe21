import { JOINTS, MOUNTS } from '../rules/spider/anatomy.js';
import { cos, sin, Vec3 } from '../../../core/math/index.js';
import { OBSERVED } from '../rules/layout.js';
import type { AgentFactory } from '../../../agents/agent.js';

const STRIDES_PER_SECOND = 2.5;
/** In radians: how far a hip swings, and how far a leg lifts or presses. */
const REACH = { swing: 0.6, lift: 0.25 };
/** In radians of the beat. The body bounces, so a foot leaves the ground well before its leg lifts. */
const LIFT_LAG = 1.2;
/** The way that each foot goes when its hip swings forwards, in the torso's frame. */
const SWEEPS = MOUNTS.map((mount) => new Vec3(1, 0, 0).rotate(mount));

/** Steps with opposite legs together, to a fixed beat. It never turns to face its way, and heeds nothing of the ground. */
export const trotter: AgentFactory = ({ players, observation, stepSeconds }) => {
  let phase = 0;
  return {
    act(observations, actions) {
      phase += 2 * Math.PI * STRIDES_PER_SECOND * stepSeconds;
      for (let player = 0; player < players; player++) {
        const x = observations[player * observation.size + OBSERVED.direction];
        const z = observations[player * observation.size + OBSERVED.direction + 1];
        SWEEPS.forEach((sweep, leg) => {
          const beat = phase + leg * Math.PI;
          const at = player * JOINTS.length + 2 * leg;
          actions[at] = REACH.swing * (sweep.x * x + sweep.z * z) * sin(beat);
          actions[at + 1] = -REACH.lift * cos(beat - LIFT_LAG);
        });
      }
    },
  };
};
