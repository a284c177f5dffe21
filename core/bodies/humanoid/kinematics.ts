import { Quat, Vec3, type Numbers } from '../../math/index.js';
import { POSE_SIZE } from '../../scene.js';
import { BODIES, capsulesOf, POSE } from './skeleton.js';

/** Every body's position and quaternion in the world, `POSE_SIZE` numbers each, as `Simulation.poses` writes them. */
export const FRAMES_SIZE = BODIES.length * POSE_SIZE;

const LINKS = BODIES.map(({ parent, position, rotation, anchor, joints }) => {
  const rest = new Quat(...rotation).normalise();
  const pivot = new Vec3(...anchor).rotate(rest).add(new Vec3(...position));
  return { parent, rest, pivot, anchor: new Vec3(...anchor), joints };
});

const CAPSULES = BODIES.map(capsulesOf);

const position = new Vec3();
const offset = new Vec3();
const rotation = new Quat();

/** Writes the frames of the pose that starts at `poseOffset`. */
export function forwardKinematics(pose: ArrayLike<number>, frames: Numbers, poseOffset = 0): void {
  for (let i = 0; i < POSE_SIZE; i++) frames[i] = pose[poseOffset + i];
  for (let body = 1; body < LINKS.length; body++) {
    const { parent, rest, pivot, anchor, joints } = LINKS[body];
    rotation.load(frames, parent * POSE_SIZE + POSE.rotation);
    position.load(frames, parent * POSE_SIZE).add(offset.copy(pivot).rotate(rotation));
    rotation.multiply(rest);
    for (const { axis, index } of joints) rotation.turn(axis, pose[poseOffset + POSE.angles + index]);
    position.subtract(offset.copy(anchor).rotate(rotation)).store(frames, body * POSE_SIZE);
    rotation.store(frames, body * POSE_SIZE + POSE.rotation);
  }
}

/** The height of the lowest point on one body's surface. */
export function lowestPointOf(frames: ArrayLike<number>, body: number): number {
  rotation.load(frames, body * POSE_SIZE + POSE.rotation);
  const up = offset.set(0, 1, 0).unrotate(rotation);
  let lowest = Infinity;
  for (const { radius, centre, reach } of CAPSULES[body]) {
    lowest = Math.min(lowest, centre.dot(up) - Math.abs(reach.dot(up)) - radius);
  }
  return frames[body * POSE_SIZE + 1] + lowest;
}

/** The height of the lowest point on the whole humanoid. */
export function lowestPoint(frames: ArrayLike<number>): number {
  let lowest = Infinity;
  for (let body = 0; body < BODIES.length; body++) lowest = Math.min(lowest, lowestPointOf(frames, body));
  return lowest;
}
