import { mapValues, onBackend, tf, type Shapes, type TensorFunction } from '../tf.js';
import { encode } from './encode.js';
import type { Constant, Value } from './graph.js';
import { ELEMENTWISE } from './kernels/elementwise.js';
import { valueAs, type Dtype, type Traced } from './kernels/kernel.js';
import { PRODUCTS } from './kernels/products.js';
import { REDUCTIONS } from './kernels/reductions.js';
import { SHAPES } from './kernels/shapes.js';

const BACKEND = 'onnx-tracer';
const LOWEST_PRIORITY = -1;

export const KERNELS = { ...ELEMENTWISE, ...REDUCTIONS, ...SHAPES, ...PRODUCTS };

/** A tfjs backend that computes nothing. Its data are graph values, which the garbage collector frees. */
class Tracer extends tf.KernelBackend {
  override write(values: tf.backend_util.BackendValues, shape: number[], element: Dtype): Constant {
    return { kind: 'constant', element, shape, values: values as tf.TypedArray };
  }

  override readSync(): never {
    throw new Error("A traced function cannot read a tensor's values.");
  }

  override disposeData = (): boolean => false;
  override incRef = (): void => {};
  override numDataIds = (): number => 0;
}

tf.registerBackend(BACKEND, () => new Tracer(), LOWEST_PRIORITY);
for (const [kernelName, kernel] of Object.entries(KERNELS)) {
  const kernelFunc: tf.KernelFunc = ({ inputs, attrs }) => kernel(inputs as Record<string, Traced>, attrs as never);
  tf.registerKernel({ kernelName, backendName: BACKEND, kernelFunc });
}

/**
 * A function as an ONNX file, in which tensors that it makes are baked in. An axis of length BATCH takes any length,
 * unless `anyBatch` is false.
 */
export function exportOnnx<Input extends string>(
  inputs: Shapes<Input>,
  compute: TensorFunction<Input, string>,
  anyBatch = true,
): Uint8Array {
  return onBackend(BACKEND, () => {
    const placeholders = mapValues(inputs, (shape, name) => {
      const dataId: Value = { kind: 'input', name };
      return tf.engine().makeTensorFromTensorInfo({ dataId, shape: [...shape], dtype: 'float32' });
    });
    const outputs = mapValues(compute(placeholders), (tensor, name) => {
      if (name in inputs) throw new Error(`"${name}" names both an input and an output.`);
      return { value: valueAs(tensor as Traced, 'float32'), shape: tensor.shape };
    });
    return encode(inputs, outputs, anyBatch);
  });
}
