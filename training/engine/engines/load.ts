import { InputError, messageOf, unknownName } from '../../../core/errors.js';
import type { Engine } from '../engine.js';
import { loadOnnx } from './onnx.js';
import { loadTensorFlow } from './tensorflow.js';
import { loadWebGpu } from './webgpu.js';

const ENGINES: Record<string, (threads: number) => Promise<Engine>> = {
  onnx: loadOnnx,
  webgpu: loadWebGpu,
  'tfjs-gpu': () => loadTensorFlow({ needsGpu: true }),
  tfjs: () => loadTensorFlow({ needsGpu: false }),
};

/** The names that `loadEngine` takes. */
export const engineNames = Object.keys(ENGINES);

/**
 * `onnx` runs on the CPU, and spreads large matrix products over up to `threads` cores. `webgpu` needs a Vulkan, Metal or
 * Direct3D 12 driver. `tfjs-gpu` needs `@tensorflow/tfjs-node-gpu` and CUDA. `tfjs` is the same, but accepts the CPU.
 */
export async function loadEngine(name = 'onnx', { threads = 1 } = {}): Promise<Engine> {
  if (!engineNames.includes(name)) throw unknownName('engine', name, engineNames);
  try {
    return await ENGINES[name](threads);
  } catch (error) {
    throw new InputError(`The engine ${name} cannot load: ${messageOf(error).split('\n')[0]}`);
  }
}
