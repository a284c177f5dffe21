import { filled, parametersOf, scaledUniform, type ParameterSet } from './parameters.js';
import { tf, type Tensor, type Tensors } from './tf.js';

/** A function with parameters. It holds no weights: each call is given them. */
export interface Network {
  readonly parameters: ParameterSet;
  apply(weights: Tensors, input: Tensor): Tensor;
}

/** It makes up for the half of a signal's variance that an activation removes. */
const HIDDEN_GAIN = Math.SQRT2;

/** The name of an activation function. */
export type Activation = 'tanh' | 'relu' | 'elu';

/** Applies an activation function by its name. */
export const activate = (activation: Activation, x: Tensor): Tensor => tf[activation](x);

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
    parameters: parametersOf(layers),
    apply: (weights, input) =>
      layers.reduce((x, layer, index) => layer.apply(weights, index > 0 ? activate(activation, x) : x), input),
  };
}

/** Over `[batch, height, width, inputs]`, padded so that each side shrinks by just the stride. An activation should follow. */
export function convolution(
  name: string,
  window: readonly number[],
  inputs: number,
  filters: number,
  stride = 1,
): Network {
  const [weight, bias] = [`${name}/weight`, `${name}/bias`];
  return {
    parameters: {
      [weight]: { shape: [...window, inputs, filters], initial: scaledUniform(HIDDEN_GAIN) },
      [bias]: { shape: [filters], initial: filled(0) },
    },
    apply: (weights, image) =>
      tf.add(tf.conv2d(image as tf.Tensor4D, weights[weight] as tf.Tensor4D, stride, 'same'), weights[bias]),
  };
}

/** A recurrent layer. What does not depend on its state is apart, so that it can be done for all steps at once. */
export interface Cell {
  readonly parameters: ParameterSet;
  readonly size: number;
  project(weights: Tensors, input: Tensor): Tensor;
  /** The next state, which is also the output. */
  step(weights: Tensors, projected: Tensor, state: Tensor): Tensor;
}

/** A gated recurrent unit (Cho et al., 2014), with the reset gate after the product, as in PyTorch. */
export function gru(name: string, inputs: number, size: number): Cell {
  const [fromInput, fromState] = [dense(`${name}/input`, inputs, 3 * size), dense(`${name}/state`, size, 3 * size)];
  return {
    parameters: { ...fromInput.parameters, ...fromState.parameters },
    size,
    project: fromInput.apply,
    step(weights, projected, state) {
      const [inputGates, seen] = tf.split(projected, [2 * size, size], 1);
      const [stateGates, recalled] = tf.split(fromState.apply(weights, state), [2 * size, size], 1);
      const [reset, update] = tf.split(tf.sigmoid(tf.add(inputGates, stateGates)), 2, 1);
      const candidate = tf.tanh(tf.add(seen, tf.mul(reset, recalled)));
      return tf.add(candidate, tf.mul(update, tf.sub(state, candidate)));
    },
  };
}

export interface Lstm extends Pick<Cell, 'parameters' | 'project'> {
  /** `late` is an input that, like the state, is not known until the step before is done. */
  step(
    weights: Tensors,
    projected: Tensor,
    state: Tensors<'hidden' | 'cell'>,
    late?: Tensor,
  ): Tensors<'hidden' | 'cell'>;
}

/** An LSTM that forgets as much as it takes in (Greff et al., 2017), so its cell stays bounded however long it runs. */
export function lstm(name: string, inputs: number, size: number, lateInputs = 0): Lstm {
  const fromInput = dense(`${name}/input`, inputs, 3 * size);
  const fromState = `${name}/state/weight`;
  return {
    parameters: {
      ...fromInput.parameters,
      [fromState]: { shape: [size + lateInputs, 3 * size], initial: scaledUniform(1) },
    },
    project: fromInput.apply,
    step(weights, projected, { hidden, cell }, late) {
      const sums = tf.add(projected, tf.matMul(late ? tf.concat([hidden, late], 1) : hidden, weights[fromState]));
      const [taken, shown, candidate] = tf.split(sums, 3, 1);
      const next = tf.add(cell, tf.mul(tf.sigmoid(taken), tf.sub(tf.tanh(candidate), cell)));
      return { hidden: tf.mul(tf.sigmoid(shown), tf.tanh(next)), cell: next };
    },
  };
}

/** Over `[batch, frames, height, width, inputs]`. It pads the picture as `convolution` does, but not time. */
export function convolution3d(
  name: string,
  [span, ...window]: readonly number[],
  inputs: number,
  filters: number,
): Network {
  const planar = convolution(name, window, span * inputs, filters);
  return {
    parameters: planar.parameters,
    apply(weights, clips) {
      const [, length, height, width] = clips.shape as number[];
      const frames = length - span + 1;
      const taps = Array.from({ length: span }, (_, tap) => tf.slice(clips, [0, tap], [-1, frames]));
      const maps = planar.apply(weights, tf.reshape(tf.concat(taps, 4), [-1, height, width, span * inputs]));
      return tf.reshape(maps, [-1, frames, height, width, filters]);
    },
  };
}
