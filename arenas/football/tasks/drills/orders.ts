import { DRILLS } from '../../skills/names.js';
import { dribble } from './dribble.js';
import type { Drill } from './drill.js';
import { follow } from './follow.js';
import { kick } from './kick.js';
import { shoot } from './shoot.js';

/** The drills that a bot can order, by their number. */
export const ORDERS: readonly Drill[] = DRILLS.map((name) => ({ follow, dribble, kick, shoot })[name]);
