import { z } from 'zod';
import { cameraSettings } from '../../core/camera/settings.js';
import { count, oneOrMore, schedule, section, share } from '../settings.js';

const width = (byDefault: number): z.ZodDefault<z.ZodInt> => z.int().min(1).max(4096).default(byDefault);
const weight = (byDefault: number): z.ZodDefault<z.ZodNumber> => z.number().min(0).default(byDefault);

const sizes = section({
  /** Pixels along the side of a patch. */
  patch: z.int().min(1).max(32).default(3),
  /** How many tiles k-means finds in the recording. Each patch is coded as the nearest. */
  tiles: z.int().min(2).max(1024).default(8),
  /** The width of a patch's code in `world-model`. */
  latent: width(4),
  /** The width of each patch's encoding. */
  encoding: width(8),
  /** The width of the last frame's summary, which the LSTM takes. */
  summary: width(128),
  /** The width of the LSTM. */
  hidden: width(96),
  /** How many random numbers the LSTM takes. */
  noise: width(4),
  /** The width of the layer that predicts each patch's next tile. */
  detail: width(32),
  /** Cells along the side of the memory, which is a map that wraps round. */
  memorySide: z.int().min(3).max(128).default(24),
  /** Numbers in each cell of the memory. */
  memoryDepth: width(4),
  /** The width of the rendering engine. */
  renderer: width(16),
  /** The width of the discriminators. */
  discriminator: width(8),
});

const losses = section({
  /** The squared error of the frame that is drawn from the right tiles. */
  reconstruction: weight(1),
  /** The error of the predicted reward. */
  reward: weight(0.3),
  /** The error of the predicted end of the game. */
  end: weight(0.3),
  /** How far the learned shift of the view is from the one that best lays one frame over the next. */
  shift: weight(0.1),
  /** The squared error of the still and of the moving layer alone. */
  layers: weight(0.03),
  /** How much the still layer differs when a place is drawn again from the memory. */
  cycle: weight(1.5),
  /** How much of the frame the moving layer covers. */
  mask: weight(0.03),
  /** The hinge loss against the discriminators. 0 leaves them out. */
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
  /**
   * GameGAN, or a baseline with its dynamics engine and no memory. `world-model` codes patches with a variational
   * autoencoder, and `action-lstm` predicts pixels by least squares. Neither has discriminators.
   */
  model: z.enum(Object.keys(MODELS) as (keyof typeof MODELS)[]).default('gamegan'),
  /** What the game is seen through. By default, the policy's camera. A stage that trains inside needs the same. */
  camera: cameraSettings.optional(),
  /** Folders from `touchline record`. Without them, the stage records into `stages/NAME/recording`. */
  recordings: oneOrMore.optional(),
  /** Who plays while the stage records. */
  player: z.string().min(1).default('random'),
  /** Its opponent. By default, `idle`. */
  against: z.string().min(1).optional(),
  /** The share of recorded steps that get a random action. */
  randomShare: share.default(0),
  /** How many episodes to record. */
  episodes: count.default(1000),
  /** The sizes of the model's parts. */
  sizes: sizes.prefault({}),
  /** The weight of each loss, beside the cross-entropy of the next tiles, which has 1. Each is also a metric. */
  losses: losses.prefault({}),
  /** Stretches of episodes in a minibatch. */
  sequences: z.int().min(1).max(1024).default(16),
  /** The real frames that the model follows in each. */
  unroll: z.int().min(2).max(64).default(14),
  /** How many of those stretches are drawn as pixels, which costs the most. */
  drawn: z.int().min(1).max(1024).default(4),
  /** Steps that those then go on by themselves, for the discriminators. */
  freeRun: z.int().min(2).max(32).default(3),
  /** The optimiser's learning rate. */
  learningRate: schedule(z.number().min(0)).default([0.02, 0.0005]),
  /** `muon` suits learning rates 5 to 10 times Adam's. */
  optimiser: z.enum(['adam', 'muon']).default('muon'),
  /** A longer gradient is scaled down to this. */
  maxGradientNorm: z.number().positive().default(1),
}).refine(({ drawn, sequences }) => drawn <= sequences, { path: ['drawn'], error: 'It is more than "sequences"' });

export type WorldModelSettings = z.output<typeof worldModelSettings>;
export type Sizes = WorldModelSettings['sizes'];
