// Rapier in three dimensions. Whatever runs at each step goes through its raw sets, since its classes allocate.
import type RAPIER from '@dimforge/rapier3d-deterministic-compat';
import { InputError } from '../errors.js';
import { Vec3, type Axis, type Quat } from '../math/index.js';
import { FIRST_TURN, UP, type RapierBuild } from './rapier-build.js';
import type { BodySpec, Capsule, JointSpec, SolverSettings, Surface } from './spatial-parts.js';

/** The gap, in metres, across which two colliders are already treated as a contact. */
const LOOK_AHEAD = { step: 0.02, substep: 0.1, double: 0.08 };
/**
 * Rapier's memory grows by only what it lacks, and once it is large, V8 collects all its garbage at each growth. So in a
 * crowd, each new world makes sure of spare room. A few worlds do not, since the room would hide a leak.
 */
const CROWD = { worlds: 64, spareBytes: 32 * 1024 * 1024 };

const vector = new Vec3();
const buffer = new Float32Array(4);

let liveWorlds = 0;

/**
 * Bodies and joints are known by handles, which stay valid across `restore`.
 * With `canSleep`, jointed bodies that have come to rest sleep until they are hit, pushed or driven.
 */
export class SpatialWorld {
  private world: RAPIER.World;
  private readonly bodyOfCollider = new Map<number, number>();
  private readonly projectiles: number[] = [];
  private readonly isFast = (body: number): boolean =>
    this.velocity(body, vector).length() >= (this.solver.sweepFrom ?? 0);
  private readonly nearby: number[] = [];
  private readonly noteNearby = (collider: number): void => {
    if (this.bodyOfCollider.has(collider)) this.nearby.push(collider);
  };

  constructor(
    private readonly rapier: RapierBuild,
    private readonly solver: SolverSettings,
    private readonly canSleep = true,
  ) {
    this.world = rapier.newWorld();
    if (++liveWorlds >= CROWD.worlds) this.rapier.api.reserveMemory(CROWD.spareBytes);
    this.world.numInternalPgsIterations = solver.iterations;
  }

  /** Fills everything below y = 0. */
  addGround(surface: Surface): void {
    this.rapier.addCollider(this.world, { shape: new this.rapier.api.HalfSpace(UP) }, surface);
  }

  addBlock(centre: Vec3, size: Vec3, surface: Surface): void {
    const shape = new this.rapier.api.Cuboid(size.x / 2, size.y / 2, size.z / 2);
    this.rapier.addCollider(this.world, { shape, centre }, surface);
  }

  addPole(capsule: Capsule, surface: Surface): number {
    return this.rapier.addCollider(this.world, this.rapier.capsule(capsule), surface);
  }

  movePole(pole: number, centre: Vec3): void {
    this.world.colliders.raw.coSetTranslation(pole, centre.x, centre.y, centre.z);
  }

  addBody({ mass, centreOfMass, inertia, inertiaRotation, capsules, drag }: BodySpec, surface: Surface): number {
    const description = this.rapier.api.RigidBodyDesc.dynamic()
      .setCanSleep(this.canSleep && !drag)
      .setAdditionalMassProperties(mass, centreOfMass, inertia, inertiaRotation);
    if (drag) description.setCcdEnabled(true).setLinearDamping(drag.linear).setAngularDamping(drag.angular);
    const body = this.world.createRigidBody(description);
    if (drag) this.projectiles.push(body.handle);
    for (const capsule of capsules) {
      const collider = this.rapier.addCollider(this.world, this.rapier.capsule(capsule), surface, body.handle);
      this.bodyOfCollider.set(collider, body.handle);
    }
    // Without this a body has no mass until the first step, and ignores a push.
    body.recomputeMassPropertiesFromColliders();
    return body.handle;
  }

  /** Changes what a body belongs to and hits. */
  setGroups(body: number, { belongsTo, hits }: Surface): void {
    const { bodies, colliders } = this.world;
    for (let index = 0; index < bodies.raw.rbNumColliders(body); index++)
      colliders.raw.coSetCollisionGroups(bodies.raw.rbCollider(body, index), (belongsTo << 16) | hits);
  }

