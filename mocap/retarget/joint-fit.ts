// Finds the angles of one body's hinges that turn it as near as they can to a wanted rotation.
import { BODIES, POSE, type Joint } from '../../core/bodies/humanoid/skeleton.js';
import { clamp, Quat, Vec3, wrapAngle } from '../../core/math/index.js';
import { REST_ROTATIONS } from './body.js';

/** Where the hinges cannot do both, where a bone points counts for more than how it is twisted. */
const TWIST_WEIGHT = 0.1;
const MAX_SWEEPS = 12;
/** Radians. */
const SETTLED = 1e-3;
/** How much more `agreement` a fresh answer needs to displace one that continues the last frame. */
const CONTINUITY = 0.03;

const UNIT_AXES = [new Vec3(1, 0, 0), new Vec3(0, 1, 0), new Vec3(0, 0, 1)];

/** For each body, two directions in its frame that should end up in the right place: along its bone, and across it. */
const PROBES = BODIES.map((_, body) => {
  const child = BODIES.find(({ parent }) => parent === body);
  const bone = new Vec3(...(child?.position ?? [0, 1, 0])).normalise();
  return [bone, new Vec3(0, 0, Math.sqrt(TWIST_WEIGHT))];
});

const wanted = new Quat();
const remaining = new Quat();
const later = new Quat();
const from = new Vec3();
const to = new Vec3();
const fresh = new Float64Array(3);
const continued = new Float64Array(3);

/**
 * Writes the body's angles into `pose`, and returns the rotation in the world that they give it.
 * `previous` is the pose of the frame before, which keeps a limb at its limits from flipping between two answers.
 */
export function fitBody(body: number, parent: Quat, target: Quat, pose: Float32Array, previous?: Float32Array): Quat {
  const { joints } = BODIES[body];
  const rotation = new Quat().product(parent, REST_ROTATIONS[body]);
  wanted.copy(rotation).invert().multiply(target);
  let angles = fresh;
  if (!decompose(joints, fresh)) {
    const freshAgreement = descend(body, fresh);
    if (previous) {
      joints.forEach(({ index }, nth) => (continued[nth] = previous[POSE.angles + index]));
      if (descend(body, continued) > freshAgreement - CONTINUITY) angles = continued;
    }
  }
  joints.forEach(({ axis, index }, nth) => {
    pose[POSE.angles + index] = angles[nth];
    rotation.turn(axis, angles[nth]);
  });
  return rotation;
}

/** Euler angles, in the z, y, x order that every body's hinges share, held to their ranges. True if they are exact. */
function decompose(joints: readonly Joint[], angles: Float64Array): boolean {
  const { x, y, z, w } = wanted;
  let exact = joints.length === UNIT_AXES.length;
  joints.forEach((joint, nth) => {
    const angle =
      joint.axis === 0
        ? Math.atan2(2 * (w * x + y * z), 1 - 2 * (x * x + y * y))
        : joint.axis === 1
          ? Math.asin(clamp(2 * (w * y - z * x), -1, 1))
          : Math.atan2(2 * (w * z + x * y), 1 - 2 * (y * y + z * z));
    angles[nth] = clamp(angle, joint.min, joint.max);
    exact &&= angles[nth] === angle;
  });
  return exact;
}

/** Sets each hinge in turn to its best angle, given the others, until they settle. Returns their `agreement`. */
function descend(body: number, angles: Float64Array): number {
  const { joints } = BODIES[body];
  for (let sweep = 0, moved = Infinity; sweep < MAX_SWEEPS && moved > SETTLED; sweep++) {
    moved = 0;
    remaining.copy(wanted);
    for (let nth = 0; nth < joints.length; nth++) {
      later.identity();
      for (let next = nth + 1; next < joints.length; next++) later.turn(joints[next].axis, angles[next]);
      const angle = bestAngle(joints[nth], PROBES[body]);
      if (joints.length > 1) moved = Math.max(moved, Math.abs(angle - angles[nth]));
      angles[nth] = angle;
      remaining.product(later.identity().turn(joints[nth].axis, -angle), remaining);
    }
  }
  return agreement(PROBES[body]);
}

/** The angle that best carries the probes from where the `later` hinges leave them to where `remaining` wants them. */
function bestAngle({ axis, min, max }: Joint, probes: readonly Vec3[]): number {
  const hinge = UNIT_AXES[axis];
  let cosine = 0;
  let sine = 0;
  for (const probe of probes) {
    from.copy(probe).rotate(later);
    to.copy(probe).rotate(remaining);
    cosine += from.dot(to) - from.dot(hinge) * to.dot(hinge);
    sine += from.cross(to).dot(hinge);
  }
  const middle = (min + max) / 2;
  return clamp(middle + wrapAngle(Math.atan2(sine, cosine) - middle), min, max);
}

/** Highest when the rotation that remains to be made moves no probe. */
const agreement = (probes: readonly Vec3[]): number =>
  probes.reduce((sum, probe) => sum + to.copy(probe).rotate(remaining).dot(probe), 0);
