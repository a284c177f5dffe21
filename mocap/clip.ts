import { POSE } from '../core/bodies/humanoid/skeleton.js';
import { clamp, length2, Quat, type Numbers } from '../core/math/index.js';
import { accumulate } from './geometry.js';
import { mean } from './series.js';

/** Clips are imported at the humanoid's control rate. */
export const CLIP_FPS = 30;

/** A motion of the humanoid, on the ground at y = 0 and within its joint ranges. */
export interface Clip {
  readonly name: string;
  /** Who performed it. A subject's clips all fall on one side of the held-out split. */
  readonly subject: string;
  readonly fps: number;
  /** `POSE.size` numbers for each frame. */
  readonly poses: Float32Array;
}

/** How many frames a clip has. */
export const frameCount = ({ poses }: Clip): number => poses.length / POSE.size;

/** From the first frame to the last. */
export const clipSeconds = (clip: Clip): number => (frameCount(clip) - 1) / clip.fps;

/** One frame's pose. It is a view, so writing to it changes the clip. */
export const framePose = ({ poses }: Pick<Clip, 'poses'>, frame: number): Float32Array =>
  poses.subarray(frame * POSE.size, (frame + 1) * POSE.size);

export const posesOf = (clip: Clip): Float32Array[] =>
  Array.from({ length: frameCount(clip) }, (_, frame) => framePose(clip, frame));

const blended = new Quat();
const end = new Quat();

/** Writes the pose that is `share` of the way from one to another. `into` may be either of them. */
export function blendPoses(from: ArrayLike<number>, to: ArrayLike<number>, share: number, into: Numbers): void {
  accumulate(blended.set(0, 0, 0, 0), end.load(from, POSE.rotation), 1 - share);
  accumulate(blended, end.load(to, POSE.rotation), share);
  for (let i = 0; i < POSE.size; i++) into[i] = from[i] + share * (to[i] - from[i]);
  blended.normalise().store(into, POSE.rotation);
}

/** Writes the pose at any time. Beyond either end, the clip holds still. */
export function poseAt(clip: Clip, seconds: number, into: Numbers): void {
  const last = frameCount(clip) - 1;
  const at = clamp(seconds * clip.fps, 0, last);
  const frame = Math.floor(at);
  blendPoses(framePose(clip, frame), framePose(clip, Math.min(last, frame + 1)), at - frame, into);
}

/** The pelvis's mean horizontal speed in m/s, and its mean height in m. */
export function measureClip(clip: Clip): { meanSpeed: number; pelvisHeight: number } {
  const poses = posesOf(clip);
  const steps = poses.slice(1).map(([x, , z], before) => length2(x - poses[before][0], z - poses[before][2]));
  return { meanSpeed: mean(steps) * clip.fps, pelvisHeight: mean(poses.map(([, y]) => y)) };
}
