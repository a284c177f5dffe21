// A guess at how much likelier the first team is to score next than the second, from the ball alone.
import { BALL_RADIUS, type Ball } from '../rules/ball.js';
import type { Pitch } from '../rules/pitch.js';
import { clamp } from '../../../core/math/index.js';
import { ROLL } from '../rules/ball-path.js';

/** What a ball at rest is worth for lying on the goal line, and for the goal filling its whole view. */
const WORTH = { upfield: 0.35, view: 0.5 };
/** A ball on its way in is worth 1, less this for each second that it has yet to roll, and at least `least`. */
const ON_TARGET = { lostASecond: 0.12, least: 0.6, doubtMetres: 0.3 };
/** The share of the rest of its way that a ball comes back from a line. */
const REBOUND = 0.5;
/** Of a hollow ball that skids: the share of its rolling speed that comes of its spin. */
const SPIN_SHARE = 0.4;

const viewOfGoal = ({ goal }: Pitch, x: number, gap: number): number =>
  (Math.atan2(goal.halfWidth - x, gap) + Math.atan2(goal.halfWidth + x, gap)) / Math.PI;

function rebounded(place: number, line: number): number {
  const within = clamp(place, -line, line);
  return clamp(within - REBOUND * (place - within), -line, line);
}

function atRest(x: number, z: number, pitch: Pitch): number {
  const { halfLength } = pitch;
  return (
    (WORTH.upfield * z) / halfLength +
    WORTH.view * (viewOfGoal(pitch, x, halfLength - z) - viewOfGoal(pitch, x, halfLength + z))
  );
}

/** From -1 to 1. It is of where the ball will roll, so a touch changes it at once. */
export function prospectOf({ position, velocity, spin }: Ball, pitch: Pitch): number {
  const rollX = ROLL * ((1 - SPIN_SHARE) * velocity.x - SPIN_SHARE * BALL_RADIUS * spin.z);
  const rollZ = ROLL * ((1 - SPIN_SHARE) * velocity.z + SPIN_SHARE * BALL_RADIUS * spin.x);
  const [x, z] = [position.x + rollX, position.z + rollZ];
  const resting = atRest(rebounded(x, pitch.halfWidth), rebounded(z, pitch.halfLength), pitch);
  if (Math.abs(z) <= pitch.halfLength || rollZ * z <= 0) return resting;

  const share = Math.max(0, (Math.sign(z) * pitch.halfLength - position.z) / rollZ);
  const wide = Math.abs(position.x + share * rollX) - pitch.goal.halfWidth;
  const scoring = Math.max(ON_TARGET.least, 1 + ON_TARGET.lostASecond * ROLL * Math.log(1 - share));
  return resting + (Math.sign(z) * scoring - resting) / (1 + Math.exp(wide / ON_TARGET.doubtMetres));
}
