import type { Vec3 } from '../../../../core/math/vec3.js';

/** In metres: where a player stands to play the ball. */
export const BEHIND = 0.45;

/** Turns a player's gap to the ball into the direction to run in, to strike it along `way`. */
export function towardsStance(gap: Vec3, way: Vec3): Vec3 {
  // The further round it has yet to go, the wider the berth.
  const berth = BEHIND * (1 - gap.dot(way) / (gap.length() || 1));
  return gap.add(way, -berth).normalise();
}
