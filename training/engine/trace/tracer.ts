import { mapValues, onBackend, tf, type Shapes, type TensorFunction } from '../tf.js';
import { encode, type Trace } from './encode.js';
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

function record<Input extends string>(inputs: Shapes<Input>, compute: TensorFunction<Input, string>): Trace {
  return onBackend(BACKEND, () => {
    const placeholders = mapValues(inputs, (shape, name) => {
      const dataId: Value = { kind: 'input', name };
      return tf.engine().makeTensorFromTensorInfo({ dataId, shape: [...shape], dtype: 'float32' });
    });
    const outputs = mapValues(compute(placeholders), (tensor, name) => {
      if (name in inputs) throw new Error(`"${name}" names both an input and an output.`);
      return { value: valueAs(tensor as Traced, 'float32'), shape: tensor.shape };
    });
    return { inputs, outputs };
  });
}

/** A function as an ONNX graph for inputs of exactly these shapes. */
export const traceOnnx = <Input extends string>(
  inputs: Shapes<Input>,
  compute: TensorFunction<Input, string>,
): Uint8Array => encode(record(inputs, compute), false);

/** A function as an ONNX file. An axis of length BATCH takes any length, and tensors made inside are baked in. */
export const exportOnnx = <Input extends string>(
  inputs: Shapes<Input>,
  compute: TensorFunction<Input, string>,
): Uint8Array => encode(record(inputs, compute), true);
