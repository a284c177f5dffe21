// The control levels of any game of humanoids. They need position control.
import type { Level } from '../../../agents/levels/level.js';

/** A latent is in standard deviations of its prior, and no further out than this. */
export const LATENT_LIMIT = 4;
export const LATENT_SIZE = 16;

const LATENT = {
  name: 'latent',
  about: "The motor decoder's input, in standard deviations of its prior",
  shape: [LATENT_SIZE],
  min: -LATENT_LIMIT,
  max: LATENT_LIMIT,
};

export const humanoidLevels: Record<string, Level> = {
  /** The arena's own action. */
  joints: { action: ({ control }, { action }) => (control === 'torque' ? undefined : action) },
  /** A bot gives a latent, and the motor decoder turns it into joint targets. */
  latent: {
    action: ({ control }) => (control === 'torque' ? undefined : [LATENT]),
    layers: { decoder: 'humanoid/motor' },
    load: async () => (await import('./latent.js')).latentController,
  },
};
