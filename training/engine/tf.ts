import { createRequire } from 'node:module';
import * as tf from '@tensorflow/tfjs-core';

// tfjs-core's Node bundle leaves the gradients out. This is the smallest package that registers them.
// An import would first parse it twice over, for its format and its exports.
const require = createRequire(import.meta.url);
require('@tensorflow/tfjs-layers');

export { tf };
export { mapValues } from '../../core/records.js';

/** A tensor inside a traced function. Outside one, a tensor is a `Float32Array` in row-major order. */
export type Tensor = tf.Tensor;
export type TensorShape = readonly number[];

/** The shapes of some tensors, by name. */
export type Shapes<Name extends string = string> = Readonly<Record<Name, TensorShape>>;
/** Tensors by name. */
export type Tensors<Name extends string = string> = Readonly<Record<Name, Tensor>>;
/** Tensors' values outside the engine, in row-major order. */
export type Arrays<Name extends string = string> = Readonly<Record<Name, Float32Array>>;

/** A pure function of tfjs ops. It reads no tensor's values, and takes any noise as an input. */
export type TensorFunction<Input extends string, Output extends string> = (inputs: Tensors<Input>) => Tensors<Output>;

export const sizeOf = (shape: TensorShape): number => shape.reduce((size, length) => size * length, 1);

/** Runs `work` on a tfjs backend, then frees every tensor that it made. */
export function onBackend<Result>(backend: string, work: () => Result): Result {
  // The switch is immediate for a backend that starts synchronously, as all of ours do.
  if (tf.getBackend() !== backend) void tf.setBackend(backend);
  tf.engine().startScope();
  try {
    return work();
  } finally {
    tf.engine().endScope();
  }
}
