import { CONTROL } from '../../../core/bodies/kart-model.js';
import { OBSERVED } from '../rules/observation.js';
import { PUCK } from '../rules/rink.js';
import { atan2, length2 } from '../../../core/math/index.js';
import type { AgentFactory } from '../../../agents/agent.js';

const STEER_GAIN = 4;
const CRUISING_SPEED = 15;
/** It backs round when its target is further off the nose than this, in radians. */
const REVERSE_BEYOND = 1.2;

/** Every kart drives at the side of the puck that faces away from the goal. */
export const chaser: AgentFactory = (seat) => ({
  act(seen, actions) {
    for (let player = 0; player < seat.players; player++) {
      const from = player * seat.observation.size;
      const to = player * seat.action.size;
      const puckX = seen[from + OBSERVED.puck];
      const puckZ = seen[from + OBSERVED.puck + 1];
      const shotX = seen[from + OBSERVED.goal] - puckX;
      const shotZ = seen[from + OBSERVED.goal + 1] - puckZ;
      const behind = PUCK.radius / length2(shotX, shotZ);
      const bearing = atan2(puckX - behind * shotX, puckZ - behind * shotZ);
      const speed = seen[from + OBSERVED.velocity + 1];

      if (Math.abs(bearing) > REVERSE_BEYOND) actions[to + CONTROL.brake] = 1;
      else if (speed < CRUISING_SPEED) actions[to + CONTROL.acceleration] = 1;
      actions[to + CONTROL.steer] = STEER_GAIN * (speed < 0 ? -bearing : bearing);
    }
  },
});
