// Captured hands are the least reliable part of a take, and the body's fingers are long and straight.
import { BODIES, JOINTS, POSE } from '../../core/bodies/humanoid/skeleton.js';
import { clamp, Quat, Vec3 } from '../../core/math/index.js';
import { positionOf, rotationOf, squareTo, type Frames } from '../geometry.js';
import { smooth } from '../series.js';
import { BODY_LIMBS, bothSides } from './body.js';
import { fitBody } from './joint-fit.js';

export const HAND_BODIES = ['hand', 'fingers', 'thumb'].flatMap(bothSides);

const HAND_JOINTS = JOINTS.filter(({ name }) => /wrist|hand/.test(name));
const SMOOTHING_FRAMES = 4;
/** In metres: from the wrist to the fingertips, and how high they are kept. */
const HAND_LENGTH = 0.15;
const FINGERTIP_HEIGHT = 0.025;
const UP = new Vec3(0, 1, 0);

/** Hand markers sit close together and are often swapped, so captured hands flick about. */
export function steadyHands(poses: readonly Float32Array[]): void {
  for (const { index } of HAND_JOINTS) {
    const angles = poses.map((pose) => pose[POSE.angles + index]);
    smooth(angles, SMOOTHING_FRAMES).forEach((angle, at) => (poses[at][POSE.angles + index] = angle));
  }
}

/** Bends back a hand that would go through the ground, so that the body leans on its palm and not on its fingertips. */
export function keepHandsAbove(ground: number, pose: Float32Array, frames: Frames): void {
  for (const { lower: hand } of BODY_LIMBS.arms) {
    const rotation = rotationOf(frames, hand);
    const along = new Vec3(0, -1, 0).rotate(rotation);
    const slope = clamp((ground + FINGERTIP_HEIGHT - positionOf(frames, hand).y) / HAND_LENGTH, -1, 0);
    if (along.y >= slope) continue;
    const raised = squareTo(along, UP)
      .scale(Math.sqrt(1 - slope * slope))
      .add(UP, slope);
    const target = new Quat().between(along, raised.normalise()).multiply(rotation);
    fitBody(hand, rotationOf(frames, BODIES[hand].parent), target, pose, pose);
  }
}
