import { createRequire } from 'node:module';
import { loadModel, type ModelOptions } from '../../agents/onnx/model.js';
import { loadRuntime } from '../../agents/onnx/runtime.js';
import { InputError, messageOf, unknownName } from '../../core/errors.js';
import { mapValues, onBackend, tf, type Arrays, type Shapes, type TensorFunction } from './tf.js';
import { exportOnnx } from './trace/tracer.js';

/** A function, ready to run on inputs of fixed shapes. */
export interface Program<Input extends string = string, Output extends string = string> {
  /** The results are new arrays, which the caller may keep. */
  run(inputs: Arrays<Input>): Promise<Arrays<Output>>;
  dispose(): Promise<void>;
}

/** A way to run functions of tensors. */
export interface Engine {
  compile<Input extends string, Output extends string>(
    inputs: Shapes<Input>,
    compute: TensorFunction<Input, Output>,
  ): Promise<Program<Input, Output>>;
}

/** Traces each function once, and runs the graph on ONNX Runtime. */
const tracingEngine = (options: ModelOptions): Engine => ({
  compile: (inputs, compute) => loadModel(exportOnnx(inputs, compute, false), options),
});

/** Calls each function anew on every run, on a tfjs backend that is already registered. */
export const eagerEngine = (backend: string): Engine => ({
  compile: async (inputs, compute) => ({
    run: async (arrays) =>
      onBackend(backend, () => {
        const outputs = compute(mapValues(inputs, (shape, name) => tf.tensor(arrays[name], [...shape])));
        return mapValues(outputs, (tensor) => new Float32Array(tensor.dataSync()));
      }),
    dispose: async () => {},
  }),
});

async function loadOnnx(threads: number): Promise<Engine> {
  const { whyNotNative } = await loadRuntime();
  if (whyNotNative !== undefined) {
    process.emitWarning(
      `Training runs on WebAssembly, which is slower, as onnxruntime-node did not load: ${whyNotNative}\n` +
        'To install it: ONNXRUNTIME_NODE_INSTALL=skip npm install onnxruntime-node',
    );
  }
  return tracingEngine({ threads });
}

async function loadWebGpu(): Promise<Engine> {
  const { whyNotNative } = await loadRuntime();
  if (whyNotNative !== undefined) throw new Error(`it needs onnxruntime-node: ${whyNotNative}`);
  const engine = tracingEngine({ provider: 'webgpu' });
  // Only a session asks for an adapter.
  const probe = await engine.compile({ x: [1] }, ({ x }) => ({ y: tf.neg(x) }));
  await probe.dispose();
  return engine;
}

async function loadTensorFlow(): Promise<Engine> {
  const require = createRequire(import.meta.url);
  require('@tensorflow/tfjs-node-gpu');
  // It calls two functions that Node 23 removed.
  const util = require('node:util');
  util.isArray ??= Array.isArray;
  util.isNullOrUndefined ??= (value: unknown) => value === null || value === undefined;
  return eagerEngine('tensorflow');
}

const ENGINES: Record<string, (threads: number) => Promise<Engine>> = {
  onnx: loadOnnx,
  webgpu: loadWebGpu,
  'tfjs-gpu': loadTensorFlow,
};

/** The names that `loadEngine` takes. */
export const engineNames = Object.keys(ENGINES);

/** `threads` is how many cores the `onnx` engine spreads one operation over. */
export async function loadEngine(name = 'onnx', { threads = 1 } = {}): Promise<Engine> {
  if (!engineNames.includes(name)) throw unknownName('engine', name, engineNames);
  try {
    return await ENGINES[name](threads);
  } catch (error) {
    throw new InputError(`The engine ${name} cannot load: ${messageOf(error).split('\n')[0]}`);
  }
}
