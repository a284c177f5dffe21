import { z } from 'zod';
import { cameraSettings } from '../../core/camera/settings.js';
import { layers, section } from '../settings.js';
import { bottleneckSettings } from './bottleneck.js';
import { trunkSettings } from './trunk.js';

const MAX_BINS = 256;

const fieldNames = z.array(z.string()).min(1);

export const policySettings = section({
  camera: cameraSettings.optional(),
  features: z.string().optional(),
  noiseFloor: z.number().positive().optional(),
  ...trunkSettings,
  hidden: layers.default([64, 64]),
  activation: z.enum(['tanh', 'relu', 'elu']).default('tanh'),
  actions: z
    .union([fieldNames, z.array(fieldNames).min(1)], 'Expected a list of fields, or a list of such lists')
    .optional(),
  levels: z.record(z.string(), z.int().min(2).max(MAX_BINS)).default({}),
  deviation: z.number().positive().default(0.5),
  squash: z.boolean().default(false),
  latent: bottleneckSettings.optional(),
});

export type PolicySettings = z.output<typeof policySettings>;
