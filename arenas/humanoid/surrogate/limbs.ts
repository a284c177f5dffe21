// Keeps one leg out of the other, and one body out of another, with a soft spring between any two of their capsules that overlap.
import { BODIES } from '../../../core/bodies/humanoid/skeleton.js';
import { clamp } from '../../../core/math/scalar.js';
import { Vec3 } from '../../../core/math/vec3.js';
import type { Capsule } from '../../../core/physics/spatial-parts.js';
import type { Segment } from './segment.js';
import { LIMBS } from './tuning.js';

const SAME_ROOT = new Vec3();
const [gap, near, far, closing, other] = Array.from({ length: 5 }, () => new Vec3());

/** A capsule that follows its segment. */
export class Limb {
  readonly centre = new Vec3();
  readonly reach = new Vec3();
  readonly radius: number;
  readonly bound: number;

  constructor(
    readonly segment: Segment,
    private readonly local: Capsule,
  ) {
    this.radius = local.radius;
    this.bound = local.radius + local.reach.length();
  }

  locate(): void {
    const { rotation, position } = this.segment;
    this.centre.copy(this.local.centre).rotate(rotation).add(position);
    this.reach.copy(this.local.reach).rotate(rotation);
  }
}

export class Limbs {
  readonly legs: readonly Limb[];
  private readonly left: readonly Limb[];
  private readonly right: readonly Limb[];
  private readonly upper: readonly Limb[];
  private readonly all: readonly Limb[];

  constructor(segments: readonly Segment[]) {
    this.all = segments.flatMap((segment) => segment.plan.capsules.map((capsule) => new Limb(segment, capsule)));
    [this.left, this.right] = ['l', 'r'].map((side) => {
      const leg = new RegExp(`^${side}(femur|tibia|foot|toes)`);
      return this.all.filter(({ segment: { plan } }) => plan.link && leg.test(BODIES[plan.link.body].name));
    });
    this.legs = [...this.left, ...this.right];
    this.upper = this.all.filter((limb) => !this.legs.includes(limb));
  }

  partLegs(): void {
    for (const limb of this.legs) limb.locate();
    part(this.left, this.right, SAME_ROOT);
  }

  /** After `partLegs`. The rest are seldom needed. */
  locateAll(): readonly Limb[] {
    for (const limb of this.upper) limb.locate();
    return this.all;
  }

  /** `apart` runs from this body's root to the other's. */
  partFrom(other: Limbs, apart: Vec3): void {
    part(this.locateAll(), other.locateAll(), apart);
  }
}

function part(firsts: readonly Limb[], seconds: readonly Limb[], apart: Vec3): void {
  for (let first = 0; first < firsts.length; first++) {
    for (let second = 0; second < seconds.length; second++) {
      const bound = firsts[first].bound + seconds[second].bound;
      gap.copy(firsts[first].centre).subtract(seconds[second].centre).subtract(apart);
      if (gap.dot(gap) < bound * bound) repel(firsts[first], seconds[second], apart);
    }
  }
}

/** `gap` runs from the second's centre to the first's. */
function repel(first: Limb, second: Limb, apart: Vec3): void {
  // The nearest points of two line segments (Ericson, 2005, section 5.1.9).
  const firstSquared = first.reach.dot(first.reach);
  const secondSquared = second.reach.dot(second.reach);
  const shared = first.reach.dot(second.reach);
  const firstGap = first.reach.dot(gap);
  const secondGap = second.reach.dot(gap);
  const skew = firstSquared * secondSquared - shared * shared + Number.EPSILON;
  const guess = clamp((shared * secondGap - secondSquared * firstGap) / skew, -1, 1);
  const alongSecond = clamp((shared * guess + secondGap) / secondSquared, -1, 1);
  const alongFirst = clamp((shared * alongSecond - firstGap) / firstSquared, -1, 1);
  near.copy(first.centre).add(first.reach, alongFirst);
  far.copy(second.centre).add(second.reach, alongSecond).add(apart);
  const depth = first.radius + second.radius - gap.copy(near).subtract(far).length();
  if (depth <= 0) return;

  const { stiffness, damping, mostForce } = LIMBS;
  far.copy(near).subtract(apart);
  second.segment.velocityAt(far, closing).subtract(first.segment.velocityAt(near, other));
  const pressure = Math.min(mostForce, stiffness * depth + damping * closing.dot(gap.normalise()));
  if (pressure <= 0) return;
  closing.add(gap, -closing.dot(gap));
  gap.scale(pressure).add(closing, Math.min(damping, pressure / (closing.length() + Number.EPSILON)));
  first.segment.push(near, gap);
  second.segment.push(far, gap.scale(-1));
}
