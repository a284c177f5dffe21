// Rigs put the ankle and the toe at all sorts of heights, so a foot is calibrated on the frames where it stands flat.
import { BODIES } from '../../core/bodies/humanoid/skeleton.js';
import { Quat, Vec3 } from '../../core/math/index.js';
import { CLIP_FPS } from '../clip.js';
import { direction, frameOf, positionOf, rotationOf, span, squareTo, travel } from '../geometry.js';
import { quantile } from '../series.js';
import type { Limb } from '../source/limb-fit.js';
import type { Source } from '../source/source.js';
import { BODY_LIMBS, TOES } from './body.js';

/** In metres from the ankle, at the body's size. Nearer joints are the heel or the arch. */
const MIN_TOE_DISTANCE = 0.09;
/** A flat foot's ankle is this slow, in m/s, this near its lowest, in m, and under a shin this upright, as a cosine. */
const FLAT_SPEED = 0.6;
const FLAT_HEIGHT = 0.02;
const FLAT_SHIN = 0.8;
/** The cosine of the most that a flat foot may differ from the standing pose. Beyond it, it is on tiptoe. */
const MAX_CORRECTION = 0.85;

/** The body's foot when it faces +z with its heel and its toes both on the ground. */
const FLAT_FOOT = ((): Quat => {
  const [[, centre, reach]] = BODIES[BODY_LIMBS.legs[0].lower].capsules;
  const [[, toeCentre]] = BODIES[TOES[0]].capsules;
  const heel = new Vec3(...centre).add(new Vec3(...reach));
  const sole = heel.subtract(new Vec3(...BODIES[TOES[0]].position).add(new Vec3(...toeCentre)));
  return new Quat().turn(0, -Math.PI / 2 - Math.atan2(sole.z, sole.y));
})();

/** The joint at the ball of a foot, if the skeleton has one. */
export const toeOf = ({ tree }: Source, { lower }: Limb): number | undefined =>
  tree.chain(lower).find((joint) => tree.distance(lower, joint) > MIN_TOE_DISTANCE);

/** The rotation of the body's foot in the frame of the source's. `upright` is the way that the standing pose faces. */
export function footOffset(source: Source, leg: Limb, upright: Quat): Quat {
  const { standing, tree } = source;
  const whenStanding = rotationOf(standing, tree.carrier(leg.lower));
  const standingUp = new Vec3(0, 1, 0).rotate(upright).unrotate(whenStanding);
  const flatUp = upWhenFlat(source, leg);
  const up = flatUp.dot(standingUp) > MAX_CORRECTION ? flatUp : standingUp;

  const forward = new Vec3(0, 0, 1).rotate(upright);
  const toe = toeOf(source, leg);
  const toToe = toe === undefined ? forward : span(standing, leg.lower, toe);
  const ahead = toToe.dot(forward) > MIN_TOE_DISTANCE / 2 ? toToe : forward;
  const left = new Vec3().copy(up).cross(squareTo(ahead.unrotate(whenStanding), up));
  return frameOf(left, up).multiply(FLAT_FOOT);
}

/** The world's up in the foot's frame, over the frames where it is flat. It is zero if there are none. */
function upWhenFlat({ poses, tree }: Source, { middle, lower }: Limb): Vec3 {
  const foot = tree.carrier(lower);
  const resting = poses.slice(1).filter((pose, before) => {
    const speed = travel(poses[before], pose, lower).length() * CLIP_FPS;
    return speed < FLAT_SPEED && direction(pose, lower, middle).y > FLAT_SHIN;
  });
  const heights = resting.map((pose) => positionOf(pose, lower).y);
  const lowest = quantile(heights, 0.2);
  return resting
    .filter((_, at) => heights[at] < lowest + FLAT_HEIGHT)
    .reduce((sum, pose) => sum.add(new Vec3(0, 1, 0).unrotate(rotationOf(pose, foot))), new Vec3())
    .normalise();
}
