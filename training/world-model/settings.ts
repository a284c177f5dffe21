import { z } from 'zod';
import { cameraSettings } from '../../core/camera/settings.js';
import { count, oneOrMore, schedule, section, share } from '../settings.js';

const width = (byDefault: number): z.ZodDefault<z.ZodInt> => z.int().min(1).max(4096).default(byDefault);
const weight = (byDefault: number): z.ZodDefault<z.ZodNumber> => z.number().min(0).default(byDefault);

const sizes = section({
  patch: z.int().min(1).max(32).default(3),
  tiles: z.int().min(2).max(1024).default(8),
  latent: width(4),
  encoding: width(8),
  summary: width(128),
  hidden: width(96),
  noise: width(4),
  detail: width(32),
  memorySide: z.int().min(3).max(128).default(24),
  memoryDepth: width(4),
  renderer: width(16),
  discriminator: width(8),
});

const losses = section({
  reconstruction: weight(1),
  reward: weight(0.3),
  end: weight(0.3),
  shift: weight(0.1),
  layers: weight(0.03),
  cycle: weight(1.5),
  mask: weight(0.03),
  adversarial: weight(0.001),
});

/** Which parts each kind of model is made of. */
export const MODELS = {
  gamegan: { code: 'tiles', hasMemory: true, isAdversarial: true },
  'gamegan-no-memory': { code: 'tiles', hasMemory: false, isAdversarial: true },
  'world-model': { code: 'latent', hasMemory: false, isAdversarial: false },
  'action-lstm': { code: 'pixels', hasMemory: false, isAdversarial: false },
} as const;

export const worldModelSettings = section({
  model: z.enum(Object.keys(MODELS) as (keyof typeof MODELS)[]).default('gamegan'),
  camera: cameraSettings.optional(),
  recordings: oneOrMore.optional(),
  player: z.string().min(1).default('random'),
  against: z.string().min(1).optional(),
  randomShare: share.default(0),
  episodes: count.default(1000),
  sizes: sizes.prefault({}),
  losses: losses.prefault({}),
  sequences: z.int().min(1).max(1024).default(16),
  unroll: z.int().min(2).max(64).default(14),
  drawn: z.int().min(1).max(1024).default(4),
  freeRun: z.int().min(2).max(32).default(3),
  learningRate: schedule(z.number().min(0)).default([0.02, 0.0005]),
  optimiser: z.enum(['adam', 'muon']).default('muon'),
  maxGradientNorm: z.number().positive().default(1),
}).refine(({ drawn, sequences }) => drawn <= sequences, { path: ['drawn'], error: 'It is more than "sequences"' });

export type WorldModelSettings = z.output<typeof worldModelSettings>;
export type Sizes = WorldModelSettings['sizes'];
