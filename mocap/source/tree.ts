import type { SourceJoint } from '../formats/motion.js';
import { span, type Frames } from '../geometry.js';
import { cheapest, mean, spread } from '../series.js';

const MEASURED_POSES = 24;
/** A bone whose length varies by more than this share is no bone: it joins a marker, a prop or the scene's origin. */
const MAX_STRETCH = 0.5;
/** Joints closer than this share of a limb's length are in one place. */
const COINCIDENT = 0.005;

/** The shape of a file's skeleton, measured on its poses, since the offsets of joints that shift say little. */
export class Tree {
  readonly children: readonly (readonly number[])[];
  /** The length of the bone from each joint's parent. */
  readonly boneLength: readonly number[];
  /** The length of the longest way from each joint's parent, through it, to a tip. */
  readonly reach: readonly number[];
  readonly poses: readonly Frames[];

  constructor(
    readonly joints: readonly SourceJoint[],
    poses: readonly Frames[],
  ) {
    this.poses = spread(poses, MEASURED_POSES);
    const children = joints.map((): number[] => []);
    joints.forEach(({ parent }, joint) => children[parent]?.push(joint));
    this.children = children;
    this.boneLength = joints.map(({ parent }, joint) => {
      const lengths = this.distances(Math.max(0, parent), joint);
      return Math.min(...lengths) < (1 - MAX_STRETCH) * Math.max(...lengths) ? 0 : mean(lengths);
    });
    const reach = [...this.boneLength];
    for (let joint = joints.length - 1; joint >= 0; joint--) {
      reach[joint] += Math.max(0, ...children[joint].map((child) => reach[child]));
    }
    this.reach = reach;
  }

  distance(a: number, b: number): number {
    return mean(this.distances(a, b));
  }

  /** The joints on the longest way from `start` to a tip. */
  chain(start: number): number[] {
    const children = this.children[start];
    if (children.length === 0) return [start];
    return [start, ...this.chain(cheapest(children, (child) => -this.reach[child]))];
  }

  /** The joints from the root down to `joint`. */
  lineage(joint: number): number[] {
    return joint < 0 ? [] : [...this.lineage(this.joints[joint].parent), joint];
  }

  /** Whether `joint` is `ancestor` or hangs from it. */
  holds(ancestor: number, joint: number): boolean {
    return joint === ancestor || (joint > ancestor && this.holds(ancestor, this.joints[joint].parent));
  }

  /** The last joint that both hang from. */
  fork(a: number, b: number): number {
    return this.holds(a, b) ? a : this.fork(this.joints[a].parent, b);
  }

  /** The joint whose frame carries the bone that starts at `joint`: some rigs stack several joints in one place. */
  carrier(joint: number): number {
    const tolerance = COINCIDENT * this.reach[joint];
    return this.chain(joint).findLast((below) => this.distance(joint, below) <= tolerance) ?? joint;
  }

  private distances(a: number, b: number): number[] {
    return this.poses.map((pose) => span(pose, a, b).length());
  }
}
