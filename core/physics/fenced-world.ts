import RAPIER from '@dimforge/rapier2d-deterministic-compat';
import { finish, PlanarWorld, type PlanarSurface } from './planar-world.js';

/** A fence is a square of this half side, in metres: too thick for anything to pass through in one step. */
const FENCE_REACH = 20;
/** Rapier has 16 collision groups: one for each body, and one for each body's fence. */
const MAX_BODIES = 8;

/** What one body may run into in the coming step. */
export class Surroundings {
  /** A bit for each other body that it can touch. Both of a pair must agree. */
  bodies = 0;
  fenced = false;
  /** A point on the face of its fence, and the way that the face looks. */
  x = 0;
  z = 0;
  facingX = 0;
  facingZ = 1;
  heading = 0;
}

/**
 * For grounds that are too long to build, or that pass over themselves. It has no walls. Instead each body has a fence
 * that no other meets, which the game stands wherever the nearest wall is.
 */
export class FencedWorld extends PlanarWorld {
  readonly surroundings: readonly Surroundings[];
  private readonly fences: readonly number[];

  constructor(bodies: number, fence: PlanarSurface) {
    super({ ...fence, blocks: [], clearance: () => Infinity });
    this.surroundings = Array.from({ length: bodies }, () => new Surroundings());
    this.fences = this.surroundings.map(
      () => this.world.createCollider(finish(RAPIER.ColliderDesc.cuboid(FENCE_REACH, FENCE_REACH), fence)).handle,
    );
  }

  protected override slicesFor(seconds: number): number {
    let slices = super.slicesFor(seconds);
    for (const { fenced } of this.surroundings) if (fenced) slices ||= 1;
    return slices;
  }

  protected override collide(seconds: number, slices: number): void {
    const colliders = this.world.colliders.raw;
    for (let index = 0; index < this.bodies.length; index++) {
      const { bodies, fenced, x, z, facingX, facingZ, heading } = this.surroundings[index];
      const [ownGroup, fenceGroup] = [1 << index, 1 << (MAX_BODIES + index)];
      const fence = this.fences[index];
      this.filter(this.world.bodies.raw.rbCollider(this.bodies[index].handle, 0), ownGroup, bodies | fenceGroup);
      this.filter(fence, fenceGroup, fenced ? ownGroup : 0);
      if (!fenced) continue;
      colliders.coSetTranslation(fence, x - FENCE_REACH * facingX, z - FENCE_REACH * facingZ);
      colliders.coSetRotation(fence, -heading);
    }
    super.collide(seconds, slices);
  }

  private filter(collider: number, group: number, meets: number): void {
    const colliders = this.world.colliders.raw;
    const groups = ((group << 16) | meets) >>> 0;
    if (colliders.coCollisionGroups(collider) !== groups) colliders.coSetCollisionGroups(collider, groups);
  }
}
