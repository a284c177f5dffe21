// Finds frames at either end of a file that are no part of its motion: an added T-pose, or blanks before capture began.
import type { Motion } from '../formats/motion.js';
import { positionOf, type Frames } from '../geometry.js';
import { mean } from '../series.js';
import { poseOfFrame, type FrameRange } from './posing.js';

/** How much is searched for a cut, beyond the frames that repeat the outermost one. */
const SEARCHED_SECONDS = 0.06;
/** A cut misses the motion's course by this many times what the next frames do, plus a share of the bones' length. */
const CUT_RATIO = 4;
const CUT_SHARE_OF_BONE = 0.3;
/** The frames after a cut that give two misses to compare it with. */
const FRAMES_TO_JUDGE = 4;

export function motionRange(motion: Motion): FrameRange {
  const first = countStrays(motion, 0, 1, motion.frames);
  const end = motion.frames - 1;
  return { first, last: end - countStrays(motion, end, -1, motion.frames - first) };
}

/** Counts inwards from the frame `start`, through at most `available` frames. */
function countStrays(motion: Motion, start: number, step: number, available: number): number {
  let held = 0;
  while (held + 1 < available && isRepeat(motion, start, start + step * (held + 1))) held++;
  const length = Math.min(Math.ceil(SEARCHED_SECONDS * motion.fps) + FRAMES_TO_JUDGE, available - held);
  const poses = Array.from({ length }, (_, index) => poseOfFrame(motion, start + step * (held + index)));
  const misses = poses.slice(2).map((_, index) => miss(motion, poses[index], poses[index + 1], poses[index + 2]));
  const margin = CUT_SHARE_OF_BONE * mean(motion.joints.slice(1).map(({ offset }) => offset.length()));
  const cut = misses
    .slice(0, -2)
    .findLastIndex((size, index) => size > CUT_RATIO * Math.max(misses[index + 1], misses[index + 2]) + margin);
  return cut < 0 ? 0 : held + cut + 1;
}

function isRepeat({ values, columns }: Motion, frame: number, other: number): boolean {
  const row = values.subarray(frame * columns, (frame + 1) * columns);
  return row.every((value, column) => value === values[other * columns + column]);
}

/** How far the joints of one pose lie, on average, from where the next two poses say they should. */
function miss({ joints }: Motion, pose: Frames, next: Frames, afterNext: Frames): number {
  const missOf = (joint: number): number =>
    positionOf(pose, joint).add(positionOf(next, joint), -2).add(positionOf(afterNext, joint)).length();
  return mean(joints.map((_, joint) => missOf(joint)));
}
