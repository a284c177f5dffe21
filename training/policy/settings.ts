import { z } from 'zod';
import { cameraSettings } from '../../core/camera/settings.js';
import { layers, section } from '../settings.js';
import { bottleneckSettings } from './bottleneck.js';
import { trunkSettings } from './trunk.js';

const MAX_BINS = 256;

const fieldNames = z.array(z.string()).min(1);

export const policySettings = section({
  /** The settings of a camera. The network then sees its image, and takes no `features`. */
  camera: cameraSettings.optional(),
  /**
   * One of the task's feature sets. Without one, the network sees the observation as it is. In football it then sees no
   * `ballPath`, and gives only the first four drills.
   */
  features: z.string().optional(),
  /**
   * Fills lists such as team-mates up to their longest with rows of zeros. One network then plays with any size of team,
   * and tasks `alongside` may have other sizes.
   */
  padded: z.boolean().optional(),
  /** The normaliser divides no feature by less than this, however little it varies. */
  noiseFloor: z.number().positive().optional(),
  ...trunkSettings,
  /** The widths of the hidden layers. */
  hidden: layers.default([64, 64]),
  /** The hidden layers' activation function. */
  activation: z.enum(['tanh', 'relu', 'elu']).default('tanh'),
  /**
   * The action fields to learn, while the others stay 0. By default, the task's. A list of lists makes a separate block
   * of layers for each list, named after its first field.
   */
  actions: z
    .union([fieldNames, z.array(fieldNames).min(1)], 'Expected a list of fields, or a list of such lists')
    .optional(),
  /** Discretises fields: each becomes a choice among so many evenly spaced values, as in `{ steer: 5 }`. */
  levels: z.record(z.string(), z.int().min(2).max(MAX_BINS)).default({}),
  /** The initial standard deviation of the noise on continuous fields, whose ranges count as -1 to 1. */
  deviation: z.number().positive().default(0.5),
  /** Makes it the tanh-squashed normal policy that `qr-sac` needs. Every field is then continuous. */
  squash: z.boolean().default(false),
  /** Makes the policy an encoder, a prior and a decoder, with a latent between them. `hidden` is the decoder's. */
  latent: bottleneckSettings.optional(),
});

export type PolicySettings = z.output<typeof policySettings>;
