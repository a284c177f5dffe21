import { partOn, Quat, Vec3 } from '../../../../core/math/index.js';
import type { SpatialWorld } from '../../../../core/physics/spatial-world.js';
import { POSE_SIZE } from '../../../../core/scene.js';
import { BODIES, FOOT, HINGES, JOINT_RANGE, JOINTS, LEGS, MOTOR, PARTS, SURFACES } from './anatomy.js';

const TORSO = 0;
const STILL = new Vec3();
const AT_REST = new Float32Array(JOINTS.length);

const frame = new Quat();
const vector = new Vec3();
// Of each body, while a spider is placed or read. Hundreds of spiders with their own would crowd the processor's cache.
const positions = BODIES.map(() => new Vec3());
const rotations = BODIES.map(() => new Quat());
const spins = BODIES.map(() => new Vec3());

/** One spider in Rapier. Its public members are as of the last `read`, in the world's axes. */
export class Spider {
  readonly position = new Vec3();
  readonly rotation = new Quat();
  readonly spin = new Vec3();
  readonly velocity = new Vec3();
  readonly angles = new Float64Array(JOINTS.length);
  readonly speeds = new Float64Array(JOINTS.length);
  /** The centre of each leg's rounded tip. */
  readonly feet = Array.from(LEGS, () => new Vec3());
  private readonly bodies: readonly number[];
  private readonly joints: readonly number[];

  constructor(private readonly world: SpatialWorld) {
    // Once it is optimised, `map` makes another kind of array, and V8 would compile all that reads a spider again.
    const bodies = (this.bodies = Array.from(BODIES, (part) => world.addBody(PARTS[part], SURFACES.spider)));
    this.joints = Array.from(HINGES, (hinge, joint) => world.addJoint(bodies[hinge.parent], bodies[joint + 1], hinge));
    this.joints.forEach((joint, index) => world.setStops(joint, HINGES[index].axes[0].axis, -JOINT_RANGE, JOINT_RANGE));
  }

  /** 1 when it stands level, and -1 on its back. */
  get uprightness(): number {
    return vector.set(0, 1, 0).rotate(this.rotation).y;
  }

  /** Puts it at rest, with every joint at 0. */
  place(position: Vec3, rotation: Quat): void {
    const { world } = this;
    positions[TORSO].copy(position);
    rotations[TORSO].copy(rotation);
    HINGES.forEach(({ parent, parentAnchor, parentFrame }, joint) => {
      positions[joint + 1].copy(parentAnchor).rotate(rotations[parent]).add(positions[parent]);
      rotations[joint + 1].product(rotations[parent], parentFrame);
    });
    this.bodies.forEach((body, index) => {
      world.place(body, positions[index], rotations[index]);
      world.setMotion(body, STILL, STILL);
    });
    this.driveTo(AT_REST, 0);
    this.read();
  }

  driveTo(angles: ArrayLike<number>, offset: number): void {
    for (let joint = 0; joint < HINGES.length; joint++) {
      const { axis } = HINGES[joint].axes[0];
      this.world.driveTo(this.joints[joint], axis, angles[offset + joint], MOTOR.stiffness, MOTOR.damping);
    }
  }

  shove(impulse: Vec3): void {
    this.world.push(this.bodies[TORSO], impulse);
  }

  read(): void {
    const { world, bodies, feet } = this;
    for (let index = 0; index < bodies.length; index++) {
      world.rotation(bodies[index], rotations[index]);
      world.spin(bodies[index], spins[index]);
    }
    world.position(bodies[TORSO], this.position);
    world.velocity(bodies[TORSO], this.velocity);
    this.rotation.copy(rotations[TORSO]);
    this.spin.copy(spins[TORSO]);
    for (let joint = 0; joint < HINGES.length; joint++) this.readHinge(joint);
    for (let leg = 0, body = 2; leg < feet.length; leg++, body += 2) {
      feet[leg].copy(FOOT).rotate(rotations[body]).add(world.position(bodies[body], vector));
    }
  }

  /** Writes one pose for each of `BODIES`. */
  poses(into: Float32Array, offset: number): void {
    const { world, bodies } = this;
    for (let index = 0, at = offset; index < bodies.length; index++, at += POSE_SIZE) {
      world.position(bodies[index], vector).store(into, at);
      world.rotation(bodies[index], frame).store(into, at + 3);
    }
  }

  private readHinge(joint: number): void {
    const { parent, parentFrame, axes } = HINGES[joint];
    const { axis } = axes[0];
    frame.product(rotations[parent], parentFrame).invert();
    vector.copy(spins[joint + 1]).subtract(spins[parent]);
    this.speeds[joint] = partOn(axis, vector.rotate(frame));
    this.angles[joint] = frame.multiply(rotations[joint + 1]).angleAbout(axis);
  }
}
