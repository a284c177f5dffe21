import { SpatialWorld } from '../../physics/spatial-world.js';
import { Restorable } from '../../snapshot.js';
import { Humanoid } from './humanoid.js';
import { MATCH_RIG } from './match-rig.js';
import { standingPose } from './poses.js';
import { GROUND, PHYSICS_STEPS, type Rig } from './rig.js';

const SPACING = 2;

/** Humanoids on endless flat ground, standing in a row. */
export class Turf extends Restorable {
  readonly world: SpatialWorld;
  readonly humanoids: readonly Humanoid[];

  constructor(count = 1, rig: Rig = MATCH_RIG) {
    super();
    this.world = new SpatialWorld(rig.rapier, rig.solver, count === 1 || rig.rapier.wakesInOrder);
    this.world.addGround(GROUND);
    this.humanoids = Array.from({ length: count }, (_, index) => new Humanoid(this.world, rig, index));
    this.humanoids.forEach((humanoid, index) => humanoid.setPose(standingPose(index * SPACING)));
  }

  /** Moves on by one control step. A game may step the world itself, to apply its rules in between. */
  step(stepWorld?: () => void): void {
    for (let i = 0; i < PHYSICS_STEPS; i++) {
      if (stepWorld) stepWorld();
      else this.world.step();
    }
    for (const humanoid of this.humanoids) humanoid.afterStep();
  }

  override restore(snapshot: Uint8Array): void {
    super.restore(snapshot);
    for (const humanoid of this.humanoids) humanoid.read();
  }

  protected plainState(): object[] {
    return this.humanoids.flatMap(({ state, joints }) => [state, joints.state]);
  }
}
