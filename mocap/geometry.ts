// Small sums over posed skeletons. Each returns a new value, which the caller may change.
import { Quat, Vec3 } from '../core/math/index.js';
import { POSE_SIZE } from '../core/scene.js';

/** Every joint's position and quaternion in the world at one moment, `POSE_SIZE` numbers each. */
export type Frames = Float32Array;

/** Where a joint's quaternion starts among its numbers. */
export const ROTATION = 3;

export const positionOf = (frames: Frames, joint: number): Vec3 => new Vec3().load(frames, joint * POSE_SIZE);

export const rotationOf = (frames: Frames, joint: number): Quat =>
  new Quat().load(frames, joint * POSE_SIZE + ROTATION);

export function place(frames: Frames, joint: number, position: Vec3, rotation: Quat): void {
  position.store(frames, joint * POSE_SIZE);
  rotation.store(frames, joint * POSE_SIZE + ROTATION);
}

export function span(frames: Frames, from: number, to: number): Vec3 {
  const [a, b] = [from * POSE_SIZE, to * POSE_SIZE];
  return new Vec3(frames[b] - frames[a], frames[b + 1] - frames[a + 1], frames[b + 2] - frames[a + 2]);
}

/** How a joint has moved from one moment to another. */
export const travel = (from: Frames, to: Frames, joint: number): Vec3 =>
  positionOf(to, joint).subtract(positionOf(from, joint));

export const direction = (frames: Frames, from: number, to: number): Vec3 => span(frames, from, to).normalise();

export const midpoint = (frames: Frames, a: number, b: number): Vec3 =>
  positionOf(frames, a).add(span(frames, a, b), 0.5);

/** The unit vector along the part of `vector` that is square to a unit `axis`. */
export const squareTo = (vector: Vec3, axis: Vec3): Vec3 =>
  new Vec3().copy(vector).add(axis, -vector.dot(axis)).normalise();

/** The rotation that takes y to the unit vector `y`, and x as near to `x` as it can then go. */
export function frameOf(x: Vec3, y: Vec3): Quat {
  const swing = new Quat().between(new Vec3(0, 1, 0), y);
  const wanted = new Vec3().copy(x).unrotate(swing);
  return swing.turn(1, Math.atan2(-wanted.z, wanted.x));
}

/** Adds a weighted quaternion to a sum, from the same side of the sphere. Normalised, the sum is their blend. */
export function accumulate(sum: Quat, { x, y, z, w }: Quat, weight: number): Quat {
  const signed = sum.x * x + sum.y * y + sum.z * z + sum.w * w < 0 ? -weight : weight;
  return sum.set(sum.x + signed * x, sum.y + signed * y, sum.z + signed * z, sum.w + signed * w);
}
