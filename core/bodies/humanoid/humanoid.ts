import { Quat, Vec3 } from '../../math/index.js';
import type { SpatialWorld } from '../../physics/spatial-world.js';
import { POSE_SIZE } from '../../scene.js';
import { motorTargets, readHinges, spinOf } from './hinges.js';
import { JointSet } from './joint-set.js';
import { forwardKinematics, FRAMES_SIZE, lowestPointOf } from './kinematics.js';
import { MOTION, motionBetween, STILL } from './poses.js';
import { CONTROL_SECONDS, HIP_BONES, surfaceOf, type Rig } from './rig.js';
import { BODIES, bodyIndex, JOINTS, POSE } from './skeleton.js';

const ROOT = 0;
/** Of the trunk and arms, one of these reaches the ground first. None can do so within a step from this height, in metres. */
const LOWEST_FIRST = ['root', 'thorax', 'head', 'lradius', 'rradius', 'lhand', 'rhand'].map(bodyIndex);
const CLEAR_HEIGHT = 0.5;
/** In metres. A body this near the ground counts as touching it. */
const CONTACT_GAP = 0.01;
const NO_TORQUE = new Float32Array(JOINTS.length);

const positions = BODIES.map(() => new Vec3());
const rotations = BODIES.map(() => new Quat());
const velocities = BODIES.map(() => new Vec3());
const spins = BODIES.map(() => new Vec3());
const frame = new Quat();
const relative = new Quat();
const vector = new Vec3();
const lever = new Vec3();

/** The velocity that a body's spin gives to a point of it, against its origin. The result is reused. */
const swing = (body: number, point: Vec3): Vec3 =>
  vector.copy(spins[body]).cross(lever.copy(point).rotate(rotations[body]));

/** One body in Rapier. Its arrays hold its state as of the last step, and are not to be written to. */
export class Humanoid {
  readonly pose = new Float64Array(POSE.size);
  readonly motion = new Float64Array(MOTION.size);
  /** Every body's position and quaternion, as `forwardKinematics` writes them. */
  readonly frames = new Float64Array(FRAMES_SIZE);
  readonly angles = this.pose.subarray(POSE.angles);
  readonly speeds = this.motion.subarray(MOTION.speeds);
  /** The world's handle for each body. */
  readonly handles: readonly number[];
  /** Plain data, for snapshots: whether its motors were last told to give no torque, and whether only its legs hit the ground. */
  readonly state = { limp: false, isUpright: false };
  readonly joints: JointSet;

  /** `index` tells the humanoids of one world apart, of which there may be 55. */
  constructor(
    private readonly world: SpatialWorld,
    private readonly rig: Rig,
    private readonly index: number,
  ) {
    const handles: number[] = [];
    rig.specs.forEach((spec, body) => {
      const carrier = HIP_BONES.includes(body) ? ROOT : rig.welds.find((weld) => weld.body === body)?.carrier;
      handles.push(carrier === undefined ? world.addBody(spec, surfaceOf(body, index)) : handles[carrier]);
    });
    this.handles = handles;
    this.joints = new JointSet(world, rig, handles);
  }

  /** Puts the body in a pose, with a motion or at rest, and has its motors hold that pose. */
  setPose(pose: ArrayLike<number>, motion: ArrayLike<number> = STILL): void {
    this.pose.set(pose);
    this.motion.set(motion);
    for (const { body } of this.rig.welds) {
      for (const { index } of BODIES[body].joints) this.angles[index] = this.speeds[index] = 0;
    }
    frame.load(pose, POSE.rotation).normalise().store(this.pose, POSE.rotation);
    forwardKinematics(this.pose, this.frames);
    velocities[ROOT].load(motion, MOTION.velocity);
    spins[ROOT].load(motion, MOTION.spin);
    this.loadFrame(ROOT);
    this.write(ROOT);
    for (const link of this.rig.links) {
      const { body, parent } = link;
      this.loadFrame(body);
      frame.product(rotations[parent], link.parentFrame);
      spinOf(link, this.angles, this.speeds, spins[body]).rotate(frame).add(spins[parent]);
      velocities[body].copy(velocities[parent]).add(swing(parent, link.parentAnchor));
      velocities[body].subtract(swing(body, link.childAnchor));
      this.write(body);
    }
    this.driveTo(this.angles);
    this.afterStep();
  }

  /** Sets each motor's target angle, clamped to its joint's range. */
  driveTo(angles: ArrayLike<number>, offset = 0): void {
    this.state.limp = false;
    this.joints.removeIdleStops();
    for (let i = 0; i < this.rig.links.length; i++) {
      const targets = motorTargets(this.rig.links[i], angles, offset);
      for (const { axis, stiffness, damping } of this.rig.links[i].hinges) {
        this.world.driveTo(this.joints.state.handles[i], axis, targets[axis], stiffness, damping);
      }
    }
  }

