import { length2 } from '../../math/index.js';
import { SpatialWorld } from '../../physics/spatial-world.js';
import { Restorable } from '../../snapshot.js';
import { Humanoid } from './humanoid.js';
import { MATCH_RIG } from './match-rig.js';
import { standingPose } from './poses.js';
import { GROUND, PHYSICS_STEPS, type Rig } from './rig.js';

const SPACING = 2;
/** In metres from root to root. Two bodies that are this far apart cannot meet within a control step. */
const APART = 2.5;

export const areApart = ({ pose }: Humanoid, other: Humanoid): boolean =>
  length2(pose[0] - other.pose[0], pose[2] - other.pose[2]) > APART;

/** Humanoids on endless flat ground, standing in a row. */
export class Turf extends Restorable {
  readonly world: SpatialWorld;
  readonly humanoids: readonly Humanoid[];

  constructor(
    count = 1,
    private readonly rig: Rig = MATCH_RIG,
  ) {
    super();
    this.world = new SpatialWorld(rig.rapier, rig.solver, count === 1 || rig.rapier.wakesInOrder);
    this.world.addGround(GROUND);
    this.humanoids = Array.from({ length: count }, (_, index) => new Humanoid(this.world, rig, index));
    this.humanoids.forEach((humanoid, index) => humanoid.setPose(standingPose(index * SPACING)));
  }

  /** Moves on by one control step. A game may take each physics step itself, to apply its rules in between. */
  step(stepWorld = (length: 'step' | 'double'): void => this.world.step(length)): void {
    if (this.canJoinSteps()) stepWorld('double');
    else for (let i = 0; i < PHYSICS_STEPS; i++) stepWorld('step');
    for (const humanoid of this.humanoids) humanoid.afterStep();
  }

  override restore(snapshot: Uint8Array): void {
    super.restore(snapshot);
    for (const humanoid of this.humanoids) humanoid.read();
  }

  protected canJoinSteps(): boolean {
    const { humanoids } = this;
    const isClear = (one: Humanoid, index: number): boolean =>
      one.state.isUpright && humanoids.every((other, at) => at >= index || areApart(one, other));
    return !!this.rig.joinsSteps && humanoids.every(isClear);
  }

  protected plainState(): object[] {
    return this.humanoids.flatMap(({ state, joints }) => [state, joints.state]);
  }
}
