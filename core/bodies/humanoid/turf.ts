import { pack, unpack } from '../../message-pack.js';
import { SpatialWorld } from '../../physics/spatial-world.js';
import type { Ground } from './figure.js';
import { Humanoid } from './humanoid.js';
import { standingPose } from './poses.js';
import { PHYSICS_STEPS, SCENERY, SOLVER } from './rig.js';

const SPACING = 2;

/** Humanoids on endless flat ground, standing in a row. */
export class Turf implements Ground {
  readonly world = new SpatialWorld(SOLVER);
  readonly humanoids: readonly Humanoid[];

  constructor(count = 1) {
    this.world.addGround(SCENERY);
    this.humanoids = Array.from({ length: count }, (_, index) => new Humanoid(this.world, index));
    this.humanoids.forEach((humanoid, index) => humanoid.setPose(standingPose(index * SPACING)));
  }

  /** Moves on by one control step. A game may step the world itself, to apply its rules in between. */
  step(stepWorld?: () => void): void {
    for (let i = 0; i < PHYSICS_STEPS; i++) {
      if (stepWorld) stepWorld();
      else this.world.step();
    }
    for (const humanoid of this.humanoids) humanoid.read();
  }

  snapshot(): Uint8Array {
    return pack([this.world.snapshot(), this.humanoids.map(({ limp }) => limp)]);
  }

  restore(snapshot: Uint8Array): void {
    const [world, limp] = unpack<[Uint8Array, boolean[]]>(snapshot);
    this.world.restore(world);
    this.humanoids.forEach((humanoid, index) => {
      humanoid.limp = limp[index];
      humanoid.read();
    });
  }

  dispose(): void {
    this.world.dispose();
  }
}
