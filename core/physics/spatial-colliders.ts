// Colliders, made straight in Rapier's raw set. Its own way makes six temporaries for each, and every one of those outlives
// the quick collections of garbage, since it has a finaliser. With a new world for each episode, they set off full ones.
import RAPIER from '@dimforge/rapier3d-deterministic-compat';
import { Quat } from '../math/quat.js';
import { Vec3 } from '../math/vec3.js';
import type { Capsule, Surface } from './spatial-parts.js';
import { raw, UP } from './spatial-raw.js';

/** A shape, and where it is in its body or in the world. */
export interface Placed {
  readonly shape: RAPIER.Shape;
  readonly centre?: Vec3;
  readonly rotation?: Quat;
}

const ORIGIN = new Vec3();
const rawZero = RAPIER.VectorOps.intoRaw(ORIGIN);
const rawIdentity = RAPIER.RotationOps.intoRaw(new Quat());
/** A body's mass is its own, and not that of its colliders. */
const USUAL = RAPIER.ColliderDesc.ball(1)
  .setDensity(0)
  .setFrictionCombineRule(RAPIER.CoefficientCombineRule.Min)
  .setRestitutionCombineRule(RAPIER.CoefficientCombineRule.Max);

export function placedCapsule({ radius, centre, reach }: Capsule): Placed {
  const halfLength = reach.length();
  if (halfLength === 0) return { shape: new RAPIER.Ball(radius), centre };
  const rotation = new Quat().between(UP, new Vec3().copy(reach).normalise());
  return { shape: new RAPIER.Capsule(halfLength, radius), centre, rotation };
}

/** Returns its handle. Without a `body`, it is fixed. */
export function addCollider(world: RAPIER.World, placed: Placed, surface: Surface, body?: number): number {
  const shape = placed.shape.intoRaw();
  const rotation = placed.rotation && RAPIER.RotationOps.intoRaw(placed.rotation);
  const handle = world.colliders.raw.createCollider(
    USUAL.enabled,
    shape,
    raw(placed.centre ?? ORIGIN),
    rotation ?? rawIdentity,
    USUAL.massPropsMode,
    USUAL.mass,
    rawZero,
    rawZero,
    rawIdentity,
    USUAL.density,
    surface.friction,
    surface.restitution,
    USUAL.frictionCombineRule,
    USUAL.restitutionCombineRule,
    USUAL.isSensor,
    (surface.belongsTo << 16) | surface.hits,
    USUAL.solverGroups,
    USUAL.activeCollisionTypes,
    USUAL.activeHooks,
    USUAL.activeEvents,
    USUAL.contactForceEventThreshold,
    USUAL.contactSkin,
    body !== undefined,
    body ?? 0,
    world.bodies.raw,
  );
  shape.free();
  rotation?.free();
  return handle!;
}
