// Stands a motion on the ground. The body's feet are not the performer's size and capture floors are never quite level,
// so copied rotations alone leave feet that hover, sink and slide.
import { lowestPoint, lowestPointOf } from '../../core/bodies/humanoid/kinematics.js';
import { BODIES, POSE } from '../../core/bodies/humanoid/skeleton.js';
import type { Frames } from '../geometry.js';
import { fillGaps, quantile, smooth } from '../series.js';
import { BODY_LIMBS, framesOf, TOES } from './body.js';
import { Footsteps } from './footsteps.js';
import { HAND_BODIES, keepHandsAbove } from './hands.js';
import { moveAnkle } from './leg-reach.js';

/** The share of frames whose lowest point is below the floor. */
const FLOOR_QUANTILE = 0.3;
/** In metres: a pelvis this far above a foot stands on it, and a body this near the floor lies on it. */
const STANDING_PELVIS = 0.5;
const LYING_GAP = 0.05;
const SMOOTHING_FRAMES = 3;

const FEET = BODY_LIMBS.legs.map(({ lower }, side) => [lower, TOES[side]]);
/** The bodies that are moved to suit the ground, and those that the ground is set to suit. */
const EXTREMITIES = [...BODY_LIMBS.legs.map(({ middle }) => middle), ...FEET.flat(), ...HAND_BODIES];
const CORE = BODIES.map((_, body) => body).filter((body) => !EXTREMITIES.includes(body));

const lowestOf = (frames: Frames, bodies: readonly number[]): number =>
  bodies.reduce((lowest, body) => Math.min(lowest, lowestPointOf(frames, body)), Infinity);

/** Changes the poses so that planted feet are on the ground, and nothing is under it. */
export function standOnGround(poses: readonly Float32Array[]): { drops: number[]; supported: boolean[] } {
  const frames = poses.map(framesOf);
  const bodyHeights = frames.map((frame) => lowestOf(frame, CORE));
  const footHeights = FEET.map((foot) => frames.map((frame) => lowestOf(frame, foot)));
  const floor = floorOf(poses, bodyHeights, footHeights);
  const feet = footHeights.map((heights, side) => new Footsteps(frames, side, heights, floor));

  // The higher of two planted feet sets the level, because a leg can always bend but cannot always reach.
  const levels = frames.map((_, at) => {
    const heights = feet.filter(({ planted }) => planted[at]).map((foot) => foot.heights[at]);
    if (heights.length > 0) return Math.min(Math.max(...heights), bodyHeights[at]);
    return bodyHeights[at] < floor + LYING_GAP ? bodyHeights[at] : undefined;
  });
  const ground = smooth(fillGaps(levels, floor), SMOOTHING_FRAMES).map((level, at) => Math.min(level, bodyHeights[at]));
  feet.forEach((foot, side) => {
    foot.corrections(ground).forEach((shift, at) => moveAnkle(poses[at], frames[at], side, shift));
  });
  poses.forEach((pose, at) => keepHandsAbove(ground[at], pose, frames[at]));

  // A joint at its limit, or a knee on the ground, can still leave a little of a limb under it.
  const drops = poses.map((pose, at) => Math.min(ground[at], lowestPoint(framesOf(pose))));
  poses.forEach((pose, at) => (pose[POSE.position + 1] -= drops[at]));
  return { drops, supported: levels.map((level) => level !== undefined) };
}

/** The floor is where the feet are while the body is upright. Lying says less, as the body's build is its own. */
function floorOf(poses: readonly Float32Array[], body: readonly number[], [left, right]: readonly number[][]): number {
  const feet = left.map((height, at) => Math.min(height, right[at]));
  const upright = feet.filter((height, at) => poses[at][POSE.position + 1] - height > STANDING_PELVIS);
  return quantile(upright.length > 0 ? upright : body, FLOOR_QUANTILE);
}
