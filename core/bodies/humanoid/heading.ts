import type { Vec3 } from '../../math/index.js';
import { POSE } from './skeleton.js';

/**
 * The way a pose faces over the ground, as a unit vector. It is the root's twist about the vertical, so it changes
 * smoothly as the body falls: on its front it points to the head, and on its back to the feet.
 */
export function headingOf(pose: ArrayLike<number>, into: Vec3): Vec3 {
  const y = pose[POSE.rotation + 1];
  const w = pose[POSE.rotation + 3];
  const squared = y * y + w * w;
  return squared > 0 ? into.set((2 * y * w) / squared, 0, (w * w - y * y) / squared) : into.set(0, 0, 1);
}

/** A vector as seen by a body that faces `forward`: x to its left, y up and z ahead. `into` may be the vector. */
export const asFaced = ({ x, y, z }: Vec3, forward: Vec3, into: Vec3): Vec3 =>
  into.set(x * forward.z - z * forward.x, y, x * forward.x + z * forward.z);
