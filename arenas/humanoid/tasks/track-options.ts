import { z } from 'zod';
import type { Practice } from '../rules/practice.js';
import { physics } from './physics.js';

const impulse = z.number().min(0).max(500);

export const trackOptions = z.object({
  clips: z.string().min(1).default('data/cmu').describe('A folder of AMC or BVH files, one such file, or a clip set'),
  split: z.enum(['train', 'held-out', 'all']).default('all').describe('Whose clips to follow'),
  seconds: z.number().min(0.1).max(600).default(10).describe('How long an episode lasts at most'),
  speed: z.number().min(0.1).max(10).default(4.5).describe('The top speed of stitched sequences, in m/s'),
  shove: impulse.default(30).describe('The one shove of the start "shoved", in N s'),
  jostle: impulse.default(0).describe('The hardest of the random shoves that come every few seconds, in N s'),
  physics,
  giveUp: z.boolean().default(false).describe('Whether an episode fails as soon as a fall begins, which saves steps'),
});

export type Tracking = Practice<z.output<typeof trackOptions>>;
