// Ways to stand other than at ease, made by formula.
import { restOnGround, standingPose } from '../../../core/bodies/humanoid/poses.js';
import { jointIndex, POSE } from '../../../core/bodies/humanoid/skeleton.js';
import { Quat, type Random } from '../../../core/math/index.js';

/** In radians: what a full squat adds to standing. With the trunk leaning so far, the feet stay flat. */
const SQUAT = { femurrx: -2.3, tibiarx: 2.1, footrx: -0.45, lowerbackrx: 0.2 };
export const SQUAT_LEAN = 0.65;
/** As a share of a full squat, and then in radians: how people's ways of standing differ. */
const DEEPEST = 0.25;
const HABITS = { tilt: 0.25, lean: 0.12, width: 0.08, stagger: 0.1, toeOut: 0.25, arms: 0.3 };

/** Adds to a joint of the back, or to one of each side. `right` is the right side's share. */
function add(pose: Float64Array, joint: string, angle: number, right = joint.endsWith('x') ? 1 : -1): void {
  if (joint.includes('back')) return void (pose[POSE.angles + jointIndex(joint)] += angle);
  pose[POSE.angles + jointIndex(`l${joint}`)] += angle;
  pose[POSE.angles + jointIndex(`r${joint}`)] += right * angle;
}

export function squatting(depth: number): Float64Array {
  const pose = standingPose();
  for (const [joint, angle] of Object.entries(SQUAT)) add(pose, joint, depth * angle);
  new Quat().turn(0, depth * SQUAT_LEAN).store(pose, POSE.rotation);
  return pose;
}

/** With the feet flat on the ground. */
export function anyStance(random: Random): Float64Array {
  const depth = random.between(0, DEEPEST);
  const pose = squatting(depth);
  const [tilt, lean, width, stagger, toeOut, arms] = Object.values(HABITS).map((most) => random.between(-most, most));
  new Quat().turn(0, depth * SQUAT_LEAN + tilt).store(pose, POSE.rotation);
  add(pose, 'femurrx', -tilt);
  add(pose, 'lowerbackrx', (lean - tilt) / 2);
  add(pose, 'upperbackrx', (lean - tilt) / 2);
  add(pose, 'femurrz', width + HABITS.width / 4);
  add(pose, 'femurrx', stagger, -1);
  add(pose, 'footrx', -stagger, -1);
  add(pose, 'femurry', toeOut);
  add(pose, 'humerusrx', arms);
  add(pose, 'radiusrx', Math.abs(arms));
  restOnGround(pose);
  return pose;
}
