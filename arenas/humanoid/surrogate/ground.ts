// The ground, as a spring and a damper under each end of each capsule. They act on the next substep's velocities, so
// to the solver they are more inertia, and they may be as stiff as they like.
import { Vec3 } from '../../../core/math/vec3.js';
import { SUBSTEP_SECONDS } from './freedom.js';
import type { Segment } from './segment.js';
import { Spatial } from './spatial.js';
import { GROUND } from './tuning.js';

/** In metres: nothing falls further in a substep. */
const MARGIN = 0.05;
/** What the spring and the damper together set against each m/s of sinking. */
const DRAG = GROUND.damping + GROUND.stiffness * SUBSTEP_SECONDS;
const UP = new Vec3(0, 1, 0);

const vector = new Vec3();
const up = new Vec3();

class Foothold {
  /** In newtons, in the last substep. */
  pressure = 0;
  readonly point = new Vec3();
  /** A unit force straight up through the point. */
  readonly support = new Spatial();
  /** What the pressure would be if the point did not accelerate. */
  steady = 0;

  constructor(
    readonly centre: Vec3,
    readonly radius: number,
  ) {}
}

/** Where one segment may meet the ground. */
export class Underside {
  readonly footholds: readonly Foothold[];
  private readonly reach: number;

  constructor(private readonly segment: Segment) {
    this.footholds = segment.plan.capsules.flatMap(({ radius, centre, reach }) =>
      (reach.length() > radius / 2 ? [-1, 1] : [0]).map(
        (end) => new Foothold(new Vec3().copy(centre).add(reach, end), radius),
      ),
    );
    this.reach = Math.max(...this.footholds.map(({ centre, radius }) => centre.length() + radius)) + MARGIN;
  }

  /** Before the solve. */
  press(rootHeight: number): void {
    const { segment, footholds } = this;
    const height = rootHeight + segment.position.y;
    const isNear = height < this.reach;
    if (isNear) up.copy(UP).unrotate(segment.rotation);
    for (let index = 0; index < footholds.length; index++) {
      const foothold = footholds[index];
      const depth = isNear ? foothold.radius - height - up.dot(foothold.centre) : -Infinity;
      foothold.steady = 0;
      if (depth > -MARGIN) this.pressOn(foothold, depth);
    }
  }

  /** After the solve. */
  settle(): void {
    const { footholds, segment } = this;
    for (let index = 0; index < footholds.length; index++) {
      const foothold = footholds[index];
      const { steady, support } = foothold;
      foothold.pressure =
        steady > 0 ? Math.max(0, steady - DRAG * SUBSTEP_SECONDS * support.dot(segment.acceleration)) : 0;
    }
  }

  private pressOn(foothold: Foothold, depth: number): void {
    const { segment } = this;
    const { point, support } = foothold;
    const { stiffness, grip, friction, scuff } = GROUND;
    point.copy(foothold.centre).rotate(segment.rotation).add(segment.position);
    point.y -= foothold.radius;
    const { x, y, z } = segment.velocityAt(point, vector);
    // Above the ground, only the speed that would carry it below counts.
    const steady = (depth > 0 ? stiffness : DRAG / SUBSTEP_SECONDS) * depth - DRAG * y;
    if (steady <= 0) return;
    foothold.steady = steady;
    // Friction is the drag that would give Coulomb's force at the present speed and the last pressure.
    const pressure = foothold.pressure || scuff * steady;
    const slide = Math.min(grip, (friction * pressure) / (Math.sqrt(x * x + z * z) + Number.EPSILON));
    segment.push(point, vector.set(-slide * x, steady, -slide * z));
    segment.inertia.addPoint(point, slide * SUBSTEP_SECONDS);
    segment.inertia.addOuter(support.forceAt(point, UP), (DRAG - slide) * SUBSTEP_SECONDS);
  }
}
