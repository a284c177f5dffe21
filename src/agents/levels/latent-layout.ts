import { layOut, type ActionLayout } from '../../arenas/layout.js';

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

/** The action layout of each level that a seat offers. Only a humanoid under position control has any. */
export const levelsFor = (action: ActionLayout): Record<string, ActionLayout> =>
  action.fields.length === 1 && action.fields[0].name === JOINTS ? { [JOINTS]: action, latent: LATENT_LAYOUT } : {};
