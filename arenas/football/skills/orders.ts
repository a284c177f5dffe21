// The action of the level `drill`. The manifest imports this file, so it imports no physics.
import type { Options } from '../../../core/arena.js';
import { layOut, PAIR, type ActionField } from '../../../core/layout.js';
import { DRILLS } from '../rules/drill-names.js';

/** In metres. No pitch reaches further. */
const FURTHEST = 60;

/** A network gives new orders once in so many steps. */
export const STEPS_PER_ORDER = 6;

export const ORDER_LAYOUT = layOut<ActionField>([
  { name: 'drill', about: 'What to do', min: 0, max: DRILLS.length - 1, discrete: true, choices: DRILLS },
  {
    name: 'target',
    about: "Where the player or the ball should go, in the team's frame",
    unit: 'm',
    ...PAIR,
    min: -FURTHEST,
    max: FURTHEST,
    neededUnless: { drill: 'shoot' },
  },
]);

/** The same fields for one pitch, to which a target is kept. */
export function orderFields({ width, length }: Options): ActionField[] {
  const max = [Number(width) / 2, Number(length) / 2];
  const useful = { min: max.map((metres) => -metres), max };
  return ORDER_LAYOUT.fields.map((field) => (field.name === 'target' ? { ...field, useful } : field));
}
