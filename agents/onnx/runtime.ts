import type * as Ort from 'onnxruntime-web';
import { messageOf } from '../../core/errors.js';
import { callNative } from '../../core/node/native-calls.js';
import { nativePackage } from './native-package.js';
import { telemetryIsOff } from './telemetry.js';

export interface Runtime {
  readonly ort: typeof Ort;
  /** Why this is the WebAssembly build. Absent for the native one. */
  readonly whyNotNative?: string;
}

let loaded: Promise<Runtime> | undefined;

/** Native ONNX Runtime where it is installed, and otherwise its WebAssembly build, which has the same API. */
export const loadRuntime = (): Promise<Runtime> => (loaded ??= importRuntime());

async function importRuntime(): Promise<Runtime> {
  if (!telemetryIsOff)
    return importWebAssembly('only the main thread can turn its telemetry off: import touchline there');
  try {
    return { ort: await callNative(() => import(nativePackage())) };
  } catch (error) {
    return importWebAssembly(messageOf(error).split('\n')[0]);
  }
}

async function importWebAssembly(whyNotNative: string): Promise<Runtime> {
  const ort = await import('onnxruntime-web');
  ort.env.wasm.numThreads = 1;
  return { ort, whyNotNative };
}
