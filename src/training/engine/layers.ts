import { filled, scaledUniform, type ParameterSet } from './parameters.js';
import { tf, type Tensor, type Tensors } from './tf.js';

/** A function with parameters. It holds no weights: each call is given them. */
export interface Network {
  readonly parameters: ParameterSet;
  apply(weights: Tensors, input: Tensor): Tensor;
}

const ACTIVATIONS = { tanh: tf.tanh, relu: tf.relu, elu: tf.elu };

/** It makes up for the half of a signal's variance that an activation removes. */
const HIDDEN_GAIN = Math.SQRT2;

export type Activation = keyof typeof ACTIVATIONS;

/** Maps the last axis from `inputs` numbers to `outputs`. Its parameters are `name/weight` and `name/bias`. */
export function dense(name: string, inputs: number, outputs: number, gain = 1): Network {
  const weight = `${name}/weight`;
  const bias = `${name}/bias`;
  return {
    parameters: {
      [weight]: { shape: [inputs, outputs], initial: scaledUniform(gain) },
      [bias]: { shape: [outputs], initial: filled(0) },
    },
    apply(weights, input) {
      const rows = tf.add(tf.matMul(tf.reshape(input, [-1, input.shape.at(-1)!]), weights[weight]), weights[bias]);
      return tf.reshape(rows, input.shape.with(-1, outputs));
    },
  };
}

export interface MlpOptions {
  readonly activation?: Activation;
  /** The gain of the last layer. A policy starts near zero with about 0.01. */
  readonly outputGain?: number;
}

/** Dense layers `name/0`, `name/1` and so on. `sizes` runs from the input to the output, which has no activation. */
export function mlp(name: string, sizes: readonly number[], options: MlpOptions = {}): Network {
  const { activation = 'tanh', outputGain = 1 } = options;
  const last = sizes.length - 2;
  const layers = sizes
    .slice(1)
    .map((size, index) => dense(`${name}/${index}`, sizes[index], size, index === last ? outputGain : HIDDEN_GAIN));
  return {
    parameters: Object.assign({}, ...layers.map(({ parameters }) => parameters)),
    apply: (weights, input) =>
      layers.reduce((x, layer, index) => layer.apply(weights, index > 0 ? ACTIVATIONS[activation](x) : x), input),
  };
}
