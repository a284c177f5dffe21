// The parts of the humanoid that retargeting works with.
import { forwardKinematics, FRAMES_SIZE } from '../../core/bodies/humanoid/kinematics.js';
import { BODIES, bodyIndex } from '../../core/bodies/humanoid/skeleton.js';
import { Quat } from '../../core/math/index.js';
import type { Frames } from '../geometry.js';
import type { Limb } from '../source/limb-fit.js';
import type { Limbs, Sides } from '../source/limbs.js';

export const bothSides = (name: string): Sides<number> => [bodyIndex(`l${name}`), bodyIndex(`r${name}`)];

function limbsOf(...names: readonly string[]): Sides<Limb> {
  const [upper, middle, lower] = names.map(bothSides);
  const limb = (side: number): Limb => ({ upper: upper[side], middle: middle[side], lower: lower[side] });
  return [limb(0), limb(1)];
}

export const BODY_LIMBS = {
  legs: limbsOf('femur', 'tibia', 'foot'),
  arms: limbsOf('humerus', 'radius', 'hand'),
  head: bodyIndex('head'),
} satisfies Limbs;

export const TOES = bothSides('toes');

/** Each body's rotation in its parent's frame when its joints are at zero. */
export const REST_ROTATIONS: readonly Quat[] = BODIES.map(({ rotation }) => new Quat(...rotation).normalise());

export function framesOf(pose: ArrayLike<number>): Frames {
  const frames = new Float32Array(FRAMES_SIZE);
  forwardKinematics(pose, frames);
  return frames;
}
