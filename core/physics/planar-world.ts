import RAPIER from '@dimforge/rapier2d-deterministic-compat';
import { cos, length2, sin, wrapAngle } from '../math/index.js';
import { POSE_SIZE } from '../scene.js';
import { stopRapiersClock } from './stop-clock.js';

await RAPIER.init();
stopRapiersClock(() => new RAPIER.World({ x: 0, y: 0 }));

/** A body on the ground plane. Change its velocities freely between steps; move it only through `place`. */
export class PlanarBody {
  x = 0;
  z = 0;
  /** The angle from +z towards +x. */
  heading = 0;
  vx = 0;
  vz = 0;
  spin = 0;

  constructor(
    readonly handle: number,
    /** The radius of a circle around the whole body. */
    readonly reach: number,
  ) {}
}

export interface PlanarSurface {
  /** Where two surfaces meet, their figures multiply, as in SuperTuxKart. */
  readonly friction: number;
  readonly restitution: number;
}

/** A disc or a box. */
export type PlanarOutline = { readonly radius: number } | { readonly halfWidth: number; readonly halfLength: number };

export interface Block {
  readonly x: number;
  readonly z: number;
  readonly heading: number;
  readonly width: number;
  readonly length: number;
}

export interface Walls extends PlanarSurface {
  readonly blocks: readonly Block[];
  /** The distance from a point to the nearest block, or less. */
  clearance(x: number, z: number): number;
}

/** Bodies further apart than this, in metres, have no contact in Rapier, not even a predicted one. */
const CONTACT_MARGIN = 0.1;
const SOLVER_ITERATIONS = 2;
/** Bodies about to collide close in by no more than this per step, in metres, so that a glancing blow glances. */
const IMPACT_RESOLUTION = 0.25;
const MAX_SLICES = 8;

/** Rapier in two dimensions, for games that never leave the ground. Our z is its y, which reverses angles. */
export class PlanarWorld {
  readonly bodies: PlanarBody[] = [];
  protected world = new RAPIER.World({ x: 0, y: 0 });
  // Rapier's wrappers allocate a vector for each call, which costs as much as the step. These are reused instead.
  private readonly noGravity = RAPIER.VectorOps.intoRaw({ x: 0, y: 0 });
  private readonly written = RAPIER.VectorOps.intoRaw({ x: 0, y: 0 });
  private readonly read = new Float32Array(2);
  /** Whether bodies are no longer where Rapier left them. */
  private moved = true;

  constructor(private readonly walls: Walls) {
    this.world.numSolverIterations = SOLVER_ITERATIONS;
    for (const { x, z, heading, width, length } of walls.blocks) {
      const block = RAPIER.ColliderDesc.cuboid(width / 2, length / 2);
      this.world.createCollider(finish(block, walls).setTranslation(x, z).setRotation(-heading));
    }
  }

  add(outline: PlanarOutline, material: PlanarSurface & { readonly mass: number }): PlanarBody {
    const [collider, reach] =
      'radius' in outline
        ? [RAPIER.ColliderDesc.ball(outline.radius), outline.radius]
        : [
            RAPIER.ColliderDesc.cuboid(outline.halfWidth, outline.halfLength),
            length2(outline.halfWidth, outline.halfLength),
          ];
    const rigid = this.world.createRigidBody(RAPIER.RigidBodyDesc.dynamic().setCanSleep(false));
    this.world.createCollider(finish(collider, material).setMass(material.mass), rigid);
    const body = new PlanarBody(rigid.handle, reach);
    this.bodies.push(body);
    this.place(body, 0, 0, 0);
    return body;
  }

  /** Puts a body down at rest. */
  place(body: PlanarBody, x: number, z: number, heading: number): void {
    Object.assign(body, { x, z, heading, vx: 0, vz: 0, spin: 0 });
    this.moved = true;
  }

  /** Most of the time nothing can touch anything, and gliding on costs a fraction of a call to the solver. */
  step(seconds: number): void {
    const slices = this.slicesFor(seconds);
    if (slices > 0) return this.collide(seconds, slices);
    for (const body of this.bodies) {
      body.x += body.vx * seconds;
      body.z += body.vz * seconds;
      body.heading = wrapAngle(body.heading + body.spin * seconds);
    }
    this.moved = true;
  }

