// The layers between a policy's features and its blocks: convolutions, and then a recurrent layer. A critic shares them.
import { z } from 'zod';
import type { Layout } from '../../core/layout.js';
import { InputError } from '../../core/errors.js';
import {
  activate,
  convolution,
  gru,
  parametersOf,
  tf,
  type Activation,
  type Cell,
  type Network,
} from '../engine/index.js';
import type { ParameterSet, Tensor, Tensors } from '../engine/index.js';
import { section } from '../settings.js';

const reach = z.int().min(1).max(32);

const convolutionSettings = section({
  /** How many channels it gives. */
  filters: z.int().min(1).max(512),
  /** The side of its window. */
  size: reach,
  /** Each side of the image shrinks by this. Windows that do not overlap train much faster. */
  stride: reach.default(1),
});

export const trunkSettings = {
  /** How many steps' features it sees at once. Those from before the episode are zeros. */
  frames: z.int().min(1).max(16).default(1),
  /**
   * Convolutional layers before the hidden ones, which the critic shares. Without a camera they run along the features.
   */
  convolutions: z.array(convolutionSettings).min(1).max(8).optional(),
  /**
   * A GRU before the hidden layers, which the critic shares. `off-policy-reinforce`, `qr-sac` and `clone-replays`
   * cannot train one.
   */
  recurrent: section({
    /** The width of its state. */
    size: z.int().min(1).max(1024).default(64),
    /** The length of the sequences that it learns from. `horizon` and `minibatch` must be multiples of it. */
    unroll: z.int().min(1).max(128).default(16),
  }).optional(),
};

type Settings = z.output<z.ZodObject<typeof trunkSettings>> & { readonly activation: Activation };

export class Trunk {
  readonly parameters: ParameterSet;
  /** The width of what it gives. */
  readonly size: number;
  /** The width of a `memory`: a 0 in an episode's first step and a 1 in any other, and then the recurrent layer's state. */
  readonly memorySize: number;
  private readonly eye?: Network & { readonly size: number };
  private readonly cell?: Cell;

  /** `frameSize` is the number of features in one step. */
  constructor(settings: Settings, frameSize: number, observation: Layout) {
    const { frames, convolutions, recurrent } = settings;
    const image = observation.fields.find((field) => field.image);
    // Without an image, the features are one row of pixels.
    this.eye = convolutions && eyeOf(settings, image?.offset ?? 0, image?.shape ?? [1, frameSize, 1]);
    const seen = this.eye?.size ?? frames * frameSize;
    this.cell = recurrent && gru('policy/recurrent', seen, recurrent.size);
    this.size = seen + (recurrent?.size ?? 0);
    this.memorySize = recurrent ? 1 + recurrent.size : 0;
    this.parameters = { ...this.eye?.parameters, ...this.cell?.parameters };
  }

  /**
   * Each `steps` rows are consecutive steps of one player. Only the first one's state is read from `memory`, and the
   * rest follow from it, so gradients flow back through time. The last `memory` is for the step after each row.
   */
  apply(weights: Tensors, features: Tensor, memory?: Tensor, steps = 1): { inputs: Tensor; memory?: Tensor } {
    const { eye, cell } = this;
    const seen = eye?.apply(weights, features) ?? features;
    if (!cell) return { inputs: seen };
    const byStep = (rows: Tensor): Tensor[] => tf.unstack(tf.reshape(rows, [-1, steps, rows.shape[1]!]), 1);
    const [goesOn, stored] = tf.split(memory!, [1, cell.size], 1);
    const kept = byStep(goesOn);
    let [state] = byStep(stored);
    const states = byStep(cell.project(weights, seen)).map(
      (projected, step) => (state = cell.step(weights, projected, tf.mul(state, kept[step]))),
    );
    const recalled = tf.reshape(tf.stack(states, 1), [-1, cell.size]);
    return { inputs: tf.concat([seen, recalled], 1), memory: tf.concat([tf.onesLike(goesOn), recalled], 1) };
  }
}

/** Each frame is `others` features, which pass unchanged, and then a picture. The frames' pictures become channels. */
function eyeOf(
  settings: Settings,
  others: number,
  [height, width, depth]: readonly number[],
): Network & { size: number } {
  const { frames, convolutions = [], activation } = settings;
  let shape = [height, width, frames * depth];
  const layers = convolutions.map(({ filters, size, stride }, index) => {
    if (size > Math.max(shape[0], shape[1])) {
      throw new InputError(
        `Convolution ${index + 1} has a size of ${size}, but only ${shape[1]} x ${shape[0]} to look at.`,
      );
    }
    const layer = convolution(
      `policy/convolution${index}`,
      [Math.min(size, shape[0]), Math.min(size, shape[1])],
      shape[2],
      filters,
      stride,
    );
    shape = [Math.ceil(shape[0] / stride), Math.ceil(shape[1] / stride), filters];
    return layer;
  });
  const found = shape[0] * shape[1] * shape[2];
  return {
    size: frames * others + found,
    parameters: parametersOf(layers),
    apply(weights, features) {
      const byFrame = tf.reshape(features, [-1, frames, others + height * width * depth]);
      const pictures = tf.reshape(tf.slice(byFrame, [0, 0, others]), [-1, frames, height * width, depth]);
      const picture = tf.reshape(tf.transpose(pictures, [0, 2, 1, 3]), [-1, height, width, frames * depth]);
      const maps = layers.reduce((x, layer) => activate(activation, layer.apply(weights, x)), picture);
      const flat = tf.reshape(maps, [-1, found]);
      if (others === 0) return flat;
      return tf.concat([tf.reshape(tf.slice(byFrame, [0, 0, 0], [-1, -1, others]), [-1, frames * others]), flat], 1);
    },
  };
}
