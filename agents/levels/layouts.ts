import { CONTROL_SECONDS } from '../../core/bodies/humanoid/rig.js';
import { isDeepStrictEqual } from 'node:util';
import { DRILLS } from '../../arenas/football/skills/names.js';
import { layOut, type ActionField, type ActionLayout, type Layout } from '../../core/layout.js';

/** A latent is in standard deviations of its prior, and no further out than this. */
export const LATENT_LIMIT = 4;
export const LATENT_SIZE = 16;

/** The action of a bot at the level `latent`. */
const LATENT_LAYOUT = layOut([
  {
    name: 'latent',
    about: "The motor decoder's input, in standard deviations of its prior",
    shape: [LATENT_SIZE],
    min: -LATENT_LIMIT,
    max: LATENT_LIMIT,
  },
]);

/** The level of a bot that gives a humanoid's joint targets itself. */
export const JOINTS = 'joints';

/** In metres. No pitch reaches further. */
const FURTHEST = 60;

export const DRILL = 'drill';
/** A network at the level `drill` gives new orders once in so many steps. */
export const STEPS_PER_ORDER = 6;
export const ORDER_SECONDS = STEPS_PER_ORDER * CONTROL_SECONDS;

export const ORDER_LAYOUT = layOut<ActionField>([
  { name: DRILL, about: 'What to do', min: 0, max: DRILLS.length - 1, discrete: true, choices: DRILLS },
  {
    name: 'target',
    about: "Where the player or the ball should go, in the team's frame",
    unit: 'm',
    shape: [2],
    labels: ['x', 'z'],
    min: -FURTHEST,
    max: FURTHEST,
    neededUnless: { drill: 'shoot' },
  },
]);

export const takesOrders = ({ fields }: ActionLayout): boolean => isDeepStrictEqual(fields, ORDER_LAYOUT.fields);

/** The action layout of each level that a seat offers. Only a humanoid under position control has any. */
export function levelsFor(observation: Layout, action: ActionLayout): Record<string, ActionLayout> {
  if (takesOrders(action)) return { [DRILL]: action };
  if (action.fields.length !== 1 || action.fields[0].name !== JOINTS) return {};
  const isInAMatch = observation.fields.some(({ name }) => name === 'ownGoal');
  return { [JOINTS]: action, latent: LATENT_LAYOUT, ...(isInAMatch && { [DRILL]: ORDER_LAYOUT }) };
}
