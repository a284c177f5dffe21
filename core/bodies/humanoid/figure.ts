import type { Vec3 } from '../../math/vec3.js';

/** A humanoid, whatever simulates it. Its arrays hold its state as of the last step, and are not to be written to. */
export interface Figure {
  readonly pose: Float64Array;
  readonly motion: Float64Array;
  /** Every body's position and quaternion, as `forwardKinematics` writes them. */
  readonly frames: Float64Array;
  readonly angles: Float64Array;
  readonly speeds: Float64Array;
  /** Puts the body in a pose, with a motion or at rest, and has its motors hold that pose. */
  setPose(pose: ArrayLike<number>, motion?: ArrayLike<number>): void;
  /** Sets each motor's target angle, clamped to its joint's range. */
  driveTo(angles: ArrayLike<number>, offset?: number): void;
  /** Turns the motors off. The joints keep their damping. */
  goLimp(): void;
  /** Gives one body an impulse, in newton seconds, at its centre of mass. */
  shove(body: number, impulse: Vec3): void;
  touchesGround(body: number): boolean;
}
