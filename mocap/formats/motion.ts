// A motion file as it was written, in its own units and axes, whichever format it came in.
import type { Axis, Quat, Vec3 } from '../../core/math/index.js';
import { InputError } from '../../core/errors.js';

export const LIMITS = { bytes: 200e6, values: 50e6, joints: 512, seconds: 1200, minFps: 1, maxFps: 2000 } as const;

/** One column of a frame, which moves a joint along an axis or turns it about one. */
export interface Channel {
  readonly column: number;
  readonly axis: Axis;
}

export interface SourceJoint {
  readonly name: string;
  /** The line of `Motion.skeletonFile` that declares it. */
  readonly line: number;
  /** Always an earlier joint, and -1 for the root. */
  readonly parent: number;
  /** From its parent, in the parent's frame. `shifts` add to it. */
  readonly offset: Vec3;
  readonly shifts: readonly Channel[];
  /** Each is about the joint's own axes, as the turns before it left them. */
  readonly turns: readonly Channel[];
  /** Fixed rotations on either side of the turns. */
  readonly before?: Quat;
  readonly after?: Quat;
  /** It only marks where its parent's bone ends. */
  readonly isTip?: boolean;
}

export interface Motion {
  readonly file: string;
  readonly skeletonFile: string;
  readonly joints: readonly SourceJoint[];
  readonly frames: number;
  readonly fps: number;
  /** `columns` numbers for each frame. */
  readonly values: Float32Array;
  readonly columns: number;
  /** What the values of turns are multiplied by to give radians. */
  readonly angleUnit: number;
  /** Oddities that did not stop the reading. */
  readonly notes: readonly string[];
}

export const DEGREE = Math.PI / 180;

export const errorAt = (file: string, line: number, cause: string): InputError =>
  new InputError(`${file}, line ${line}: ${cause}.`);

/** 0, 1 or 2 for x, y or z in either case, and otherwise undefined. */
export const axisNamed = (letter: string): Axis | undefined => AXES.get(letter.toLowerCase());

const AXES = new Map<string, Axis>(Object.entries({ x: 0, y: 1, z: 2 } as const));

/** Why a motion of this size is refused, if it is. */
export function sizeProblem(frames: number, columns: number, fps: number): string | undefined {
  if (!(fps >= LIMITS.minFps && fps <= LIMITS.maxFps)) {
    return `the frame rate is ${fps} a second, and must be from ${LIMITS.minFps} to ${LIMITS.maxFps}`;
  }
  if (frames / fps > LIMITS.seconds) return `the motion is longer than the limit of ${LIMITS.seconds} seconds`;
  if (frames * columns > LIMITS.values) return `the motion has more than the limit of ${LIMITS.values} numbers`;
}

export const TOO_MANY_JOINTS = `the skeleton has more than the limit of ${LIMITS.joints} joints`;
