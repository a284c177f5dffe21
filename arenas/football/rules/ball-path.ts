// Where a ball will go if nobody touches it.
import { decay, type Vec3 } from '../../../core/math/index.js';
import { BALL_RADIUS, BALL_SPEC, BALL_SURFACE, REBOUND } from './ball.js';
import { isInGoalMouth, type Pitch } from './pitch.js';

export type Moving = Readonly<Record<'position' | 'velocity', Vec3>>;

/** In metres: how far a ball rolls for each m/s. */
export const ROLL = 1.8;
/** The share of its velocity that a ball in the air loses in a second, and gravity in m/s². */
export const [DRAG, GRAVITY] = [BALL_SPEC.drag!.linear, 9.81];

/** The share of its speed that a ball keeps as it starts to roll, which is a hollow sphere's. */
const ROLLING_SHARE = 0.6;
/** In m/s. A ball that rises slower than this has stopped bouncing. */
const LEAST_BOUNCE = 1;

/** On endless ground: it flies, bounces and then rolls. A ball in the air is taken to have no spin. */
export function ballAfter({ position, velocity }: Moving, seconds: number, into: Vec3): Vec3 {
  let [height, rise] = [Math.max(0, position.y - BALL_RADIUS), velocity.y];
  // The share of its first speed over the ground that it has left, and how many seconds at that first speed it has gone.
  let [left, gone] = [1, 0];
  for (let bounces = 0; bounces === 0 || rise > LEAST_BOUNCE; bounces++) {
    const impact = Math.sqrt(rise * rise + 2 * GRAVITY * height);
    const flying = Math.min(seconds, (rise + impact) / GRAVITY);
    const flown = (1 - decay(DRAG * flying)) / DRAG;
    [gone, left, seconds] = [gone + left * flown, left * (1 - DRAG * flown), seconds - flying];
    height = Math.max(0, height + rise * flown - (GRAVITY * (flying - flown)) / DRAG);
    if (seconds === 0) break;
    if (bounces === 0 && impact > 2 * LEAST_BOUNCE) left *= ROLLING_SHARE;
    [height, rise] = [0, BALL_SURFACE.restitution * impact * (1 - DRAG * flown)];
  }
  into.copy(position).add(velocity, gone + left * ROLL * (1 - decay(seconds / ROLL))).y = BALL_RADIUS + height;
  return into;
}

const offTheLine = (at: number, line: number): number =>
  Math.abs(at) > line
    ? Math.sign(at) * Math.max(-line, line - REBOUND.share * ROLLING_SHARE * (Math.abs(at) - line))
    : at;

/** The same on a pitch, where it comes back off the lines. A ball that goes in stays on the goal line. */
export function ballOnPitchAfter(ball: Moving, seconds: number, pitch: Pitch, into: Vec3): Vec3 {
  const { x, y, z } = ballAfter(ball, seconds, into);
  const { position } = ball;
  const line = Math.sign(z) * pitch.halfLength;
  const crossing = position.x + ((x - position.x) * (line - position.z)) / (z - position.z);
  if (Math.abs(z) > pitch.halfLength && isInGoalMouth(pitch, crossing, y)) return into.set(crossing, y, line);
  return into.set(offTheLine(x, pitch.halfWidth), y, offTheLine(z, pitch.halfLength));
}
