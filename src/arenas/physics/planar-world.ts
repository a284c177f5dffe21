import RAPIER from '@dimforge/rapier2d-deterministic-compat';
import { length2 } from '../math/scalar.js';

await RAPIER.init();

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

export interface Surface {
  /** Where two surfaces meet, their figures multiply, as in SuperTuxKart. */
  readonly friction: number;
  readonly restitution: number;
}

/** A disc or a box. */
export type Outline = { readonly radius: number } | { readonly halfWidth: number; readonly halfLength: number };

export interface Block {
  readonly x: number;
  readonly z: number;
  readonly heading: number;
  readonly width: number;
  readonly length: number;
}

const SOLVER_ITERATIONS = 2;
/** Bodies about to collide close in by no more than this per step, in metres, so that a glancing blow glances. */
const IMPACT_RESOLUTION = 0.25;
const MAX_SLICES = 8;

/** Rapier in two dimensions, for games that never leave the ground. Our z is its y, which reverses angles. */
export class PlanarWorld {
  readonly bodies: PlanarBody[] = [];
  private world = new RAPIER.World({ x: 0, y: 0 });
  // Rapier's wrappers allocate a vector for each call, which costs as much as the step. These are reused instead.
  private readonly noGravity = RAPIER.VectorOps.intoRaw({ x: 0, y: 0 });
  private readonly written = RAPIER.VectorOps.intoRaw({ x: 0, y: 0 });
  private readonly read = new Float32Array(2);

  constructor(walls: readonly Block[], surface: Surface) {
    this.world.numSolverIterations = SOLVER_ITERATIONS;
    for (const { x, z, heading, width, length } of walls) {
      const block = RAPIER.ColliderDesc.cuboid(width / 2, length / 2);
      this.world.createCollider(finish(block, surface).setTranslation(x, z).setRotation(-heading));
    }
  }

  add(outline: Outline, material: Surface & { readonly mass: number }): PlanarBody {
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
    this.world.bodies.raw.rbSetTranslation(body.handle, x, z, false);
    this.world.bodies.raw.rbSetRotation(body.handle, -heading, false);
  }

  step(seconds: number): void {
    const { world, bodies, written, read } = this;
    const rigids = world.bodies.raw;
    for (const { handle, vx, vz, spin } of bodies) {
      written.x = vx;
      written.y = vz;
      rigids.rbSetLinvel(handle, written, false);
      rigids.rbSetAngvel(handle, -spin, false);
    }

    const slices = this.slicesFor(seconds);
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

  snapshot(): PlanarSnapshot {
    return { rapier: this.world.takeSnapshot(), bodies: this.bodies.map((body) => ({ ...body })) };
  }

  restore({ rapier, bodies }: PlanarSnapshot): void {
    this.world.free();
    this.world = RAPIER.World.restoreSnapshot(rapier);
    this.bodies.forEach((body, index) => Object.assign(body, bodies[index]));
  }

  dispose(): void {
    this.world.free();
    this.noGravity.free();
    this.written.free();
  }

  private slicesFor(seconds: number): number {
    const { bodies } = this;
    let closest = 0;
    for (let i = 1; i < bodies.length; i++) {
      for (let j = 0; j < i; j++) {
        const a = bodies[i];
        const b = bodies[j];
        const travel = length2(a.vx - b.vx, a.vz - b.vz) * seconds;
        if (travel > closest && length2(a.x - b.x, a.z - b.z) < a.reach + b.reach + travel) closest = travel;
      }
    }
    return Math.min(MAX_SLICES, 1 + Math.floor(closest / IMPACT_RESOLUTION));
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
  readonly bodies: readonly PlanarBody[];
}

const finish = (collider: RAPIER.ColliderDesc, { friction, restitution }: Surface): RAPIER.ColliderDesc =>
  collider
    .setFriction(friction)
    .setFrictionCombineRule(RAPIER.CoefficientCombineRule.Multiply)
    .setRestitution(restitution)
    .setRestitutionCombineRule(RAPIER.CoefficientCombineRule.Multiply);
