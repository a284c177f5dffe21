// Rapier in three dimensions. Whatever runs at each step goes through its raw sets, since its classes allocate.
import RAPIER from '@dimforge/rapier3d-deterministic-compat';
import { InputError } from '../errors.js';
import type { Axis, Quat } from '../math/quat.js';
import { Vec3 } from '../math/vec3.js';
import { addCollider, placedCapsule } from './spatial-colliders.js';
import type { BodySpec, Capsule, JointSpec, SolverSettings, Surface } from './spatial-parts.js';
import { raw, UP, type RawVector } from './spatial-raw.js';
import { stopRapiersClock } from './stop-clock.js';

const GRAVITY = new Vec3(0, -9.81, 0);
/** Rapier numbers a joint's three slides first, and then its three turns. */
const FIRST_TURN = 3;
const ALL_AXES = 0b111111;
const FORCE_BASED = RAPIER.MotorModel.ForceBased as number;
/** The gap, in metres, across which two colliders are already treated as a contact. */
const LOOK_AHEAD = { step: 0.02, substep: 0.1 };
/**
 * Rapier's memory grows by only what it lacks, and once it is large, V8 collects all its garbage at each growth. So in a
 * crowd, each new world makes sure of spare room. A few worlds do not, since the room would hide a leak.
 */
const CROWD = { worlds: 64, spareBytes: 32 * 1024 * 1024 };

const rawGravity = RAPIER.VectorOps.intoRaw(GRAVITY);
const buffer = new Float32Array(4);

// JointData.generic leaks a vector for each joint, so joints come from the class beneath it, which is not exported.
const sampleJoint = RAPIER.JointData.spherical(UP, UP).intoRaw();
const RawJoint = sampleJoint.constructor as unknown as {
  generic(anchor1: RawVector, anchor2: RawVector, axis: RawVector, lockedAxes: number): typeof sampleJoint;
};

let isClockStopped = false;
let liveWorlds = 0;

/** Rapier's first step sets off most of a second of compiling, so only a program that makes a world takes it. */
function newWorld(): RAPIER.World {
  if (!isClockStopped) stopRapiersClock(() => new RAPIER.World(GRAVITY));
  isClockStopped = true;
  return new RAPIER.World(GRAVITY);
}

/**
 * Bodies and joints are known by handles, which stay valid across `restore`.
 * Jointed bodies that have come to rest sleep until they are hit, pushed or driven.
 */
export class SpatialWorld {
  private world = newWorld();
  private readonly bodyOfCollider = new Map<number, number>();
  private readonly nearby: number[] = [];
  private readonly noteNearby = (collider: number): void => {
    if (this.bodyOfCollider.has(collider)) this.nearby.push(collider);
  };

  constructor(private readonly solver: SolverSettings) {
    if (++liveWorlds >= CROWD.worlds) RAPIER.reserveMemory(CROWD.spareBytes);
    this.world.numInternalPgsIterations = solver.iterations;
    // Nothing can pass through the ground, so sweeping waits until there is a projectile.
    this.world.maxCcdSubsteps = 0;
  }

  /** Fills everything below y = 0. */
  addGround(surface: Surface): void {
    addCollider(this.world, { shape: new RAPIER.HalfSpace(UP) }, surface);
  }

  addBlock(centre: Vec3, size: Vec3, surface: Surface): void {
    addCollider(this.world, { shape: new RAPIER.Cuboid(size.x / 2, size.y / 2, size.z / 2), centre }, surface);
  }

  addPole(capsule: Capsule, surface: Surface): number {
    return addCollider(this.world, placedCapsule(capsule), surface);
  }

  movePole(pole: number, centre: Vec3): void {
    this.world.colliders.raw.coSetTranslation(pole, centre.x, centre.y, centre.z);
  }

  addBody({ mass, centreOfMass, inertia, inertiaRotation, capsules, drag }: BodySpec, surface: Surface): number {
    const description = RAPIER.RigidBodyDesc.dynamic()
      .setCanSleep(!drag)
      .setAdditionalMassProperties(mass, centreOfMass, inertia, inertiaRotation);
    if (drag) {
      description.setCcdEnabled(true).setLinearDamping(drag.linear).setAngularDamping(drag.angular);
      this.world.maxCcdSubsteps = 1;
    }
    const body = this.world.createRigidBody(description);
    for (const capsule of capsules) {
      this.bodyOfCollider.set(addCollider(this.world, placedCapsule(capsule), surface, body.handle), body.handle);
    }
    // Without this a body has no mass until the first step, and ignores a push.
    body.recomputeMassPropertiesFromColliders();
    return body.handle;
  }

