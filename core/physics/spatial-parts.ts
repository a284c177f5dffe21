// What a SpatialWorld is built from, as plain data.
import type { Axis, Quat, Vec3 } from '../math/index.js';

export interface SolverSettings {
  readonly stepSeconds: number;
  /** Each substep rebuilds every constraint, solves it `iterations` times, and moves the bodies. */
  readonly substeps: number;
  readonly iterations: number;
  /** The gap, in metres, across which two colliders are already treated as a contact, if not the usual one. */
  readonly lookAhead?: number;
  /** In m/s: the speed of a projectile from which steps are swept, which makes them a tenth slower. By default, any. */
  readonly sweepFrom?: number;
}

/** Two colliders meet with the lower friction and the higher restitution, if each belongs to a group the other hits. */
export interface Surface {
  readonly friction: number;
  readonly restitution: number;
  /** Both are masks of 16 bits. */
  readonly belongsTo: number;
  readonly hits: number;
}

/** All points within `radius` of a line that runs `reach` either way from `centre`. */
export interface Capsule {
  readonly radius: number;
  readonly centre: Vec3;
  readonly reach: Vec3;
}

export interface BodySpec {
  readonly mass: number;
  readonly centreOfMass: Vec3;
  readonly inertia: Vec3;
  readonly inertiaRotation: Quat;
  readonly capsules: readonly Capsule[];
  /** Makes it a projectile, which the air slows and which is swept along its path so that it passes through nothing. */
  readonly drag?: { readonly linear: number; readonly angular: number };
}

/** Pins two frames together, and lets them turn about some of the first frame's axes, each with a motor. */
export interface JointSpec {
  readonly parentAnchor: Vec3;
  readonly parentFrame: Quat;
  readonly childAnchor: Vec3;
  readonly childFrame: Quat;
  readonly axes: readonly {
    readonly axis: Axis;
    readonly maxTorque: number;
  }[];
}
