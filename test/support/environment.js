import { runInContext } from 'node:vm';
import { TestEnvironment } from 'jest-environment-node';
// A test's `process.env` is a copy, so the real one is set from here.
import '../../dist/agents/onnx/telemetry.js';

const SHARED = [
  'ArrayBuffer',
  'SharedArrayBuffer',
  'Float32Array',
  'Float64Array',
  'Int32Array',
  'BigInt64Array',
  'Uint8Array',
];

/** Jest intercepts every read of a global, which makes `Math.abs` tens of times slower. A constant is read directly. */
const CONSTANTS = [...SHARED, 'Math', 'Number', 'Array', 'Object', 'String', 'Symbol', 'Map', 'Set', 'Promise'];

/** Jest gives each test file its own built-ins. Native code knows only Node's, and ONNX Runtime compares the two. */
export default class extends TestEnvironment {
  async setup() {
    await super.setup();
    for (const name of SHARED) this.global[name] = globalThis[name];
    runInContext(`const { ${CONSTANTS.join()} } = globalThis;`, this.context);
  }
}
