// Each script runs in a process of its own, since what loads there depends on its threads and packages.
import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from '@jest/globals';
import { loadEngine } from '../../dist/training/engine/index.js';
import { fromRoot, scratchFolder } from '../support/cli.js';

const PYTORCH = JSON.parse(readFileSync(fromRoot('test/fixtures/pytorch/expected.json')));
const scratch = scratchFolder();
const dist = (path) => JSON.stringify(pathToFileURL(fromRoot(`dist/${path}`)));

async function run(script, variables) {
  const env = { ...process.env, ...variables, ORT_DISABLE_TELEMETRY: undefined };
  const { stdout, stderr } = await promisify(execFile)(process.execPath, [scratch.write('main.mjs', script)], { env });
  return { ...JSON.parse(stdout), stderr };
}

const REPORT_FROM_WORKER = `
  const { Worker } = await import('node:worker_threads');
  new Worker(new URL('worker.mjs', import.meta.url));`;
scratch.write(
  'worker.mjs',
  `const { whyNotNative } = await (await import(${dist('agents/onnx/runtime.js')})).loadRuntime();
   console.log(JSON.stringify({ whyNotNative, disabled: process.env.ORT_DISABLE_TELEMETRY }));`,
);

test('importing the library turns telemetry off for the workers that follow', async () => {
  expect(await run(`import ${dist('index.js')}; ${REPORT_FROM_WORKER}`)).toEqual({ disabled: '1', stderr: '' });
});

test('a worker that cannot turn telemetry off does not load the native runtime', async () => {
  expect((await run(REPORT_FROM_WORKER)).whyNotNative).toMatch(/telemetry/);
});

test('without onnxruntime-node, training and playing go on in WebAssembly, and webgpu says why not', async () => {
  scratch.write(
    'hide-native.mjs',
    `export const resolve = (name, context, next) => next(name.replace('onnxruntime-node', 'not-installed'), context);`,
  );
  const { loss, actions, webgpu, stderr } = await run(`
    (await import('node:module')).register('./hide-native.mjs', import.meta.url);
    const { createLearner, filled, loadEngine, tf } = await import(${dist('training/engine/index.js')});
    const learner = await createLearner(await loadEngine(), {
      parameters: { w: { shape: [1], initial: filled(3) } },
      seed: 0,
      batch: {},
      loss: ({ w }) => ({ loss: tf.sum(tf.abs(w)) }),
    });
    let loss;
    for (let step = 0; step < 3; step++) ({ loss } = await learner.step({}, 1));

    const { loadPolicy } = await import(${dist('agents/onnx/load-policy.js')});
    const layouts = { arena: 'toy-v1', observation: { size: 5, fields: [] }, action: { size: 2, fields: [] } };
    const { policy } = await loadPolicy(${JSON.stringify(fromRoot('test/fixtures/pytorch/external-data.onnx'))}, layouts);
    const actions = new Float32Array(2);
    await policy(Float32Array.from(${JSON.stringify(PYTORCH.observations.slice(0, 5))}), actions);

    const webgpu = await loadEngine('webgpu').catch((error) => error.message);
    console.log(JSON.stringify({ loss, actions: [...actions], webgpu }));`);
  expect(loss).toBeCloseTo(1);
  expect(actions).toEqual(PYTORCH.actions.slice(0, 2).map((action) => expect.closeTo(action, 5)));
  expect(stderr).toMatch(/Training runs on WebAssembly/);
  expect(webgpu).toMatch(/webgpu cannot load: it needs onnxruntime-node/);
});

test('tfjs-gpu refuses a TensorFlow that has no GPU, which tfjs accepts', async () => {
  scratch.write(
    'packages/@tensorflow/tfjs-node-gpu/index.js',
    `const { MathBackendCPU } = require(${JSON.stringify(fromRoot('node_modules/@tensorflow/tfjs-backend-cpu'))});
     const tf = require(${JSON.stringify(fromRoot('node_modules/@tensorflow/tfjs-core'))});
     tf.registerBackend('tensorflow', () => Object.assign(new MathBackendCPU(), { isUsingGpuDevice: false }));`,
  );
  const script = `
    const { loadEngine, tf } = await import(${dist('training/engine/index.js')});
    const tryLoading = (name) => loadEngine(name).then(() => 'loaded', (error) => error.message);
    const withoutGpu = [await tryLoading('tfjs-gpu'), await tryLoading('tfjs')];
    tf.findBackend('tensorflow').isUsingGpuDevice = true;
    console.log(JSON.stringify({ withoutGpu, withGpu: await tryLoading('tfjs-gpu') }));`;
  expect(await run(script, { NODE_PATH: scratch.path('packages') })).toMatchObject({
    withoutGpu: [expect.stringMatching(/tfjs-gpu cannot load: TensorFlow found no GPU.*CUDA 11\.2/), 'loaded'],
    withGpu: 'loaded',
  });
});

test.each([
  ['tfjs-gpu', /tfjs-gpu cannot load: Cannot find module '@tensorflow\/tfjs-node-gpu'/],
  ['onxx', /Did you mean "onnx"/],
])('the engine %s is refused with the reason', async (name, message) => {
  await expect(loadEngine(name)).rejects.toMatchObject({ name: 'InputError', message: expect.stringMatching(message) });
});
