import { mapValues, onBackend, sizeOf, tf, type Shapes, type TensorFunction } from '../tf.js';
import { encode, type Outputs } from './encode.js';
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

/** What one call of a function recorded. */
export interface Trace {
  readonly outputs: Outputs;
  /** How many matrix products and convolutions it has. */
  readonly products: number;
  /** Their multiply-adds. It is exact for plain matrices, and a low estimate for the rest. */
  readonly work: number;
}

let tally = { products: 0, work: 0 };

tf.registerBackend(BACKEND, () => new Tracer(), LOWEST_PRIORITY);
for (const [kernelName, kernel] of Object.entries(KERNELS)) {
  const kernelFunc: tf.KernelFunc = ({ inputs, attrs }) => {
    const result = kernel(inputs as Record<string, Traced>, attrs as never);
    if (kernelName in PRODUCTS) {
      // Each of a product's three lengths is in the shapes of two of its three matrices.
      const matrices = [...Object.values(inputs), result] as Traced[];
      tally.work += Math.sqrt(sizeOf(matrices.flatMap(({ shape }) => shape)));
      tally.products++;
    }
    return result;
  };
  tf.registerKernel({ kernelName, backendName: BACKEND, kernelFunc });
}

export function trace<Input extends string>(inputs: Shapes<Input>, compute: TensorFunction<Input, string>): Trace {
  return onBackend(BACKEND, () => {
    tally = { products: 0, work: 0 };
    const placeholders = mapValues(inputs, (shape, name) => {
      const dataId: Value = { kind: 'input', name };
      return tf.engine().makeTensorFromTensorInfo({ dataId, shape: [...shape], dtype: 'float32' });
    });
    const outputs = mapValues(compute(placeholders), (tensor, name) => {
      if (name in inputs) throw new Error(`"${name}" names both an input and an output.`);
      return { value: valueAs(tensor as Traced, 'float32'), shape: tensor.shape };
    });
    return { outputs, ...tally };
  });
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
  return encode(inputs, trace(inputs, compute).outputs, anyBatch);
}
