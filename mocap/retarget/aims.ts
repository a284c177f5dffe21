// Says how each part of the body should be turned in the world, given a pose of the source.
// Nothing here depends on the source's rest pose or local axes: limbs follow positions, and the rest is calibrated.
import { standingPose } from '../../core/bodies/humanoid/poses.js';
import { BODIES, bodyIndex } from '../../core/bodies/humanoid/skeleton.js';
import { Quat, Vec3 } from '../../core/math/index.js';
import { direction, frameOf, positionOf, rotationOf, type Frames } from '../geometry.js';
import { smoothstep } from '../series.js';
import type { Limb } from '../source/limb-fit.js';
import type { Limbs } from '../source/limbs.js';
import type { Source } from '../source/source.js';
import { centreOf, leftwards, legsUp, trunkUp } from '../source/stance.js';
import type { Tree } from '../source/tree.js';
import { BODY_LIMBS, bothSides, framesOf, REST_ROTATIONS } from './body.js';
import { footOffset } from './feet.js';

export type Aim = (pose: Frames) => Quat;

/** The sines of the bends between which a limb's plane takes over from its rotation in saying how it is twisted. */
const PLANE_FROM = 0.2;
const PLANE_BY = 0.7;
/** How much a frame counts for the usual hinge, against the cube of the sine of its bend for the observed one. */
const USUAL_HINGE_WEIGHT = 1e-3;

const BODY_LEAN = leanOf(framesOf(standingPose()), BODY_LIMBS, new Quat());

/** An aim for each body, or undefined for those that stay at rest: toes, fingers, and a head that the source lacks. */
export function aimsFor(source: Source): (Aim | undefined)[] {
  const { tree, limbs, standing } = source;
  const aims = BODIES.map((): Aim | undefined => undefined);
  const upright = frameOf(leftwards(standing, limbs.legs), legsUp(standing, limbs));
  const follow = (joint: number, whenStanding = upright): Aim =>
    carriedBy(joint, rotationOf(standing, joint).invert().multiply(whenStanding));
  const leaning = new Quat().copy(upright).turn(0, leanOf(standing, limbs, upright) - BODY_LEAN);
  for (const [name, joint] of Object.entries(backJoints(source))) aims[bodyIndex(name)] = follow(joint, leaning);
  for (const [name, joint] of Object.entries(neckJoints(source))) aims[bodyIndex(name)] = follow(joint);

  const forward = new Vec3(0, 0, 1).rotate(upright);
  for (const side of [0, 1]) {
    const [leg, arm] = [limbs.legs[side], limbs.arms[side]];
    const [bodyLeg, bodyArm] = [BODY_LIMBS.legs[side], BODY_LIMBS.arms[side]];
    [aims[bodyLeg.upper], aims[bodyLeg.middle]] = limbAims(source, leg, leftwards(standing, limbs.legs));
    aims[bodyLeg.lower] = carriedBy(tree.carrier(leg.lower), footOffset(source, leg, upright));

    aims[bothSides('clavicle')[side]] = follow(tree.joints[arm.upper].parent, leaning);
    const [upperArm, forearm] = limbAims(source, arm, direction(standing, arm.upper, arm.middle).cross(forward));
    [aims[bodyArm.upper], aims[bodyArm.middle]] = [upperArm, forearm];
    const wrist = bothSides('wrist')[side];
    const hand = follow(tree.carrier(arm.lower), forearm(standing).multiply(REST_ROTATIONS[wrist]));
    aims[wrist] = aims[bodyArm.lower] = hand;
  }
  return aims;
}

const carriedBy =
  (joint: number, offset: Quat): Aim =>
  (pose) =>
    rotationOf(pose, joint).multiply(offset);

/** How far the shoulders and head are ahead of the hips, as an angle. Rigs differ in this, all standing straight. */
function leanOf(pose: Frames, limbs: Limbs, upright: Quat): number {
  const up = trunkUp(pose, limbs);
  const hips = centreOf(pose, limbs.legs, 'upper');
  if (limbs.head !== undefined) up.add(positionOf(pose, limbs.head).subtract(hips).normalise());
  up.unrotate(upright);
  return Math.atan2(up.z, up.y);
}

/** The joint of the source that each body of the trunk follows, however many bones its spine has. */
function backJoints({ tree, limbs: { legs, arms } }: Source): Record<string, number> {
  const pelvis = tree.fork(legs[0].upper, legs[1].upper);
  const chest = tree.fork(arms[0].upper, arms[1].upper);
  const spine = tree.lineage(chest).filter((joint) => joint >= tree.fork(pelvis, chest));
  return { root: pelvis, lowerback: boneAt(tree, spine, 0.25), upperback: boneAt(tree, spine, 0.75), thorax: chest };
}

function neckJoints({ tree, limbs: { arms, head } }: Source): Record<string, number> {
  if (head === undefined) return {};
  const neck = tree.lineage(head).filter((joint) => joint === head || !tree.holds(joint, arms[0].upper));
  return { lowerneck: boneAt(tree, neck, 0.25), upperneck: boneAt(tree, neck, 0.75), head };
}

/** The joint whose bone lies at a share of the length of a path of joints. */
function boneAt(tree: Tree, [joint, ...rest]: readonly number[], share: number): number {
  let left = share * rest.reduce((length, next) => length + tree.boneLength[next], 0);
  for (const next of rest) {
    left -= tree.boneLength[next];
    if (left < 0) break;
    joint = next;
  }
  return joint;
}

/**
 * Aims for the two bones of a limb, each of which lies along its -y and bends about its x.
 * `usualHinge` is the axis that such a limb would bend about in the standing pose, for one that never does.
 */
function limbAims({ tree, poses, standing }: Source, { upper, middle, lower }: Limb, usualHinge: Vec3): [Aim, Aim] {
  const carrier = tree.joints[middle].parent;
  const bendOf = (pose: Frames): Vec3 => direction(pose, upper, middle).cross(direction(pose, middle, lower));
  const localHinge = usualHinge.unrotate(rotationOf(standing, carrier)).scale(USUAL_HINGE_WEIGHT * poses.length);
  for (const pose of poses) {
    const bend = bendOf(pose);
    localHinge.add(bend.unrotate(rotationOf(pose, carrier)), bend.dot(bend));
  }
  localHinge.normalise();

  const hingeOf = (pose: Frames): Vec3 => {
    const carried = new Vec3().copy(localHinge).rotate(rotationOf(pose, carrier));
    const bend = bendOf(pose);
    // A limb that bends the wrong way is overstretched, and not turned half round.
    const trust =
      smoothstep(PLANE_FROM, PLANE_BY, bend.length()) * smoothstep(-PLANE_FROM, PLANE_FROM, bend.dot(carried));
    return carried.scale(1 - trust).add(bend.normalise(), trust);
  };
  return [
    (pose) => frameOf(hingeOf(pose), direction(pose, middle, upper)),
    (pose) => frameOf(hingeOf(pose), direction(pose, lower, middle)),
  ];
}
