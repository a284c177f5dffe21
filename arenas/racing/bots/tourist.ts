import { clamp, length2 } from '../../../core/math/index.js';
import { CAR, steeringLock } from '../rules/car-model.js';
import { COURSE, OBSERVED } from '../rules/observation.js';
import type { AgentFactory } from '../../../agents/agent.js';

/** In m/s, and then in m/s^2: about half of what the tyres have. */
const PACE = { top: 28, turning: 7, braking: 6 };
/** Course points: the one that it steers for, the last that it looks at, and how far apart three that measure a bend are. */
const POINTS = { aim: 7, last: 24, span: 3 };
/** Extra steering, as a share, for the tyres' slip. */
const UNDERSTEER = 0.15;
/** The error of speed that takes a pedal to the floor, in m/s. */
const FULL_PEDAL = { throttle: 4, brake: 8 };

type Point = readonly [x: number, z: number];

const centreAt = (seen: Float32Array, point: number): Point => [
  seen[OBSERVED.centreLine + 3 * point],
  seen[OBSERVED.centreLine + 3 * point + 2],
];

/** Of the circle through three points. */
function radiusThrough([ax, az]: Point, [bx, bz]: Point, [cx, cz]: Point): number {
  const sides = length2(bx - ax, bz - az) * length2(cx - bx, cz - bz) * length2(cx - ax, cz - az);
  return sides / Math.abs(2 * ((bx - ax) * (cz - az) - (bz - az) * (cx - ax)));
}

/** The most from which it can still slow for every bend in sight. */
function safeSpeed(seen: Float32Array, speed: number): number {
  const { span, last } = POINTS;
  const spacing = COURSE.seconds * Math.max(speed, COURSE.leastSpeed);
  let safe = PACE.top;
  for (let point = 0; point + 2 * span <= last; point++) {
    const radius = radiusThrough(centreAt(seen, point), centreAt(seen, point + span), centreAt(seen, point + 2 * span));
    safe = Math.min(safe, Math.sqrt(PACE.turning * radius + 2 * PACE.braking * point * spacing));
  }
  return safe;
}

function drive(seen: Float32Array, action: Float32Array): void {
  const speed = seen[OBSERVED.velocity + 2];
  const [x, z] = centreAt(seen, POINTS.aim);
  const curvature = (2 * x) / (x * x + z * z);
  const shortfall = Math.min(safeSpeed(seen, speed), Math.sqrt(PACE.turning / Math.abs(curvature))) - speed;
  action[0] = clamp(shortfall / (shortfall > 0 ? FULL_PEDAL.throttle : FULL_PEDAL.brake), -1, 1);
  action[1] = clamp(((1 + UNDERSTEER) * 2 * CAR.halfWheelbase * curvature) / steeringLock(speed), -1, 1);
}

/** Keeps to the middle of the road, no faster than it can see. It has no map and no memory, so a camera can copy it. */
export const tourist: AgentFactory = ({ players, observation, action }) => ({
  act(seen, actions) {
    for (let player = 0; player < players; player++) {
      drive(seen.subarray(player * observation.size), actions.subarray(player * action.size));
    }
  },
});
