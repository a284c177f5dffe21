import { deriveSeed, Random } from '../../core/math/index.js';
import { InputError } from '../../core/errors.js';
import { mapValues, sizeOf, tf, type Arrays, type TensorShape, type Shapes, type Tensors } from './tf.js';

export type Initialiser = (shape: TensorShape, random: Random) => Float32Array;

interface Parameter {
  readonly shape: TensorShape;
  readonly initial: Initialiser;
}

/** What a model learns, by name. Sets combine by spreading. */
export type ParameterSet = Readonly<Record<string, Parameter>>;

/** The parameters of several networks, as one set. */
export const parametersOf = (parts: readonly ({ readonly parameters: ParameterSet } | undefined)[]): ParameterSet =>
  Object.assign({}, ...parts.map((part) => part?.parameters));

/** Starts every number of a parameter at this value. */
export const filled =
  (value: number): Initialiser =>
  (shape) =>
    new Float32Array(sizeOf(shape)).fill(value);

/** Uniform weights that scale the spread of a layer's input by `gain`. The last axis is the layer's output. */
export const scaledUniform =
  (gain: number): Initialiser =>
  (shape, random) => {
    const bound = gain * Math.sqrt(3 / sizeOf(shape.slice(0, -1)));
    return new Float32Array(sizeOf(shape)).map(() => random.between(-bound, bound));
  };

/** A parameter's values follow from the seed and its name, whatever else is in the set. */
export const initialWeights = (parameters: ParameterSet, seed: number): Arrays =>
  mapValues(parameters, ({ shape, initial }, name) =>
    initial(shape, new Random(deriveSeed(seed, ...Buffer.from(name)))),
  );

/**
 * The shape of each parameter. Add them to a learner's `batch` to pass in the weights of a network that it does not
 * train.
 */
export const shapesOf = (parameters: ParameterSet): Shapes => mapValues(parameters, ({ shape }) => shape);

/** Weights as tensors, for use inside a function: baked into an export, or frozen within a loss. */
export const constants = (parameters: ParameterSet, weights: Arrays): Tensors =>
  mapValues(parameters, ({ shape }, name) => tf.tensor(weights[name], [...shape]));

export const countOf = (parameters: ParameterSet): number =>
  Object.values(parameters).reduce((count, { shape }) => count + sizeOf(shape), 0);

/** Learning holds several copies of the weights, and a checkpoint with three of them must stay under 2 GiB. */
const MAX_PARAMETERS = 2 ** 27;

/** Refuses a set of parameters that is too large to train. */
export function checkCount(parameters: ParameterSet): void {
  const count = countOf(parameters);
  if (count <= MAX_PARAMETERS) return;
  const [[name, { shape }]] = Object.entries(parameters).sort(([, a], [, b]) => sizeOf(b.shape) - sizeOf(a.shape));
  throw new InputError(
    `The network is too large for memory: it has ${count} parameters, and may have ${MAX_PARAMETERS}. ` +
      `The largest part is ${name}, of ${shape.join(' x ')}. Use narrower layers, a smaller image, or convolutions.`,
  );
}

/** Named views of an array that holds a set's parameters end to end. */
export function viewsOf(parameters: ParameterSet, flat: Float32Array): Arrays {
  let end = 0;
  return mapValues(parameters, ({ shape }) => flat.subarray(end, (end += sizeOf(shape))));
}