  addJoint(parent: number, child: number, spec: JointSpec): number {
    const joints = this.world.impulseJoints.raw;
    const { description, parentFrame, childFrame } = this.rapier.rawJoint(spec);
    const joint = joints.createJoint(description, parent, child, false);
    joints.jointSetLocalFrame1(joint, this.rapier.raw(spec.parentAnchor), parentFrame);
    joints.jointSetLocalFrame2(joint, this.rapier.raw(spec.childAnchor), childFrame);
    for (const { axis, maxTorque } of spec.axes) {
      joints.jointConfigureMotorModel(joint, FIRST_TURN + axis, this.rapier.api.MotorModel.ForceBased as number);
      joints.jointSetMotorMaxForce(joint, FIRST_TURN + axis, maxTorque);
    }
    return joint;
  }

  removeJoint(joint: number): void {
    this.world.impulseJoints.raw.remove(joint, false);
  }

  setStops(joint: number, axis: Axis, min: number, max: number): void {
    this.world.impulseJoints.raw.jointSetLimits(joint, FIRST_TURN + axis, min, max);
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
   * Moves on by a step, by just one of its substeps, or by two steps at once. Each looks for contacts once.
   * Substeps keep their length in all three, since a change would jolt everything that rests on the ground.
   */
  step(length: keyof typeof LOOK_AHEAD = 'step'): void {
    const { world, solver } = this;
    const substeps = length === 'substep' ? 1 : solver.substeps * (length === 'double' ? 2 : 1);
    world.timestep = (solver.stepSeconds * substeps) / solver.substeps;
    world.numSolverIterations = substeps;
    // Nothing can pass through the ground, so only a projectile needs sweeping.
    world.maxCcdSubsteps = Number(this.projectiles.some(this.isFast));
    world.integrationParameters.normalizedPredictionDistance = solver.lookAhead ?? LOOK_AHEAD[length];
    world.physicsPipeline.raw.step(
      this.rapier.gravity,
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
    this.world.bodies.raw.rbSetLinvel(body, this.rapier.raw(velocity), false);
    this.world.bodies.raw.rbSetAngvel(body, this.rapier.raw(spin), false);
  }

  push(body: number, impulse: Vec3): void {
    this.world.bodies.raw.rbApplyImpulse(body, this.rapier.raw(impulse), true);
  }

  /** From now on the body keeps whatever motion it is given, against any force. */
  hold(body: number): void {
    this.world.getRigidBody(body).setBodyType(this.rapier.api.RigidBodyType.KinematicVelocityBased, true);
  }

  /** Visits each body that pressed on the first collider of `body` in the last step. */
  forEachPressing(body: number, visit: (other: number) => void): void {
    const own = this.world.bodies.raw.rbCollider(body, 0);
    this.nearby.length = 0;
    this.world.narrowPhase.raw.contact_pairs_with(own, this.noteNearby);
    for (const other of this.nearby) if (this.pressing(own, other)) visit(this.bodyOfCollider.get(other)!);
  }

  /** Whether any collider of `body` pressed on such another body in the last step. */
  presses(body: number, isOther: (body: number) => boolean): boolean {
    const { bodies, narrowPhase } = this.world;
    for (let index = 0; index < bodies.raw.rbNumColliders(body); index++) {
      const own = bodies.raw.rbCollider(body, index);
      this.nearby.length = 0;
      narrowPhase.raw.contact_pairs_with(own, this.noteNearby);
      if (this.nearby.some((other) => isOther(this.bodyOfCollider.get(other)!) && this.pressing(own, other)))
        return true;
    }
    return false;
  }

  snapshot(): Uint8Array {
    return this.world.takeSnapshot();
  }

  restore(snapshot: Uint8Array): void {
    // World.restoreSnapshot would leave two objects to the garbage collector, which a busy loop never lets run.
    const parts = this.world.serializationPipeline.raw.deserializeAll(snapshot);
    const restored = parts && this.rapier.api.World.fromRaw(parts);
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
