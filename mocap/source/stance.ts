// Finds a pose in which a skeleton stands straight. Its bones' rotations are read against those of that pose.
import type { Vec3 } from '../../core/math/index.js';
import { direction, midpoint, type Frames } from '../geometry.js';
import { cheapest } from '../series.js';
import type { Limb } from './limb-fit.js';
import type { Limbs, Sides } from './limbs.js';

/** The cosine of 30 degrees. A rig that lays every bone along one axis is far outside it. */
const ALIGNED = 0.866;

export const centreOf = (pose: Frames, [left, right]: Sides<Limb>, joint: keyof Limb): Vec3 =>
  midpoint(pose, left[joint], right[joint]);

export const leftwards = (pose: Frames, [left, right]: Sides<Limb>): Vec3 => direction(pose, right.upper, left.upper);

/** From between the ankles to between the hips. */
export const legsUp = (pose: Frames, { legs }: Limbs): Vec3 =>
  centreOf(pose, legs, 'upper')
    .subtract(centreOf(pose, legs, 'lower'))
    .normalise();

/** From between the hips to between the shoulders. */
export const trunkUp = (pose: Frames, { legs, arms }: Limbs): Vec3 =>
  centreOf(pose, arms, 'upper')
    .subtract(centreOf(pose, legs, 'upper'))
    .normalise();

/** The cosine of the worst angle between the trunk and any bone of the legs, or between the shoulders and the hips. */
function straightness(pose: Frames, limbs: Limbs): number {
  const up = trunkUp(pose, limbs);
  const bones = limbs.legs.flatMap(({ upper, middle, lower }) => [
    direction(pose, middle, upper),
    direction(pose, lower, middle),
  ]);
  const square = leftwards(pose, limbs.legs).dot(leftwards(pose, limbs.arms));
  return Math.min(square, ...bones.map((bone) => bone.dot(up)));
}

export const isStanding = (pose: Frames, limbs: Limbs): boolean => straightness(pose, limbs) > ALIGNED;

/** The pose that is nearest to standing straight. A body can lie as straight, but not with its feet flat. */
export const straightest = (poses: readonly Frames[], limbs: Limbs, up: Vec3): Frames =>
  cheapest(poses, (pose) => -straightness(pose, limbs) - trunkUp(pose, limbs).dot(up));
