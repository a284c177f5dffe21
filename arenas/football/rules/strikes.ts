// Rapier sweeps a fast ball, but not a fast limb against a slow ball: in one step a kicking foot can pass right
// through it. So the few steps in which a limb may strike the ball are taken more finely.
import type { Humanoid } from '../../../core/bodies/humanoid/humanoid.js';
import { CONTROL_SECONDS, SOLVER } from '../../../core/bodies/humanoid/rig.js';
import { bodyIndex } from '../../../core/bodies/humanoid/skeleton.js';
import { Vec3 } from '../../../core/math/index.js';
import { POSE_SIZE } from '../../../core/scene.js';
import type { SpatialWorld } from '../../../core/physics/spatial-world.js';
import { BALL_RADIUS, type Ball } from './ball.js';

/** The ends of the limbs, which move fastest. */
const STRIKERS = ['lfoot', 'ltoes', 'rfoot', 'rtoes', 'lhand', 'rhand'].map(bodyIndex);
/** From the ball's centre: to a striker's origin when the two touch, and to a root whose limbs might reach it. */
const REACH = { striker: BALL_RADIUS + 0.12, root: 2.5 };
/** A whole step copes with a striker that closes in by this many metres in it. */
const SAFE_TRAVEL = 0.06;

/** In metres: from a body's origin to the ball's centre, what its shape and a control step of a kick can cover. */
const LIMB_REACH = 0.6;
/** In metres: a ball that is this low, and will stay so, is rolling. One that will stay above `flying` does not land. */
const GAP = { rolling: 0.01, flying: 0.1 };
/** In radians. Rapier turns no body by more than an eighth of a turn in a step, which would brake a rolling ball. */
const MOST_TURN = 0.7;

const vector = new Vec3();

/** Whether the next control step can be taken whole: the ball will not spin fast, bounce or meet a player within it. */
export function isClear({ position, velocity, spin }: Ball, players: readonly Humanoid[]): boolean {
  if (Math.max(spin.length(), velocity.length() / BALL_RADIUS) * CONTROL_SECONDS > MOST_TURN) return false;
  const [height, rise] = [position.y - BALL_RADIUS, Math.abs(velocity.y) * CONTROL_SECONDS];
  if (height + rise > GAP.rolling && height - rise < GAP.flying) return false;
  const reach = LIMB_REACH + velocity.length() * CONTROL_SECONDS;
  for (const { frames } of players) {
    for (let at = 0; at < frames.length; at += POSE_SIZE)
      if (vector.load(frames, at).subtract(position).length() < reach) return false;
  }
  return true;
}

export function isStrikeComing(world: SpatialWorld, ball: Ball, players: readonly Humanoid[]): boolean {
  for (const { pose, handles } of players) {
    if (vector.load(pose).subtract(ball.position).length() > REACH.root) continue;
    for (const body of STRIKERS) {
      const travel = world.velocity(handles[body], vector).subtract(ball.velocity).length() * SOLVER.stepSeconds;
      const distance = world.position(handles[body], vector).subtract(ball.position).length();
      if (travel > SAFE_TRAVEL && distance < REACH.striker + travel) return true;
    }
  }
  return false;
}