  /** Writes each body's pose, as `Simulation.poses` does. Returns where the next would go. */
  poses(into: Float32Array): number {
    this.bodies.forEach(({ x, z, heading }, index) => {
      into.set([x, 0, z, 0, sin(heading / 2), 0, cos(heading / 2)], index * POSE_SIZE);
    });
    return this.bodies.length * POSE_SIZE;
  }

  /** For a hash. */
  numbers(): number[] {
    return this.bodies.flatMap(({ x, z, heading, vx, vz, spin }) => [x, z, heading, vx, vz, spin]);
  }

  snapshot(): PlanarSnapshot {
    return { rapier: this.world.takeSnapshot(), moved: this.moved, bodies: this.bodies.map((body) => ({ ...body })) };
  }

  restore({ rapier, moved, bodies }: PlanarSnapshot): void {
    this.moved = moved;
    // World.restoreSnapshot would leave two objects to the garbage collector, which a busy loop never lets run.
    const parts = this.world.serializationPipeline.raw.deserializeAll(rapier)!;
    this.world.free();
    this.world = RAPIER.World.fromRaw(parts);
    parts.free();
    this.bodies.forEach((body, index) => Object.assign(body, bodies[index]));
  }

  dispose(): void {
    this.world.free();
    this.noGravity.free();
    this.written.free();
  }

  /** How finely Rapier should cut the next step: not at all, if no contact is possible within it. */
  protected slicesFor(seconds: number): number {
    const { bodies, walls } = this;
    let slices = 0;
    for (let i = 0; i < bodies.length; i++) {
      const a = bodies[i];
      const room = walls.clearance(a.x, a.z) - a.reach - CONTACT_MARGIN;
      if (room < length2(a.vx, a.vz) * seconds) slices ||= 1;
      for (let j = 0; j < i; j++) {
        const b = bodies[j];
        const distance = length2(a.x - b.x, a.z - b.z) || CONTACT_MARGIN;
        const closingSpeed = ((b.vx - a.vx) * (a.x - b.x) + (b.vz - a.vz) * (a.z - b.z)) / distance;
        const closes = Math.max(0, closingSpeed * seconds);
        if (distance - closes > a.reach + b.reach + CONTACT_MARGIN) continue;
        slices = Math.max(slices, 1 + Math.floor(closes / IMPACT_RESOLUTION));
      }
    }
    return Math.min(MAX_SLICES, slices);
  }

  protected collide(seconds: number, slices: number): void {
    const { world, bodies, written, read } = this;
    const rigids = world.bodies.raw;
    for (const { handle, x, z, heading, vx, vz, spin } of bodies) {
      if (this.moved) {
        rigids.rbSetTranslation(handle, x, z, false);
        rigids.rbSetRotation(handle, -heading, false);
      }
      written.x = vx;
      written.y = vz;
      rigids.rbSetLinvel(handle, written, false);
      rigids.rbSetAngvel(handle, -spin, false);
    }

    this.moved = false;
    world.timestep = seconds / slices;
    for (let slice = 0; slice < slices; slice++) this.solve();

    for (const body of bodies) {
      rigids.rbTranslation(body.handle, read);
      body.x = read[0];
      body.z = read[1];
      rigids.rbLinvel(body.handle, read);
      body.vx = read[0];
      body.vz = read[1];
      body.heading = -rigids.rbRotation(body.handle);
      body.spin = -rigids.rbAngvel(body.handle);
    }
  }

  private solve(): void {
    const { world } = this;
    world.physicsPipeline.raw.step(
      this.noGravity,
      world.integrationParameters.raw,
      world.islands.raw,
      world.broadPhase.raw,
      world.narrowPhase.raw,
      world.bodies.raw,
      world.colliders.raw,
      world.impulseJoints.raw,
      world.multibodyJoints.raw,
      world.ccdSolver.raw,
    );
  }
}

export interface PlanarSnapshot {
  readonly rapier: Uint8Array;
  readonly moved: boolean;
  readonly bodies: readonly PlanarBody[];
}

export const finish = (collider: RAPIER.ColliderDesc, { friction, restitution }: PlanarSurface): RAPIER.ColliderDesc =>
  collider
    .setFriction(friction)
    .setFrictionCombineRule(RAPIER.CoefficientCombineRule.Multiply)
    .setRestitution(restitution)
    .setRestitutionCombineRule(RAPIER.CoefficientCombineRule.Multiply);
