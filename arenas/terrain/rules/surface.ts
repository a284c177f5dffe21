/** In metres. Every ground is a square about the origin. */
export const SIDE = 24;

/** The height of a sphere's upper half, or -Infinity beside it. Its centre is `y` high, and `x` and `z` away. */
export function topOfSphere(radius: number, x: number, y: number, z: number): number {
  const squared = radius * radius - x * x - z * z;
  return squared > 0 ? y + Math.sqrt(squared) : -Infinity;
}
