import type { InferenceSession, Tensor } from 'onnxruntime-web';
import { callNative } from '../../core/node/native-calls.js';
import { ownName, withFloatPorts } from './float-ports.js';
import { loadRuntime } from './runtime.js';

/** An input or an output of a model. An axis of any length has a name in place of a number. */
export interface Port {
  readonly name: string;
  readonly type: string;
  readonly shape: readonly (number | string)[];
}

/** An ONNX graph, ready to run. It takes and gives float32, whatever precision it computes in. */
export interface Model<Output extends string = string> {
  readonly inputs: readonly Port[];
  readonly outputs: readonly Port[];
  /** Computes on the calling thread. The length of an input's free axis follows from the length of its array. */
  run(inputs: Readonly<Record<string, Float32Array>>): Promise<Record<Output, Float32Array>>;
  dispose(): Promise<void>;
}

export interface ModelOptions {
  /** Threads within one operation. One by default, since matches and rollouts already fill every core. */
  readonly threads?: number;
  readonly provider?: 'cpu' | 'webgpu';
  /** Whether the graph is rewritten to run faster as it loads. By default it is. */
  readonly optimise?: boolean;
  /** The files that hold a graph's weights, by the paths that it gives them. */
  readonly externalData?: readonly { readonly path: string; readonly data: Uint8Array }[];
}

const LOG_FATAL_ONLY = 4;

export type SessionTensor = Tensor;

/** `onDevice` names the outputs that stay in the GPU's memory. */
export async function createSession(
  bytes: Uint8Array,
  options: ModelOptions & { readonly onDevice?: readonly string[] },
): Promise<InferenceSession> {
  const { threads = 1, provider = 'cpu', optimise = true, externalData = [], onDevice } = options;
  const { ort } = await loadRuntime();
  const settings = {
    executionProviders: [provider],
    intraOpNumThreads: threads,
    graphOptimizationLevel: optimise ? 'all' : 'disabled',
    externalData,
    ...(onDevice && {
      preferredOutputLocation: Object.fromEntries(onDevice.map((name) => [name, 'gpu-buffer' as const])),
    }),
    // Failures reach us as exceptions, so the log would only say them twice.
    logSeverityLevel: LOG_FATAL_ONLY,
    // Idle threads would otherwise spin on the cores that rollouts need next.
    extra: { session: { force_spinning_stop: '1' } },
  } as const;
  return callNative(() => ort.InferenceSession.create(withFloatPorts(bytes), settings));
}

/** Loads an ONNX file to run on any number of rows. It does not load TensorFlow.js. */
export async function loadModel<Output extends string = string>(
  bytes: Uint8Array,
  options: ModelOptions = {},
): Promise<Model<Output>> {
  const { ort } = await loadRuntime();
  const session = await createSession(bytes, options);
  const inputs = session.inputMetadata.map(portOf);
  const outputs = session.outputMetadata.map(portOf);
  const { inputNames, outputNames } = session;

  async function run(arrays: Readonly<Record<string, Float32Array>>): Promise<Record<string, Float32Array>> {
    const feeds: Record<string, Tensor> = {};
    for (const [index, port] of inputs.entries()) {
      const array = arrays[port.name];
      const shape = shapeToHold(port, array);
      // The native binding refuses shared memory.
      feeds[inputNames[index]] = new ort.Tensor(
        'float32',
        array.buffer instanceof SharedArrayBuffer ? array.slice() : array,
        shape,
      );
    }
    const tensors = await callNative(() => session.run(feeds));
    const results: Record<string, Float32Array> = {};
    for (const [index, { name }] of outputs.entries()) results[name] = tensors[outputNames[index]].data as Float32Array;
    return results;
  }

  return { inputs, outputs, run, dispose: () => callNative(() => session.release()) };
}

const portOf = (value: InferenceSession.ValueMetadata): Port =>
  value.isTensor ? { ...value, name: ownName(value.name) } : { name: value.name, type: 'not a tensor', shape: [] };

/** How many numbers a port holds when each free axis has length 1. */
export const fixedSize = ({ shape }: Port): number =>
  shape.reduce<number>((size, length) => (typeof length === 'number' ? size * length : size), 1);

function shapeToHold(port: Port, array: Float32Array | undefined): number[] {
  const free = (array?.length ?? NaN) / fixedSize(port);
  const fits = port.shape.some((length) => typeof length === 'string') ? Number.isInteger(free) : free === 1;
  if (!fits) throw new Error(`The input "${port.name}" is [${port.shape}], but got ${array?.length ?? 'no'} numbers.`);
  return port.shape.map((length) => (typeof length === 'number' ? length : free));
}
