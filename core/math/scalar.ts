export const clamp = (value: number, min: number, max: number): number =>
  value < min ? min : value > max ? max : value;

export const length2 = (x: number, z: number): number => Math.sqrt(x * x + z * z);

/** How much of a vector lies along a direction of any length. Along no direction, none does. */
export const partAlong = (x: number, z: number, directionX: number, directionZ: number): number =>
  (x * directionX + z * directionZ) / (length2(directionX, directionZ) || 1);

/** Moves `value` towards `target` by at most `step`. */
export const approach = (value: number, target: number, step: number): number =>
  value + clamp(target - value, -step, step);

/** The same angle in -pi..pi. */
export const wrapAngle = (angle: number): number => angle - 2 * Math.PI * Math.floor(angle / (2 * Math.PI) + 0.5);

/** exp(-x) for x from 0, to six digits and alike on every machine: a Padé approximant of its 64th root, squared six times. */
export function decay(x: number): number {
  const small = x / 64;
  let result = (12 - 6 * small + small * small) / (12 + 6 * small + small * small);
  for (let times = 0; times < 6; times++) result *= result;
  return result;
}
