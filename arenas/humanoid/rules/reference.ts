import { forwardKinematics, FRAMES_SIZE } from '../../../core/bodies/humanoid/kinematics.js';
import { CONTROL_SECONDS } from '../../../core/bodies/humanoid/rig.js';
import { POSE } from '../../../core/bodies/humanoid/skeleton.js';
import { Vec3 } from '../../../core/math/index.js';
import { PREVIEW_STEPS } from './layout.js';

const REMEMBERED = Math.max(...PREVIEW_STEPS) + 1;

const earlier = new Vec3();

/** A motion to follow, with a pose for each control step. Beyond its end, its last pose and velocity stand. */
export class Reference {
  readonly lastStep: number;
  /** Every step's frames are wanted several times, as it comes nearer. */
  private readonly recent = Array.from({ length: REMEMBERED }, () => ({
    step: -1,
    frames: new Float32Array(FRAMES_SIZE),
  }));

  constructor(readonly poses: Float32Array) {
    this.lastStep = poses.length / POSE.size - 1;
  }

  /** Replaces the one pose of a reference that stands still. */
  hold(pose: Float32Array): void {
    this.poses.set(pose);
    this.recent[0].step = -1;
  }

  /** Where a step's pose starts in `poses`. */
  offsetOf(step: number): number {
    return Math.min(step, this.lastStep) * POSE.size;
  }

  /** Every body's place. The result is reused. */
  framesAt(step: number): Float32Array {
    const shown = Math.min(step, this.lastStep);
    const slot = this.recent[shown % REMEMBERED];
    if (slot.step !== shown) forwardKinematics(this.poses, slot.frames, this.offsetOf(shown));
    slot.step = shown;
    return slot.frames;
  }

  /** Of the root. */
  velocityAt(step: number, into: Vec3): Vec3 {
    const from = Math.max(0, Math.min(step, this.lastStep) - 1);
    const to = Math.min(step + 1, this.lastStep);
    into.load(this.poses, to * POSE.size).subtract(earlier.load(this.poses, from * POSE.size));
    return into.scale(1 / (Math.max(1, to - from) * CONTROL_SECONDS));
  }
}