  addJoint(parent: number, child: number, spec: JointSpec): number {
    const joints = this.world.impulseJoints.raw;
    const locked = spec.axes.reduce((mask, { axis }) => mask ^ (1 << (FIRST_TURN + axis)), ALL_AXES);
    const placeholder = raw(UP);
    const description = RawJoint.generic(placeholder, placeholder, placeholder, locked);
    const joint = joints.createJoint(description, parent, child, false);
    const frames = [spec.parentFrame, spec.childFrame].map(RAPIER.RotationOps.intoRaw);
    joints.jointSetLocalFrame1(joint, raw(spec.parentAnchor), frames[0]);
    joints.jointSetLocalFrame2(joint, raw(spec.childAnchor), frames[1]);
    for (const temporary of [description, ...frames]) temporary.free();
    for (const { axis, min, max, maxTorque } of spec.axes) {
      joints.jointConfigureMotorModel(joint, FIRST_TURN + axis, FORCE_BASED);
      joints.jointSetMotorMaxForce(joint, FIRST_TURN + axis, maxTorque);
      joints.jointSetLimits(joint, FIRST_TURN + axis, min, max);
    }
    return joint;
  }

  /** Of the rotation q between a joint's frames, a motor measures `2 asin(q[axis])`. */
  driveTo(joint: number, axis: Axis, target: number, stiffness: number, damping: number): void {
    this.world.impulseJoints.raw.jointConfigureMotorPosition(joint, FIRST_TURN + axis, target, stiffness, damping);
  }

  /** Gives the torque, less `damping` times the joint's speed. */
  driveWith(joint: number, axis: Axis, torque: number, damping: number): void {
    this.world.impulseJoints.raw.jointConfigureMotorVelocity(joint, FIRST_TURN + axis, torque / damping, damping);
  }

  /**
   * Moves on by a step, or by just one of its substeps, which looks for contacts afresh and further ahead.
   * Substeps keep their length either way, since a change would jolt everything that rests on the ground.
   */
  step(length: 'step' | 'substep' = 'step'): void {
    const { world, solver } = this;
    const substeps = length === 'step' ? solver.substeps : 1;
    world.timestep = (solver.stepSeconds * substeps) / solver.substeps;
    world.numSolverIterations = substeps;
    world.integrationParameters.normalizedPredictionDistance = solver.lookAhead ?? LOOK_AHEAD[length];
    world.physicsPipeline.raw.step(
      rawGravity,
      world.integrationParameters.raw,
      world.islands.raw,
      world.broadPhase.raw,
      world.narrowPhase.raw,
      world.bodies.raw,
      world.colliders.raw,
      world.softBodies.raw,
      world.impulseJoints.raw,
      world.multibodyJoints.raw,
      world.ccdSolver.raw,
    );
  }

  position(body: number, into: Vec3): Vec3 {
    this.world.bodies.raw.rbTranslation(body, buffer);
    return into.load(buffer);
  }

  rotation(body: number, into: Quat): Quat {
    this.world.bodies.raw.rbRotation(body, buffer);
    return into.load(buffer);
  }

  /** Of the centre of mass. */
  velocity(body: number, into: Vec3): Vec3 {
    this.world.bodies.raw.rbLinvel(body, buffer);
    return into.load(buffer);
  }

  spin(body: number, into: Vec3): Vec3 {
    this.world.bodies.raw.rbAngvel(body, buffer);
    return into.load(buffer);
  }

  place(body: number, position: Vec3, rotation: Quat): void {
    this.world.bodies.raw.rbSetTranslation(body, position.x, position.y, position.z, false);
    this.world.bodies.raw.rbSetRotation(body, rotation.x, rotation.y, rotation.z, rotation.w, false);
  }

  setMotion(body: number, velocity: Vec3, spin: Vec3): void {
    this.world.bodies.raw.rbSetLinvel(body, raw(velocity), false);
    this.world.bodies.raw.rbSetAngvel(body, raw(spin), false);
  }

  push(body: number, impulse: Vec3): void {
    this.world.bodies.raw.rbApplyImpulse(body, raw(impulse), true);
  }

  /** From now on the body keeps whatever motion it is given, against any force. */
  hold(body: number): void {
    this.world.getRigidBody(body).setBodyType(RAPIER.RigidBodyType.KinematicVelocityBased, true);
  }

  /** Visits each body that pressed on the first collider of `body` in the last step. */
  forEachPressing(body: number, visit: (other: number) => void): void {
    const own = this.world.bodies.raw.rbCollider(body, 0);
    this.nearby.length = 0;
    this.world.narrowPhase.raw.contact_pairs_with(own, this.noteNearby);
    for (const other of this.nearby) if (this.pressing(own, other)) visit(this.bodyOfCollider.get(other)!);
  }

  snapshot(): Uint8Array {
    return this.world.takeSnapshot();
  }

  restore(snapshot: Uint8Array): void {
    // World.restoreSnapshot would leave two objects to the garbage collector, which a busy loop never lets run.
    const parts = this.world.serializationPipeline.raw.deserializeAll(snapshot);
    const restored = parts && RAPIER.World.fromRaw(parts);
    parts?.free();
    if (restored?.bodies.len() !== this.world.bodies.len()) {
      restored?.free();
      throw new InputError('The snapshot is damaged, or is of a game with other options.');
    }
    this.world.free();
    this.world = restored;
  }

  dispose(): void {
    liveWorlds--;
    this.world.free();
  }

  private pressing(collider: number, other: number): boolean {
    let impulse = 0;
    this.world.narrowPhase.contactPair(collider, other, this.world.bodies, (manifold) => {
      for (let i = 0; i < manifold.numContacts(); i++) impulse += manifold.contactImpulse(i);
    });
    return impulse > 0;
  }
}
