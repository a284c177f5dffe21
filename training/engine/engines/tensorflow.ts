import { createRequire } from 'node:module';
import type { Engine } from '../engine.js';
import { DeviceLoop, nextOf, type DeviceState, type LoopSpec } from '../loop.js';
import { mapValues, onBackend, tf, type Arrays, type Shapes, type Tensor, type Tensors } from '../tf.js';

const BACKEND = 'tensorflow';

export async function loadTensorFlow({ needsGpu }: { needsGpu: boolean }): Promise<Engine> {
  const require = createRequire(import.meta.url);
  require('@tensorflow/tfjs-node-gpu');
  // It calls two functions that Node 23 removed.
  const util = require('node:util');
  util.isArray ??= Array.isArray;
  util.isNullOrUndefined ??= (value: unknown) => value === null || value === undefined;
  // Without a card, or without one of CUDA's libraries, TensorFlow falls back on the CPU and only logs it.
  const { isUsingGpuDevice } = tf.findBackend(BACKEND) as tf.KernelBackend & { isUsingGpuDevice: boolean };
  if (needsGpu && !isUsingGpuDevice) {
    throw new Error(
      'TensorFlow found no GPU. @tensorflow/tfjs-node-gpu 4.22 needs an NVIDIA card, CUDA 11.2 and cuDNN 8.1. ' +
        'For the CPU, use the engine onnx, or tfjs, which is slower.',
    );
  }
  return eagerEngine(BACKEND);
}

/** Calls each function anew on every run, on a tfjs backend that is already registered. */
export const eagerEngine = (backend: string): Engine => ({
  compile: async (inputs, compute) => ({
    run: async (arrays) => onBackend(backend, () => mapValues(compute(tensorsOf(inputs, arrays)), arrayOf)),
    dispose: async () => {},
  }),
  async compileLoop(spec) {
    const upload = (state: Arrays): DeviceState =>
      onBackend(backend, () => held(backend, spec, tensorsOf(spec.state, state)));
    return new DeviceLoop(spec, upload);
  },
});

const tensorsOf = <Name extends string>(shapes: Shapes<Name>, arrays: Arrays<Name>): Tensors<Name> =>
  mapValues(shapes, (shape, name) => tf.tensor(arrays[name], [...shape]));

const arrayOf = (tensor: Tensor): Float32Array => new Float32Array(tensor.dataSync());

function held(backend: string, spec: LoopSpec, tensors: Tensors): DeviceState {
  // A step may hand part of the state on unchanged, so each state has handles of its own to free.
  const state = mapValues(tensors, (tensor) => tf.keep(tf.clone(tensor)));
  return {
    step: async (inputs) =>
      onBackend(backend, () => {
        const outputs = spec.compute({ ...state, ...tensorsOf(spec.inputs, inputs) });
        const next = mapValues(state, (_, name) => outputs[nextOf(name)]);
        return { report: arrayOf(outputs.report), next: held(backend, spec, next) };
      }),
    read: () => mapValues(state, arrayOf),
    free: () => tf.dispose(Object.values(state)),
  };
}
