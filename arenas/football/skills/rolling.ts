// Where a player can meet a ball, and how to send one.
import { clamp, length2, Vec3 } from '../../../core/math/index.js';
import { ballAfter, DRAG, GRAVITY, ROLL, type Moving } from '../rules/ball-path.js';
import { BALL_RADIUS } from '../rules/ball.js';

/** In m/s. A ball this fast has all the pace that a kick needs. */
export const ENOUGH_PACE = 7;
/** In seconds: a nudge should bring the ball to rest where the target will be by then. */
export const NUDGE_AHEAD = 2.5;

/** How a player is taken to run for a ball: after a delay in seconds, at a speed in m/s, until it is within a reach in metres. */
const CHASE = { delay: 0.3, speed: 3, reach: 0.4 };
/** In seconds: how far ahead a meeting is looked for, and in what steps. */
const SEARCH = { seconds: 3, step: 0.1 };

const roll = new Vec3();

/** Where the ball will pass nearest to a place. Returns in how many seconds. */
export function findPassing(ball: Moving, place: Vec3, into: Vec3): number {
  const { position, velocity } = ball;
  const along = (place.x - position.x) * velocity.x + (place.z - position.z) * velocity.z;
  const atFullSpeed = Math.max(0, along / (velocity.x ** 2 + velocity.z ** 2 || 1));
  const decay = position.y > 2 * BALL_RADIUS || velocity.y > 1 ? 1 / DRAG : ROLL;
  const seconds = Math.min(SEARCH.seconds, -decay * Math.log(Math.max(0, 1 - atFullSpeed / decay)));
  ballAfter(ball, seconds, into);
  return seconds;
}

/** Where a player at a place could first reach the ball. Returns in how many seconds. */
export function findMeeting(ball: Moving, place: Vec3, into: Vec3): number {
  const shortfall = (seconds: number): number => {
    const { x, z } = ballAfter(ball, seconds, into);
    return length2(x - place.x, z - place.z) - CHASE.reach - CHASE.speed * Math.max(0, seconds - CHASE.delay);
  };
  let [seconds, before, now] = [0, Infinity, shortfall(0)];
  while (now > 0 && seconds < SEARCH.seconds) [before, now] = [now, shortfall((seconds += SEARCH.step))];
  // Between two steps, so that the meeting moves smoothly.
  if (now < 0 && seconds > 0) shortfall((seconds += (SEARCH.step * now) / (before - now)));
  return seconds;
}

/** The point on the ground where the ball would pass nearest to a place, if it were left to roll. */
export function nearestOnPath({ position, velocity }: Moving, place: Vec3, into: Vec3): Vec3 {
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
