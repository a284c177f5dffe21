// Traces each function once, and runs the graph on the CPU with ONNX Runtime.
import { loadModel, type Model } from '../../../agents/onnx/model.js';
import { loadRuntime } from '../../../agents/onnx/runtime.js';
import { clamp } from '../../../core/math/index.js';
import type { Engine } from '../engine.js';
import { freeNow } from '../free-now.js';
import { isSound, nextOf, type Fill, type Loop } from '../loop.js';
import { mapValues, sizeOf, type Arrays, type Shapes } from '../tf.js';
import { encode, encodeScan } from '../trace/encode.js';
import { trace, type Trace } from '../trace/tracer.js';

/** A thread's share of an average product must have this many multiply-adds to repay handing it over. */
const WORK_PER_THREAD = 2 ** 20;
const MAX_THREADS = 8;
/** Limits on one call to the runtime. Its inputs should fit in the cache, and the thread hears nothing until it ends. */
const CALL = { steps: 64, numbers: 2 ** 21, work: 2 ** 33 };

export async function loadOnnx(threads: number): Promise<Engine> {
  const { whyNotNative } = await loadRuntime();
  if (whyNotNative !== undefined) {
    process.emitWarning(
      `Training runs on WebAssembly, which is slower, as onnxruntime-node did not load: ${whyNotNative}\n` +
        'To install it: ONNXRUNTIME_NODE_INSTALL=skip npm install onnxruntime-node',
    );
  }
  return {
    compile(inputs, compute) {
      const traced = trace(inputs, compute);
      return loadModel(encode(inputs, traced.outputs), { threads: threadsFor(traced, threads) });
    },
    async compileLoop({ state, inputs, compute, maxThreads = threads }) {
      const traced = trace({ ...state, ...inputs }, compute);
      const options = { threads: threadsFor(traced, Math.min(threads, maxThreads)) };
      const model = await loadModel(encodeScan(state, inputs, traced.outputs), options);
      const numbers = Object.values(inputs).reduce((sum, shape) => sum + sizeOf(shape), 0);
      const fitting = Math.floor(Math.min(CALL.numbers / numbers, CALL.work / traced.work));
      return new ScanLoop(model, inputs, clamp(fitting, 1, CALL.steps));
    },
  };
}

/** It follows from the function alone, and not from the machine's load, since the count of threads affects rounding. */
export const threadsFor = ({ work, products }: Trace, limit: number): number =>
  clamp(Math.floor(work / Math.max(1, products) / WORK_PER_THREAD), 1, Math.min(limit, MAX_THREADS));

/** Takes many steps in each call to the runtime, which copies the state out only at the end of a call. */
class ScanLoop implements Loop {
  private state: Arrays = {};
  /** The inputs of each step of a call, as views of `staged`. */
  private slots: Arrays[] = [];
  private staged: Arrays = {};

  constructor(
    private readonly model: Model,
    private readonly inputs: Shapes,
    private readonly stepsPerCall: number,
  ) {}

  write(state: Arrays): void {
    this.state = state;
  }

  read(): Arrays {
    return this.state;
  }

  async run(steps: number, fill: Fill): Promise<Float32Array[]> {
    const reports: Float32Array[] = [];
    this.makeRoom(Math.min(steps, this.stepsPerCall));
    while (reports.length < steps) {
      const slots = this.slots.slice(0, steps - reports.length);
      slots.forEach((slot, index) => fill(slot, reports.length + index));
      const latest = await this.call(slots.length);
      const unsound = latest.findIndex((report) => !isSound(report));
      if (unsound > 0) await this.call(unsound);
      if (unsound >= 0) return [...reports, ...latest.slice(0, unsound + 1)];
      reports.push(...latest);
    }
    return reports;
  }

  dispose(): Promise<void> {
    return this.model.dispose();
  }

  private makeRoom(steps: number): void {
    if (steps <= this.slots.length) return;
    this.staged = mapValues(this.inputs, (shape) => new Float32Array(steps * sizeOf(shape)));
    this.slots = Array.from({ length: steps }, (_, step) => this.stagedBetween(step, step + 1));
  }

  private stagedBetween(first: number, end: number): Arrays {
    return mapValues(this.inputs, (shape, name) =>
      this.staged[name].subarray(first * sizeOf(shape), end * sizeOf(shape)),
    );
  }

  /** Takes the first of the staged steps. Their state is kept only if all are sound. */
  private async call(steps: number): Promise<Float32Array[]> {
    const outputs = await this.model.run({ ...this.state, ...this.stagedBetween(0, steps) });
    const width = outputs.report.length / steps;
    const reports = Array.from({ length: steps }, (_, at) => outputs.report.subarray(at * width, (at + 1) * width));
    if (reports.every(isSound)) {
      freeNow(Object.values(this.state));
      this.state = mapValues(this.state, (_, name) => outputs[nextOf(name)]);
    }
    return reports;
  }
}
