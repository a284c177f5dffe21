// Between a link's hinge angles and the rotation between its two frames. Hinges apply in the order z, y, x.
import { asin, atan2, clamp, partOn, Quat, Vec3, type Numbers } from '../../math/index.js';
import type { Link } from './rig.js';

/** Near a quarter turn of the middle hinge the outer two line up, and their speeds would grow without bound. */
const LEAST_COSINE = 0.2;

const turn = new Quat();
const axisVector = new Vec3();
const perAxis = new Float64Array(4);
const speedPerAxis = new Float64Array(3);

/** What the motors must measure, by axis, for the hinges to stand at these angles. The result is reused. */
export function motorTargets({ hinges }: Link, angles: ArrayLike<number>, offset: number): Float64Array {
  turn.identity();
  for (const { axis, index, min, max, centre } of hinges) {
    const angle = clamp(angles[offset + index], min, max) - centre;
    if (hinges.length === 1) perAxis[axis] = angle;
    else turn.turn(axis, angle);
  }
  if (hinges.length === 1) return perAxis;
  const sign = turn.w < 0 ? -2 : 2;
  turn.store(perAxis);
  for (const { axis } of hinges) perAxis[axis] = sign * asin(perAxis[axis]);
  return perAxis;
}

/** The child's spin relative to its parent, in the joint's first frame, when the hinges move at these speeds. */
export function spinOf({ hinges }: Link, angles: ArrayLike<number>, speeds: ArrayLike<number>, into: Vec3): Vec3 {
  turn.identity();
  into.set(0, 0, 0);
  for (const { axis, index, centre } of hinges) {
    axisVector.set(Number(axis === 0), Number(axis === 1), Number(axis === 2));
    into.add(axisVector.rotate(turn), speeds[index]);
    turn.turn(axis, angles[index] - centre);
  }
  return into;
}

/** Writes the hinges' angles and speeds, from the rotation and the spin between the joint's frames. */
export function readHinges({ hinges }: Link, rotation: Quat, spin: Vec3, angles: Numbers, speeds: Numbers): void {
  if (hinges.length === 1) {
    const { axis, index, centre } = hinges[0];
    angles[index] = centre + rotation.angleAbout(axis);
    speeds[index] = partOn(axis, spin);
    return;
  }
  readEuler(rotation, spin);
  for (const { axis, index, centre } of hinges) {
    angles[index] = centre + perAxis[axis];
    speeds[index] = speedPerAxis[axis];
  }
}

function readEuler({ x, y, z, w }: Quat, spin: Vec3): void {
  const sinY = 2 * (w * y - x * z);
  // The sine and cosine of the angle about z, each times the cosine of the angle about y.
  const rise = 2 * (w * z + x * y);
  const run = w * w + x * x - y * y - z * z;
  const cosY = Math.sqrt(rise * rise + run * run);
  perAxis[0] = atan2(2 * (w * x + y * z), w * w - x * x - y * y + z * z);
  perAxis[1] = atan2(sinY, cosY);
  perAxis[2] = atan2(rise, run);

  const safeCosY = Math.max(cosY, LEAST_COSINE);
  speedPerAxis[0] = (spin.x * run + spin.y * rise) / (safeCosY * safeCosY);
  speedPerAxis[1] = (spin.y * run - spin.x * rise) / safeCosY;
  speedPerAxis[2] = spin.z + speedPerAxis[0] * sinY;
}
