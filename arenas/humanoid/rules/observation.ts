import { asFaced, headingOf } from '../../../core/bodies/humanoid/heading.js';
import { observeBody } from '../../../core/bodies/humanoid/proprioception.js';
import { JOINTS, POSE } from '../../../core/bodies/humanoid/skeleton.js';
import { offsetsOf } from '../../../core/layout.js';
import { Vec3 } from '../../../core/math/index.js';
import { FEET, fromRoot, partGap, positionGap, rotationGap, velocityGap, type Tracking } from './gaps.js';
import { PRACTICE_OBSERVATION, PREVIEW_STEPS } from './layout.js';

const AT = offsetsOf(PRACTICE_OBSERVATION);
/** A target holds for a step, which is half a step's lag, and a motor's damping adds three quarters of one. */
const LAG_BEYOND_A_STEP = 0.25;

const forward = new Vec3();
const vector = new Vec3();

/** Writes a vector as the body faces, and returns where the next goes. */
function put(given: Vec3, into: Float32Array, at: number): number {
  asFaced(given, forward, vector).store(into, at);
  return at + 3;
}

export function observe(game: Tracking, into: Float32Array, offset: number): void {
  const { body, reference, steps } = game;
  observeBody(body, into, offset);
  headingOf(body.pose, forward);

  const { poses } = reference;
  const next = reference.offsetOf(steps + 1) + POSE.angles;
  const after = reference.offsetOf(steps + 2) + POSE.angles;
  for (let joint = 0; joint < JOINTS.length; joint++) {
    const angle = poses[next + joint];
    into[offset + AT.referenceAngles + joint] = angle + LAG_BEYOND_A_STEP * (poses[after + joint] - angle);
  }

  let at = put(positionGap(game, vector), into, offset + AT.referenceGap);
  at = put(velocityGap(game, vector), into, at);
  for (const foot of FEET) at = put(partGap(game, foot, vector), into, at);
  for (const ahead of PREVIEW_STEPS) {
    at = put(reference.velocityAt(steps + ahead, vector), into, at);
    at = put(rotationGap(game, ahead, vector), into, at);
    for (const foot of FEET) at = put(fromRoot(reference.framesAt(steps + ahead), foot, vector), into, at);
  }
}
