// A hard stop costs Rapier's solver as much as a motor does, and most joints are seldom near theirs. So a rig may give a
// hinge its stops only while it is near them.
import { partOn, type Quat, type Vec3 } from '../../math/index.js';
import type { SpatialWorld } from '../../physics/spatial-world.js';
import { CONTROL_SECONDS, type Rig } from './rig.js';

/** A hinge is near a stop if its present speed would bring it within `margin` radians of it in `seconds`. */
const NEAR = { margin: 0.1, seconds: 1.5 * CONTROL_SECONDS };
const ALL_AXES = 0b111;

/** The joints of one humanoid in Rapier, one for each link of its rig. */
export class JointSet {
  /** Plain data, for snapshots. For each link: its joint, and a bit for each axis that has its stops. */
  readonly state: Record<'handles' | 'stops', number[]>;
  /** For each link, a bit for each axis that needs its stops. */
  private readonly needed: Uint8Array;

  constructor(
    private readonly world: SpatialWorld,
    private readonly rig: Rig,
    private readonly bodies: readonly number[],
  ) {
    this.state = { handles: rig.links.map((_, link) => this.create(link)), stops: rig.links.map(() => 0) };
    this.needed = new Uint8Array(rig.links.length);
    if (!rig.stopsOnDemand) this.addAllStops();
  }

  /** Notes which stops a link is near, from the rotation and the spin between its joint's frames. */
  measure(link: number, rotation: Quat, spin: Vec3): void {
    if (!this.rig.stopsOnDemand) return;
    this.needed[link] = 0;
    for (const { axis, min, max, centre } of this.rig.links[link].hinges) {
      // This is the angle that Rapier's stops act on. In a joint of several axes it is not the hinge's own.
      const now = centre + rotation.angleAbout(axis);
      const soon = now + NEAR.seconds * partOn(axis, spin);
      if (Math.min(now, soon) < min + NEAR.margin || Math.max(now, soon) > max - NEAR.margin)
        this.needed[link] |= 1 << axis;
    }
  }

  addAllStops(): void {
    this.needed.fill(ALL_AXES);
    this.addNeededStops();
  }

  addNeededStops(): void {
    const { handles, stops } = this.state;
    for (let link = 0; link < handles.length; link++) {
      const missing = this.needed[link] & ~stops[link];
      if (missing === 0) continue;
      stops[link] |= missing;
      for (const { axis, min, max, centre } of this.rig.links[link].hinges)
        if (missing & (1 << axis)) this.world.setStops(handles[link], axis, min - centre, max - centre);
    }
  }

  /** Rapier cannot take a stop off, so this replaces the joint. The caller must then set every motor. */
  removeIdleStops(): void {
    const { handles, stops } = this.state;
    for (let link = 0; link < handles.length; link++) {
      if (stops[link] === 0 || this.needed[link] !== 0) continue;
      // The newest joint takes the place of one that is removed, so the solver's order stays as it was.
      const old = handles[link];
      handles[link] = this.create(link);
      this.world.removeJoint(old);
      stops[link] = 0;
    }
  }

  private create(link: number): number {
    const spec = this.rig.links[link];
    return this.world.addJoint(this.bodies[spec.parent], this.bodies[spec.body], spec);
  }
}
