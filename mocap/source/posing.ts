// Forward kinematics for a file's own skeleton.
import { Quat, Vec3 } from '../../core/math/index.js';
import { POSE_SIZE } from '../../core/scene.js';
import type { Motion, SourceJoint } from '../formats/motion.js';
import { accumulate, place, ROTATION, type Frames } from '../geometry.js';
import { stepsWithin } from '../series.js';

/** The frames of a file from `first` to `last`. */
export interface FrameRange {
  readonly first: number;
  readonly last: number;
}

/** A frame of the file, by where its values start, and its share in a pose. */
interface Tap {
  readonly row: number;
  readonly weight: number;
}

/** A pose averages the file's frames over this share of a step each way, so that marker noise does not alias. */
const FILTER_REACH = 0.5;

const position = new Vec3();
const rotation = new Quat();
const turned = new Quat();
const parentPosition = new Vec3();
const parentRotation = new Quat();
const shifted = new Float64Array(3);

export const poseOfFrame = (motion: Motion, frame: number): Frames =>
  pose(motion, [{ row: frame * motion.columns, weight: 1 }]);

/** The skeleton with no joint turned, which may or may not be a pose that a person could hold. */
export const restPose = (motion: Motion): Frames => poseOfFrame({ ...motion, angleUnit: 0 }, 0);

/** Poses at an even rate over a range of the file's frames. */
export function samplePoses(motion: Motion, { first, last }: FrameRange, fps: number): Frames[] {
  const step = motion.fps / fps;
  const count = stepsWithin((last - first) / step) + 1;
  return Array.from({ length: count }, (_, index) => {
    const at = Math.min(last, first + index * step);
    // A whole radius keeps the weights centred on `at`, and at 1 it is plain interpolation.
    const radius = Math.max(1, Math.floor(Math.min(FILTER_REACH * step, at - first + 1, last - at + 1)));
    const taps: Tap[] = [];
    for (let frame = Math.floor(at) - radius + 1; frame < at + radius; frame++) {
      taps.push({ row: frame * motion.columns, weight: (radius - Math.abs(frame - at)) / radius ** 2 });
    }
    return pose(motion, taps);
  });
}

function pose(motion: Motion, taps: readonly Tap[]): Frames {
  const frames = new Float32Array(motion.joints.length * POSE_SIZE);
  motion.joints.forEach((joint, index) => {
    blendLocally(motion, joint, taps);
    if (joint.parent >= 0) {
      parentRotation.load(frames, joint.parent * POSE_SIZE + ROTATION);
      position.rotate(parentRotation).add(parentPosition.load(frames, joint.parent * POSE_SIZE));
      rotation.product(parentRotation, rotation);
    }
    place(frames, index, position, rotation);
  });
  return frames;
}

/** Leaves a joint's place in its parent's frame in `position` and `rotation`. */
function blendLocally({ values, angleUnit }: Motion, joint: SourceJoint, taps: readonly Tap[]): void {
  joint.offset.store(shifted);
  rotation.set(0, 0, 0, 0);
  for (const { row, weight } of taps) {
    for (const { axis, column } of joint.shifts) shifted[axis] += weight * values[row + column];
    turned.identity();
    for (const { axis, column } of joint.turns) turned.turn(axis, angleUnit * values[row + column]);
    accumulate(rotation, turned, weight);
  }
  position.load(shifted);
  rotation.normalise();
  if (joint.before) rotation.product(joint.before, rotation);
  if (joint.after) rotation.multiply(joint.after);
}
