// Keeps one leg out of the other, with a soft spring between any two of their capsules that overlap.
import { BODIES } from '../../arenas/bodies/humanoid/skeleton.js';
import { clamp } from '../../arenas/math/scalar.js';
import { Vec3 } from '../../arenas/math/vec3.js';
import type { Capsule } from '../../arenas/physics/spatial-parts.js';
import type { Segment } from './segment.js';
import { LEGS } from './tuning.js';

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

export class Legs {
  readonly limbs: readonly Limb[];
  private readonly left: readonly Limb[];
  private readonly right: readonly Limb[];

  constructor(segments: readonly Segment[]) {
    [this.left, this.right] = ['l', 'r'].map((side) => {
      const leg = new RegExp(`^${side}(femur|tibia|foot|toes)`);
      const own = segments.filter(({ plan: { link } }) => link && leg.test(BODIES[link.body].name));
      return own.flatMap((segment) => segment.plan.capsules.map((capsule) => new Limb(segment, capsule)));
    });
    this.limbs = [...this.left, ...this.right];
  }

  part(): void {
    const { left, right } = this;
    for (const limb of this.limbs) limb.locate();
    for (let first = 0; first < left.length; first++) {
      for (let second = 0; second < right.length; second++) {
        const bound = left[first].bound + right[second].bound;
        gap.copy(left[first].centre).subtract(right[second].centre);
        if (gap.dot(gap) < bound * bound) repel(left[first], right[second]);
      }
    }
  }
}

/** `gap` runs from the second's centre to the first's. */
function repel(first: Limb, second: Limb): void {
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
  far.copy(second.centre).add(second.reach, alongSecond);
  const depth = first.radius + second.radius - gap.copy(near).subtract(far).length();
  if (depth <= 0) return;

  const { stiffness, damping } = LEGS;
  second.segment.velocityAt(near, closing).subtract(first.segment.velocityAt(near, other));
  const pressure = stiffness * depth + damping * closing.dot(gap.normalise());
  if (pressure <= 0) return;
  closing.add(gap, -closing.dot(gap));
  gap.scale(pressure).add(closing, Math.min(damping, pressure / (closing.length() + Number.EPSILON)));
  first.segment.push(near, gap);
  second.segment.push(near, gap.scale(-1));
}
