// One of Rapier's three-dimensional builds. They share an API, and each has a memory of its own.
import type RAPIER from '@dimforge/rapier3d-deterministic-compat';
import { Quat, Vec3 } from '../math/index.js';
import type { Capsule, JointSpec, Surface } from './spatial-parts.js';
import { stopRapiersClock } from './stop-clock.js';

export type RapierApi = typeof RAPIER;
type RawVector = ReturnType<RapierApi['VectorOps']['intoRaw']>;
type RawRotation = ReturnType<RapierApi['RotationOps']['intoRaw']>;
type RawJoint = ReturnType<RAPIER.JointData['intoRaw']>;

interface RawJointParts extends Record<'parentFrame' | 'childFrame', RawRotation> {
  readonly description: RawJoint;
}

/** A shape, and where it is in its body or in the world. */
export interface PlacedShape {
  readonly shape: RAPIER.Shape;
  readonly centre?: Vec3;
  readonly rotation?: Quat;
}

/** Rapier numbers a joint's three slides first, and then its three turns. */
export const FIRST_TURN = 3;
const ALL_AXES = 0b111111;
export const UP = new Vec3(0, 1, 0);
const ORIGIN = new Vec3();
const GRAVITY = new Vec3(0, -9.81, 0);

/** Rapier's own classes allocate temporaries with finalisers, which set off full garbage collections. This avoids them. */
export class RapierBuild {
  readonly gravity: RawVector;
  private readonly vector: RawVector;
  private readonly zero: RawVector;
  private readonly identity: RawRotation;
  private readonly usualCollider: RAPIER.ColliderDesc;
  /** JointData.generic leaks a vector for each joint, so joints come from the class beneath it, which is not exported. */
  private readonly joints: {
    generic(anchor1: RawVector, anchor2: RawVector, axis: RawVector, locked: number): RawJoint;
  };
  private readonly rawJoints = new WeakMap<JointSpec, RawJointParts>();
  private isClockStopped = false;

  static async start(api: RapierApi, { wakesInOrder = true } = {}): Promise<RapierBuild> {
    await api.init();
    return new RapierBuild(api, wakesInOrder);
  }

  private constructor(
    readonly api: RapierApi,
    /** Whether bodies that wake in the same step do so in an order that a snapshot keeps. The order moves results. */
    readonly wakesInOrder: boolean,
  ) {
    [this.gravity, this.vector, this.zero] = [GRAVITY, UP, ORIGIN].map(api.VectorOps.intoRaw);
    this.identity = api.RotationOps.intoRaw(new Quat());
    this.joints = api.JointData.spherical(UP, UP).intoRaw().constructor as never;
    // A body's mass is its own, and not that of its colliders.
    this.usualCollider = api.ColliderDesc.ball(1)
      .setDensity(0)
      .setFrictionCombineRule(api.CoefficientCombineRule.Min)
      .setRestitutionCombineRule(api.CoefficientCombineRule.Max);
  }

  /** Rapier's first step sets off most of a second of compiling, so only a program that makes a world takes it. */
  newWorld(): RAPIER.World {
    if (!this.isClockStopped) stopRapiersClock(() => new this.api.World(GRAVITY));
    this.isClockStopped = true;
    return new this.api.World(GRAVITY);
  }

  /** The result is valid until the next call. */
  raw({ x, y, z }: Vec3): RawVector {
    const { vector } = this;
    vector.x = x;
    vector.y = y;
    vector.z = z;
    return vector;
  }

  /** A spec is a constant, so its parts are made once and kept. */
  rawJoint(spec: JointSpec): RawJointParts {
    let parts = this.rawJoints.get(spec);
    if (!parts) {
      const locked = spec.axes.reduce((mask, { axis }) => mask ^ (1 << (FIRST_TURN + axis)), ALL_AXES);
      const [parentFrame, childFrame] = [spec.parentFrame, spec.childFrame].map(this.api.RotationOps.intoRaw);
      const placeholder = this.raw(UP);
      parts = {
        description: this.joints.generic(placeholder, placeholder, placeholder, locked),
        parentFrame,
        childFrame,
      };
      this.rawJoints.set(spec, parts);
    }
    return parts;
  }

  capsule({ radius, centre, reach }: Capsule): PlacedShape {
    const halfLength = reach.length();
    if (halfLength === 0) return { shape: new this.api.Ball(radius), centre };
    const rotation = new Quat().between(UP, new Vec3().copy(reach).normalise());
    return { shape: new this.api.Capsule(halfLength, radius), centre, rotation };
  }

  /** Returns the collider's handle. Without a `body`, it is fixed. */
  addCollider(world: RAPIER.World, placed: PlacedShape, surface: Surface, body?: number): number {
    const { usualCollider: usual, zero, identity } = this;
    const shape = placed.shape.intoRaw();
    const rotation = placed.rotation && this.api.RotationOps.intoRaw(placed.rotation);
    const handle = world.colliders.raw.createCollider(
      usual.enabled,
      shape,
      this.raw(placed.centre ?? ORIGIN),
      rotation ?? identity,
      usual.massPropsMode,
      usual.mass,
      zero,
      zero,
      identity,
      usual.density,
      surface.friction,
      surface.restitution,
      usual.frictionCombineRule,
      usual.restitutionCombineRule,
      usual.isSensor,
      (surface.belongsTo << 16) | surface.hits,
      usual.solverGroups,
      usual.activeCollisionTypes,
      usual.activeHooks,
      usual.activeEvents,
      usual.contactForceEventThreshold,
      usual.contactSkin,
      body !== undefined,
      body ?? 0,
      world.bodies.raw,
    );
    shape.free();
    rotation?.free();
    return handle!;
  }
}
