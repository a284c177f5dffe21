import type { TensorShape, tf } from '../../tf.js';
import { cast, type Value } from '../graph.js';

export type Dtype = 'float32' | 'int32' | 'bool';

/** A tensor during a trace. tfjs's handle on its data is the value that computes it. */
export interface Traced {
  readonly dataId: Value;
  readonly shape: number[];
  readonly dtype: Dtype;
}

/** Says in ONNX operators what a tfjs kernel computes. The inputs and attributes are those of tfjs's kernel_names. */
export type Kernel<Attributes = never> = (inputs: Record<string, Traced>, attributes: Attributes) => Traced | Traced[];

export const traced = (dataId: Value, shape: TensorShape, dtype: tf.DataType = 'float32'): Traced => ({
  dataId,
  shape: [...shape],
  dtype: dtype as Dtype,
});

/** A result with the shape and type of `x`. */
export const like = (x: Traced, value: Value): Traced => traced(value, x.shape, x.dtype);

export const valueAs = (x: Traced, dtype: Dtype): Value => (x.dtype === dtype ? x.dataId : cast(x.dataId, dtype));

/** An axis that may be counted from the end, counted from the start. */
export const axisOf = (axis: number, rank: number): number => (axis < 0 ? axis + rank : axis);
