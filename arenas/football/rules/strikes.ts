// Rapier sweeps a fast ball, but not a fast limb against a slow ball: in one step a kicking foot can pass right
// through it. So the few steps in which a limb may strike the ball are taken more finely.
import type { Humanoid } from '../../../core/bodies/humanoid/humanoid.js';
import { SOLVER } from '../../../core/bodies/humanoid/rig.js';
import { bodyIndex } from '../../../core/bodies/humanoid/skeleton.js';
import { Vec3 } from '../../../core/math/index.js';
import type { SpatialWorld } from '../../../core/physics/spatial-world.js';
import { BALL_RADIUS, type Ball } from './ball.js';

/** The ends of the limbs, which move fastest. */
const STRIKERS = ['lfoot', 'ltoes', 'rfoot', 'rtoes', 'lhand', 'rhand'].map(bodyIndex);
/** From the ball's centre: to a striker's origin when the two touch, and to a root whose limbs might reach it. */
const REACH = { striker: BALL_RADIUS + 0.12, root: 2.5 };
/** A whole step copes with a striker that closes in by this many metres in it. */
const SAFE_TRAVEL = 0.06;

const vector = new Vec3();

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
