// The control levels of any game of humanoids. They need position control.
import type { Level } from '../../../agents/levels/level.js';
import { LATENT_LIMIT, LATENT_SIZE } from '../../../training/policy/latent.js';

const LATENT = {
  name: 'latent',
  about: "The motor decoder's input, in standard deviations of its prior",
  shape: [LATENT_SIZE],
  min: -LATENT_LIMIT,
  max: LATENT_LIMIT,
};

export const humanoidLevels: Record<string, Level> = {
  joints: { action: ({ control }, { action }) => (control === 'torque' ? undefined : action) },
  latent: {
    action: ({ control }) => (control === 'torque' ? undefined : [LATENT]),
    layers: { decoder: 'humanoid/motor' },
    load: async () => (await import('./latent.js')).latentController,
  },
};
