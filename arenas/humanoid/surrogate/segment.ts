// One rigid part of the stand-in, and its share of the articulated-body algorithm (Featherstone, 2008, chapter 7).
// Vectors are in the world's axes, and positions are measured from the root.
import { Quat } from '../../../core/math/quat.js';
import { Vec3 } from '../../../core/math/vec3.js';
import { Freedom, Motor, SUBSTEP_SECONDS } from './freedom.js';
import type { SegmentPlan } from './plan.js';
import { Inertia, Spatial } from './spatial.js';

export const GRAVITY = 9.81;
const AXES = [new Vec3(1, 0, 0), new Vec3(0, 1, 0), new Vec3(0, 0, 1)];

const AT_REST = new Spatial();

const [lever, swing, tangent, vector, moment] = Array.from({ length: 5 }, () => new Vec3());
const frame = new Quat();
const wrench = new Spatial();

export class Segment {
  /** The joint's rotation, or the root's in the world. */
  readonly turn = new Quat();
  /** The root has three that turn and then three that slide. */
  readonly freedoms: readonly Freedom[];
  readonly motors: readonly Motor[];

  readonly position = new Vec3();
  readonly rotation = new Quat();
  readonly velocity = new Vec3();
  readonly spin = new Vec3();
  /** Once solved: the acceleration that comes of the freedoms speeding up. */
  readonly acceleration = new Spatial();
  readonly inertia = new Inertia();
  /** The forces on it, less those that its present motion and its weight use up. */
  readonly load = new Spatial();
  /** The accelerations that it would have if no freedom sped up, with gravity as an upward one. */
  private readonly coasting = new Spatial();

  constructor(
    readonly plan: SegmentPlan,
    private readonly parent?: Segment,
  ) {
    this.motors = plan.link?.hinges.map((hinge) => new Motor(hinge)) ?? [];
    this.freedoms = parent ? this.motors : [...AXES, ...AXES].map(() => new Freedom());
    if (parent) return;
    AXES.forEach((axis, index) => {
      this.freedoms[index].direction.angular.copy(axis);
      this.freedoms[AXES.length + index].direction.linear.copy(axis);
    });
    this.coasting.linear.y = GRAVITY;
  }

  /** Finds its place and motion from its parent's. */
  locate(): void {
    const { parent, plan, position, spin, coasting, turn, motors } = this;
    if (!parent) {
      const [x, y, z, alongX, alongY, alongZ] = this.freedoms;
      this.rotation.copy(turn);
      spin.set(x.speed, y.speed, z.speed);
      this.velocity.set(alongX.speed, alongY.speed, alongZ.speed);
      return;
    }
    lever.copy(plan.mount.position).rotate(parent.rotation);
    position.copy(parent.position).add(lever);
    parent.coastingAt(lever, coasting.linear);
    this.velocity.copy(parent.velocity).add(swing);
    frame.product(parent.rotation, plan.mount.rotation);
    this.rotation.product(frame, turn);
    spin.set(0, 0, 0);
    for (let index = 0; index < motors.length; index++) {
      const motor = motors[index];
      motor.direction.spinAbout(position, vector.copy(AXES[motor.axis]).rotate(frame));
      motor.sine = motor.axis === 0 ? turn.x : motor.axis === 1 ? turn.y : turn.z;
      motor.cosine = turn.w;
      spin.add(vector, motor.speed);
    }
    coasting.angular.copy(parent.spin).cross(spin).add(parent.coasting.angular);
    spin.add(parent.spin);
  }

  /** Starts its inertia and its load as those of a rigid body on its own. */
  weigh(): void {
    const { plan, inertia, load, spin } = this;
    inertia.angular.rotated(plan.inertia, this.rotation);
    inertia.angular.times(spin, moment).cross(spin);
    moment.subtract(inertia.angular.times(this.coasting.angular, vector));
    this.coastingAt(lever.copy(plan.centre).rotate(this.rotation), vector).scale(-plan.mass);
    load.forceAt(lever.add(this.position), vector).angular.add(moment);
    inertia.clearMass();
    inertia.addPoint(lever, plan.mass);
  }

  push(point: Vec3, force: Vec3): void {
    this.load.add(wrench.forceAt(point, force), 1);
  }

  velocityAt(point: Vec3, into: Vec3): Vec3 {
    return into.copy(this.position).subtract(point).cross(this.spin).add(this.velocity);
  }

  /** From the tips inwards. */
  leanOnParent(): void {
    const { freedoms, inertia, load, parent } = this;
    for (let index = freedoms.length - 1; index >= 0; index--) freedoms[index].eliminate(inertia, load);
    if (!parent) return;
    parent.inertia.add(inertia);
    parent.load.add(load, 1);
  }

  /** From the root outwards. */
  advance(): void {
    const { freedoms, motors, acceleration, turn } = this;
    acceleration.copy(this.parent?.acceleration ?? AT_REST);
    for (let index = 0; index < freedoms.length; index++) freedoms[index].accelerate(acceleration);
    if (this.parent) {
      vector.set(0, 0, 0);
      for (let index = 0; index < motors.length; index++) vector.add(AXES[motors[index].axis], motors[index].speed);
    } else vector.set(freedoms[0].speed, freedoms[1].speed, freedoms[2].speed);
    vector.scale(SUBSTEP_SECONDS / 2);
    turn.product(frame.set(vector.x, vector.y, vector.z, 1), turn);
    // An ankle turns about z and x, and the two together would twist it.
    if (motors.length === 2) turn.y = 0;
    turn.normalise();
  }

  /** Of the point at the end of a lever from its joint. It leaves the point's relative velocity in `swing`. */
  private coastingAt(arm: Vec3, into: Vec3): Vec3 {
    const { spin, coasting } = this;
    swing.copy(spin).cross(arm);
    into.copy(spin).cross(swing).add(coasting.linear);
    return into.add(tangent.copy(coasting.angular).cross(arm));
  }
}
