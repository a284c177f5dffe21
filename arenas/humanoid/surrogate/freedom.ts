import { SOLVER, type Hinge } from '../../../core/bodies/humanoid/rig.js';
import { Spatial, type Inertia } from './spatial.js';
import { ARMATURE, MOTOR_SHARES, LIMIT } from './tuning.js';

export const SUBSTEP_SECONDS = SOLVER.stepSeconds / SOLVER.substeps;

/** In radians. */
const LIMIT_MARGIN = 0.2;

/** One way in which a segment can move against its parent. */
export class Freedom {
  /** The motion at unit speed. */
  readonly direction = new Spatial();
  speed = 0;
  /** The force that a unit acceleration along it takes, and the part of that which lies along it. */
  private readonly reaction = new Spatial();
  protected resistance = 0;
  /** The force along it that is left to accelerate it. */
  protected surplus = 0;

  /** Takes this freedom out of a segment's inertia and load, so that they are what the parent feels. */
  eliminate(inertia: Inertia, load: Spatial): void {
    const { direction, reaction } = this;
    inertia.times(direction, reaction);
    this.resistance = direction.dot(reaction);
    this.surplus = direction.dot(load);
    this.drive();
    inertia.addOuter(reaction, -1 / this.resistance);
    load.add(reaction, -this.surplus / this.resistance);
  }

  /** Given the acceleration on its near side, it speeds up, and adds its own. */
  accelerate(acceleration: Spatial): void {
    const own = (this.surplus - this.reaction.dot(acceleration)) / this.resistance;
    acceleration.add(this.direction, own);
    this.speed += own * SUBSTEP_SECONDS;
  }

  protected drive(): void {}
}

/** A freedom with a motor and two limits. Their springs act on the next substep's state, so none is too stiff. */
export class Motor extends Freedom {
  readonly axis: number;
  target = 0;
  limp = false;
  /** The joint's quaternion: its part along this axis, and its scalar part. */
  sine = 0;
  cosine = 1;
  private readonly stiffness: number;
  private readonly damping: number;
  private readonly maxTorque: number;
  private readonly min: number;
  private readonly max: number;
  /** The tangents of the half-angles between which no limit is within a substep's reach. */
  private readonly clearFrom: number;
  private readonly clearTo: number;

  constructor({ name, axis, min, max, centre, maxTorque, stiffness, damping }: Hinge) {
    super();
    const share = MOTOR_SHARES[name.slice(1)] ?? 1;
    this.axis = axis;
    this.maxTorque = maxTorque;
    this.stiffness = share * stiffness;
    this.damping = share * damping;
    this.min = min - centre;
    this.max = max - centre;
    this.clearFrom = Math.tan((this.min + LIMIT_MARGIN) / 2);
    this.clearTo = Math.tan((this.max - LIMIT_MARGIN) / 2);
  }

  protected override drive(): void {
    this.resistance += ARMATURE;
    const stiffness = this.limp ? 0 : this.stiffness;
    const drag = this.damping + stiffness * SUBSTEP_SECONDS;
    const angle = 2 * Math.asin(this.sine);
    const torque = stiffness * (this.target - angle) - drag * this.speed;
    const yielding = drag * SUBSTEP_SECONDS;
    // What the motor would give if the parent held still.
    const expected = torque - (yielding * (torque + this.surplus)) / (this.resistance + yielding);
    if (Math.abs(expected) > this.maxTorque) this.surplus += Math.sign(expected) * this.maxTorque;
    else this.addSpring(torque, yielding);

    const tangent = this.sine / this.cosine;
    if (tangent > this.clearFrom && tangent < this.clearTo) return;
    const turned = 2 * Math.atan(tangent);
    const coming = turned + SUBSTEP_SECONDS * (this.speed + (SUBSTEP_SECONDS * this.surplus) / this.resistance);
    if (coming < this.min || coming > this.max) {
      const { stiffness, damping } = LIMIT;
      const stop = damping + stiffness * SUBSTEP_SECONDS;
      const limit = coming < this.min ? this.min : this.max;
      this.addSpring(stiffness * (limit - turned) - stop * this.speed, stop * SUBSTEP_SECONDS);
    }
  }

  private addSpring(torque: number, yielding: number): void {
    this.surplus += torque;
    this.resistance += yielding;
  }
}
