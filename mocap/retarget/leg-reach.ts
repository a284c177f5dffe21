import { clamp, Quat, Vec3 } from '../../core/math/index.js';
import { rotationOf, span, type Frames } from '../geometry.js';
import { BODY_LIMBS } from './body.js';
import { fitBody } from './joint-fit.js';

/** Near full stretch a millimetre of reach costs degrees of knee, so a knee straightens by at most this share. */
const MAX_STRAIGHTENING = 0.5;

/** Bends one leg of a pose, whose frames are given, so that its ankle moves by `shift` and its foot does not turn. */
export function moveAnkle(pose: Float32Array, frames: Frames, side: number, shift: Vec3): void {
  const { upper, middle, lower } = BODY_LIMBS.legs[side];
  const [thigh, shin] = [span(frames, upper, middle).length(), span(frames, middle, lower).length()];
  const bendFor = (reach: Vec3): number =>
    Math.acos(clamp((reach.dot(reach) - thigh * thigh - shin * shin) / (2 * thigh * shin), -1, 1));
  const reach = span(frames, upper, lower);
  const least = (1 - MAX_STRAIGHTENING) * bendFor(reach);
  const bend = Math.max(least, bendFor(reach.add(shift)));

  const thighRotation = rotationOf(frames, upper);
  const bentReach = new Vec3(0, -thigh - shin * Math.cos(bend), -shin * Math.sin(bend)).rotate(thighRotation);
  const thighTarget = new Quat().between(bentReach.normalise(), reach.normalise()).multiply(thighRotation);
  const shinTarget = new Quat().copy(thighTarget).turn(0, bend);
  const fittedThigh = fitBody(upper, rotationOf(frames, 0), thighTarget, pose, pose);
  const fittedShin = fitBody(middle, fittedThigh, shinTarget, pose, pose);
  fitBody(lower, fittedShin, rotationOf(frames, lower), pose, pose);
}