  /** Sets each motor's torque. The joints keep their damping, and with no torque the body is limp. */
  driveWith(torques: ArrayLike<number>, offset = 0): void {
    const wasLimp = this.state.limp;
    this.state.limp = true;
    for (let i = 0; i < JOINTS.length && this.state.limp; i++) this.state.limp = torques[offset + i] === 0;
    // Any word to a motor wakes the body, and a limp one is left to sleep.
    if (wasLimp && this.state.limp) return;
    // A torque can take a joint from rest to its stop within one step.
    this.joints.addAllStops();
    for (let i = 0; i < this.rig.links.length; i++) {
      for (const { axis, index, damping } of this.rig.links[i].hinges) {
        this.world.driveWith(this.joints.state.handles[i], axis, torques[offset + index], damping);
      }
    }
  }

  goLimp(): void {
    this.driveWith(NO_TORQUE);
  }

  /** Gives one body an impulse, in newton seconds, at its centre of mass. */
  shove(body: number, impulse: Vec3): void {
    this.world.push(this.handles[body], impulse);
  }

  /** Carries the root to its place in `pose` over the next control step. No force moves the root ever after. */
  carry(pose: ArrayLike<number>): void {
    const motion = new Float64Array(MOTION.size);
    motionBetween(this.pose, pose, CONTROL_SECONDS, motion);
    this.loadFrame(ROOT);
    velocities[ROOT].load(motion, MOTION.velocity);
    spins[ROOT].load(motion, MOTION.spin);
    this.world.hold(this.handles[ROOT]);
    this.write(ROOT);
  }

  touchesGround(body: number): boolean {
    return lowestPointOf(this.frames, body) < CONTACT_GAP;
  }

  afterStep(): void {
    this.read();
    this.joints.addNeededStops();
    if (this.rig.groundOnDemand)
      this.setUpright(LOWEST_FIRST.every((body) => this.frames[body * POSE_SIZE + 1] > CLEAR_HEIGHT));
  }

  /** Brings the arrays up to date with the world. */
  read(): void {
    const { world, frames } = this;
    this.readBody(ROOT);
    for (let i = 0; i < POSE_SIZE; i++) this.pose[i] = frames[i];
    for (const body of HIP_BONES) frames.copyWithin(body * POSE_SIZE, 0, POSE_SIZE);
    world.velocity(this.handles[ROOT], velocities[ROOT]).subtract(swing(ROOT, this.rig.specs[ROOT].centreOfMass));
    velocities[ROOT].store(this.motion, MOTION.velocity);
    spins[ROOT].store(this.motion, MOTION.spin);
    for (let i = 0; i < this.rig.links.length; i++) {
      const link = this.rig.links[i];
      const { body, parent } = link;
      this.readBody(body);
      frame.product(rotations[parent], link.parentFrame).invert();
      relative.product(frame, rotations[body]).multiply(link.childFrame);
      vector.copy(spins[body]).subtract(spins[parent]).rotate(frame);
      readHinges(link, relative, vector, this.angles, this.speeds);
      this.joints.measure(i, relative, vector);
    }
    for (const { body, carrier, position, rotation } of this.rig.welds) {
      vector.copy(position).rotate(rotations[carrier]);
      vector.add(lever.load(frames, carrier * POSE_SIZE)).store(frames, body * POSE_SIZE);
      frame.product(rotations[carrier], rotation).store(frames, body * POSE_SIZE + POSE.rotation);
    }
  }

  private setUpright(isUpright: boolean): void {
    if (isUpright === this.state.isUpright) return;
    this.state.isUpright = isUpright;
    this.handles.forEach((handle, body) => this.world.setGroups(handle, surfaceOf(body, this.index, isUpright)));
  }

  private readBody(body: number): void {
    const { world, frames } = this;
    const handle = this.handles[body];
    world.position(handle, vector).store(frames, body * POSE_SIZE);
    world.rotation(handle, rotations[body]).store(frames, body * POSE_SIZE + POSE.rotation);
    world.spin(handle, spins[body]);
  }

  private loadFrame(body: number): void {
    positions[body].load(this.frames, body * POSE_SIZE);
    rotations[body].load(this.frames, body * POSE_SIZE + POSE.rotation);
  }

  private write(body: number): void {
    const handle = this.handles[body];
    this.world.place(handle, positions[body], rotations[body]);
    this.world.setMotion(handle, swing(body, this.rig.specs[body].centreOfMass).add(velocities[body]), spins[body]);
  }
}
