import { clamp, type Vec3 } from '../../../../core/math/index.js';
import { DRILLS } from '../../rules/drill-names.js';
import type { Surroundings } from './cues.js';
import { dribble } from './dribble.js';
import type { Drill } from './drill.js';
import { follow } from './follow.js';
import { kick } from './kick.js';
import { shoot } from './shoot.js';

/** The drills that a bot can order, by their number. */
export const ORDERS: readonly Drill[] = DRILLS.map((name) => ({ follow, dribble, kick, shoot })[name]);

/** The target of the order at `at`: its drill's own, or else the one that it gives, kept to the pitch. */
export function targetOf(orders: Float32Array, at: number, surroundings: Surroundings, into: Vec3): Vec3 {
  const { halfWidth, halfLength } = surroundings.pitch;
  into.set(clamp(orders[at + 1], -halfWidth, halfWidth), 0, clamp(orders[at + 2], -halfLength, halfLength));
  ORDERS[orders[at]].target?.(surroundings, into);
  return into;
}
