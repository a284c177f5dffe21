// Starts Rapier in three dimensions, and hands it vectors without allocating.
import RAPIER from '@dimforge/rapier3d-deterministic-compat';
import { Vec3 } from '../math/vec3.js';

await RAPIER.init();

export const UP = new Vec3(0, 1, 0);

export type RawVector = ReturnType<typeof RAPIER.VectorOps.intoRaw>;
const rawVector = RAPIER.VectorOps.intoRaw(UP);

/** It is valid until the next is asked for. */
export function raw({ x, y, z }: Vec3): RawVector {
  rawVector.x = x;
  rawVector.y = y;
  rawVector.z = z;
  return rawVector;
}
