// The humanoid with its neck, collarbones and hands welded at ease. The decoder never moves those joints, and they are
// half of the solver's work.
import { EigenvalueDecomposition, Matrix } from 'ml-matrix';
import { forwardKinematics, FRAMES_SIZE } from '../../../core/bodies/humanoid/kinematics.js';
import { MATCH_RIG } from '../../../core/bodies/humanoid/match-rig.js';
import { standingPose } from '../../../core/bodies/humanoid/poses.js';
import type { Link, Rig, Weld } from '../../../core/bodies/humanoid/rig.js';
import { BODIES, POSE } from '../../../core/bodies/humanoid/skeleton.js';
import { atan2, Quat, Vec3 } from '../../../core/math/index.js';
import type { BodySpec } from '../../../core/physics/spatial-parts.js';
import { POSE_SIZE } from '../../../core/scene.js';

const isWelded = (body: number): boolean => /neck|head|clavicle|wrist|hand|fingers|thumb/.test(BODIES[body].name);
const carrierOf = (body: number): number => (isWelded(body) ? carrierOf(BODIES[body].parent) : body);

const atEase = new Float64Array(FRAMES_SIZE);
forwardKinematics(standingPose(), atEase);

function weldOf(body: number): Weld {
  const carrier = carrierOf(body);
  const [own, its] = [body, carrier].map((index) => new Quat().load(atEase, index * POSE_SIZE + POSE.rotation));
  const position = new Vec3().load(atEase, body * POSE_SIZE).subtract(new Vec3().load(atEase, carrier * POSE_SIZE));
  return { body, carrier, position: position.unrotate(its), rotation: its.invert().multiply(own) };
}

const inCarrier = ({ position, rotation }: Weld, point: Vec3): Vec3 =>
  new Vec3().copy(point).rotate(rotation).add(position);

/** A body's mass and shapes, in the frame of its carrier. */
function carried(body: number): BodySpec {
  const [weld, spec] = [weldOf(body), MATCH_RIG.specs[body]];
  return {
    ...spec,
    centreOfMass: inCarrier(weld, spec.centreOfMass),
    inertiaRotation: new Quat().product(weld.rotation, spec.inertiaRotation),
    capsules: spec.capsules.map(({ radius, centre, reach }) => ({
      radius,
      centre: inCarrier(weld, centre),
      reach: new Vec3().copy(reach).rotate(weld.rotation),
    })),
  };
}

const AXES = [new Vec3(1, 0, 0), new Vec3(0, 1, 0), new Vec3(0, 0, 1)];
const outer = ({ x, y, z }: Vec3): Matrix => Matrix.columnVector([x, y, z]).mmul(Matrix.rowVector([x, y, z]));

/** One rigid body from several, by the parallel axis theorem. */
function merged(parts: readonly BodySpec[]): BodySpec {
  const mass = parts.reduce((sum, part) => sum + part.mass, 0);
  const centreOfMass = parts.reduce((sum, part) => sum.add(part.centreOfMass, part.mass / mass), new Vec3());
  const tensor = Matrix.zeros(3, 3);
  for (const part of parts) {
    const lever = new Vec3().copy(part.centreOfMass).subtract(centreOfMass);
    tensor.add(Matrix.eye(3, 3, lever.dot(lever)).sub(outer(lever)).mul(part.mass));
    for (const axis of AXES)
      tensor.add(outer(new Vec3().copy(axis).rotate(part.inertiaRotation)).mul(axis.dot(part.inertia)));
  }
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(tensor, { assumeSymmetric: true });
  const [x, y] = [0, 1].map((column) => new Vec3().load(eigenvectorMatrix.getColumn(column)));
  const swing = new Quat().between(AXES[0], x);
  y.unrotate(swing);
  const inertiaRotation = swing.turn(0, atan2(y.z, y.y));
  const capsules = parts.flatMap((part) => part.capsules);
  return { mass, centreOfMass, inertia: new Vec3().load(realEigenvalues), inertiaRotation, capsules };
}

function onCarrier(link: Link): Link {
  if (!isWelded(link.parent)) return link;
  const weld = weldOf(link.parent);
  const parentFrame = new Quat().product(weld.rotation, link.parentFrame);
  return { ...link, parent: weld.carrier, parentAnchor: inCarrier(weld, link.parentAnchor), parentFrame };
}

const bodies = [...BODIES.keys()];

export const WELDED_RIG: Rig = {
  ...MATCH_RIG,
  groundOnDemand: true,
  joinsSteps: true,
  specs: MATCH_RIG.specs.map((spec, carrier) => {
    const parts = bodies.filter((body) => carrierOf(body) === carrier);
    return parts.length > 1 ? merged(parts.map(carried)) : spec;
  }),
  links: MATCH_RIG.links.filter(({ body }) => !isWelded(body)).map(onCarrier),
  welds: bodies.filter(isWelded).map(weldOf),
};
