// Where a ball will go.
import { clamp, Vec3 } from '../../../core/math/index.js';
import type { Surroundings } from './drills/cues.js';

/** In m/s. A ball this fast has all the pace that a kick needs. */
export const ENOUGH_PACE = 7;
/** In metres: how far a ball rolls for each m/s. */
export const ROLL = 1.8;
/** In seconds: a nudge should bring the ball to rest where the target will be by then. */
export const NUDGE_AHEAD = 2.5;
/** The share of its velocity that a ball in the air loses in a second, and gravity in m/s². */
const [DRAG, GRAVITY] = [0.3, 9.81];

const roll = new Vec3();

/** The point on the ground where the ball would pass nearest to a place, if it were left to roll. */
export function nearestOnPath({ position, velocity }: Surroundings['ball'], place: Vec3, into: Vec3): Vec3 {
  roll.set(velocity.x, 0, velocity.z).scale(ROLL);
  const along = into.copy(place).subtract(position).dot(roll) / (roll.dot(roll) || 1);
  return into.set(position.x, 0, position.z).add(roll, clamp(along, 0, 1));
}

/** The speed at which to roll a ball, for 2.5 to 5 m/s to be left after 5 to 10 m. It is a fit, good to 0.1 m/s. */
export const launchFor = (metres: number, speed: number): number =>
  speed + metres * (0.69 - 0.027 * speed - 0.003 * metres);

/** The upward speed with which a ball that sets off at `speed` over the ground is `rise` higher after so many metres. */
export function liftFor(metres: number, speed: number, rise: number): number {
  const seconds = -Math.log(1 - (DRAG * metres) / speed) / DRAG;
  return ((rise + (GRAVITY * seconds) / DRAG) * speed) / metres - GRAVITY / DRAG;
}
