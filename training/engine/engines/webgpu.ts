// The graphs of the engine `onnx`, on ONNX Runtime's WebGPU provider.
import { createSession, loadModel, type SessionTensor } from '../../../agents/onnx/model.js';
import { loadRuntime } from '../../../agents/onnx/runtime.js';
import { messageOf } from '../../../core/errors.js';
import { callNative } from '../../../core/node/native-calls.js';
import type { Engine } from '../engine.js';
import { DeviceLoop, nextOf, type DeviceState, type Loop, type LoopSpec } from '../loop.js';
import { mapValues, tf, type Arrays, type Shapes } from '../tf.js';
import { exportOnnx } from '../trace/tracer.js';

const provider = 'webgpu';

export async function loadWebGpu(): Promise<Engine> {
  const { whyNotNative } = await loadRuntime();
  if (whyNotNative !== undefined) throw new Error(`it needs onnxruntime-node: ${whyNotNative}`);
  const engine: Engine = {
    compile: (inputs, compute) => loadModel(exportOnnx(inputs, compute, false), { provider }),
    compileLoop,
  };
  // Only a session asks for an adapter.
  const probe = await engine
    .compile({ x: [1] }, ({ x }) => ({ y: tf.neg(x) }))
    .catch((error) => {
      throw new Error(
        `it needs a GPU with a Vulkan, Metal or Direct3D 12 driver. ONNX Runtime said: ${messageOf(error)}`,
      );
    });
  await probe.dispose();
  return engine;
}

async function compileLoop(spec: LoopSpec): Promise<Loop> {
  const { ort } = await loadRuntime();
  const names = Object.keys(spec.state);
  const stepper = await createSession(exportOnnx({ ...spec.state, ...spec.inputs }, spec.compute, false), {
    provider,
    onDevice: names.map(nextOf),
  });
  // The Node binding has no download of its own, so a graph that copies its inputs brings them to the host.
  const copy = exportOnnx(
    spec.state,
    (state) => Object.fromEntries(names.map((name) => [nextOf(name), state[name]])),
    false,
  );
  const copier = await createSession(copy, { provider });
  const tensorsOf = (shapes: Shapes, arrays: Arrays): Record<string, SessionTensor> =>
    mapValues(shapes, (shape, name) => new ort.Tensor('float32', arrays[name], shape));

  function held(state: Record<string, SessionTensor>): DeviceState {
    let downloaded: Arrays;
    return {
      async step(inputs) {
        const outputs = await callNative(() => stepper.run({ ...state, ...tensorsOf(spec.inputs, inputs) }));
        const next = held(mapValues(state, (_, name) => outputs[nextOf(name)]));
        return { next, report: outputs.report.data as Float32Array };
      },
      async download() {
        const outputs = await callNative(() => copier.run(state));
        downloaded = mapValues(state, (_, name) => outputs[nextOf(name)].data as Float32Array);
      },
      read: () => downloaded,
      free: () => Object.values(state).forEach((tensor) => tensor.dispose()),
    };
  }
  const release = (): Promise<void> => callNative(() => copier.release().finally(() => stepper.release()));
  return new DeviceLoop(spec, (state) => held(tensorsOf(spec.state, state)), release);
}
