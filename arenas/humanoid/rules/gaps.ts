// How far the body is from its reference, in the world's axes.
import type { Humanoid } from '../../../core/bodies/humanoid/humanoid.js';
import { MOTION } from '../../../core/bodies/humanoid/poses.js';
import { BODIES, bodyIndex, POSE } from '../../../core/bodies/humanoid/skeleton.js';
import { Quat, Vec3 } from '../../../core/math/index.js';
import { POSE_SIZE } from '../../../core/scene.js';
import type { Reference } from './reference.js';

/** A body, so many steps into the motion that it follows. */
export interface Tracking {
  readonly body: Humanoid;
  readonly reference: Reference;
  readonly steps: number;
}

export const FEET = ['lfoot', 'rfoot'].map(bodyIndex);

const other = new Vec3();
const root = new Vec3();
const gap = new Vec3();
const rotation = new Quat();
const inverse = new Quat();

export const fromRoot = (frames: ArrayLike<number>, body: number, into: Vec3): Vec3 =>
  into.load(frames, body * POSE_SIZE).subtract(root.load(frames));

export const positionGap = ({ body, reference, steps }: Tracking, into: Vec3): Vec3 =>
  into.load(reference.poses, reference.offsetOf(steps)).subtract(other.load(body.pose));

export const velocityGap = ({ body, reference, steps }: Tracking, into: Vec3): Vec3 =>
  reference.velocityAt(steps, into).subtract(other.load(body.motion, MOTION.velocity));

/** The rotation that would turn the body's root as the reference's is, so many steps ahead. */
export function rotationGap({ body, reference, steps }: Tracking, ahead: number, into: Vec3): Vec3 {
  rotation.load(reference.poses, reference.offsetOf(steps + ahead) + POSE.rotation);
  return rotation.multiply(inverse.load(body.pose, POSE.rotation).invert()).toRotationVector(into);
}

/** Of one part, with the two roots put together. */
export const partGap = ({ body, reference, steps }: Tracking, part: number, into: Vec3): Vec3 =>
  fromRoot(reference.framesAt(steps), part, into).subtract(fromRoot(body.frames, part, other));

/** The mean body position error, relative to the root. */
export function bodyError(game: Tracking): number {
  let sum = 0;
  for (let part = 0; part < BODIES.length; part++) sum += partGap(game, part, gap).length();
  return sum / BODIES.length;
}
