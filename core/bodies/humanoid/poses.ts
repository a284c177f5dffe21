import { Quat, Vec3, type Numbers } from '../../math/index.js';
import { POSE_SIZE } from '../../scene.js';
import { forwardKinematics, FRAMES_SIZE, lowestPoint } from './kinematics.js';
import { bodyIndex, jointIndex, JOINTS, POSE } from './skeleton.js';

/** A motion is a flat array: the root's velocity and spin in the world's axes, and then every joint's speed. */
export const MOTION = { velocity: 0, spin: 3, speeds: 6, size: 6 + JOINTS.length } as const;

export const STILL: ArrayLike<number> = new Float64Array(MOTION.size);

/** Left-side angles that put the feet flat under the hips and let the arms hang. */
const STANCE = { femurrz: -0.33, tibiarx: 0.16, footrx: -0.29, humerusrz: 1.4, humerusrx: -0.5, radiusrx: 0.3 };

const frames = new Float64Array(FRAMES_SIZE);
const rotation = new Quat();
const inverse = new Quat();
const vector = new Vec3();

/** Raises or lowers a pose until it just touches the ground. */
export function restOnGround(pose: Numbers): void {
  forwardKinematics(pose, frames);
  pose[POSE.position + 1] -= lowestPoint(frames);
}

const AT_EASE = new Float64Array(POSE.size);
rotation.identity().store(AT_EASE, POSE.rotation);
for (const [name, angle] of Object.entries(STANCE)) {
  AT_EASE[POSE.angles + jointIndex(`l${name}`)] = angle;
  AT_EASE[POSE.angles + jointIndex(`r${name}`)] = name.endsWith('x') ? angle : -angle;
}

/** At ease over a point on the ground. A heading of zero faces +z, and a quarter turn faces +x. */
export function standingPose(x = 0, z = 0, heading = 0): Float64Array {
  const pose = AT_EASE.slice();
  vector.set(x, 0, z).store(pose, POSE.position);
  rotation.identity().turn(1, heading).store(pose, POSE.rotation);
  restOnGround(pose);
  return pose;
}

forwardKinematics(standingPose(), frames);
export const STANDING_HEAD_HEIGHT = frames[bodyIndex('head') * POSE_SIZE + 1];

/** Writes the steady motion that takes one pose to another in the given time. */
export function motionBetween(from: ArrayLike<number>, to: ArrayLike<number>, seconds: number, into: Numbers): void {
  for (let i = 0; i < 3; i++) into[MOTION.velocity + i] = (to[POSE.position + i] - from[POSE.position + i]) / seconds;
  rotation.load(to, POSE.rotation).multiply(inverse.load(from, POSE.rotation).invert());
  rotation
    .toRotationVector(vector)
    .scale(1 / seconds)
    .store(into, MOTION.spin);
  for (let i = 0; i < JOINTS.length; i++) {
    into[MOTION.speeds + i] = (to[POSE.angles + i] - from[POSE.angles + i]) / seconds;
  }
}
