import { describe, expect, test } from '@jest/globals';
import { withGradients } from '../../dist/training/engine/gradients.js';
import { exportOnnx, tf } from '../../dist/training/engine/index.js';
import { KERNELS } from '../../dist/training/engine/trace/tracer.js';
import { CASES } from './kernel-cases.js';
import { engine, largestDifference, randomArrays, reference, runOnce } from './support.js';

const NUDGE = 1e-3;
const SEED = 4;

/** The case's value, a loss that weighs each of its entries differently, and that loss's gradients. */
const differentiated =
  ({ compute }) =>
  (inputs) => {
    const { outputs, gradients } = withGradients(inputs, () => {
      const value = compute(inputs);
      const weighting = tf.tensor(randomArrays({ value: value.shape }, SEED + 1).value, value.shape);
      return { value, loss: tf.sum(tf.mul(value, weighting)) };
    });
    const named = Object.entries(gradients).map(([name, gradient]) => [`d/d${name}`, gradient]);
    return { ...outputs, ...Object.fromEntries(named) };
  };

async function finiteDifferences(program, arrays, name) {
  const slopes = [];
  for (const [index, value] of arrays[name].entries()) {
    const lossAt = async (moved) => (await program.run({ ...arrays, [name]: arrays[name].with(index, moved) })).loss[0];
    slopes.push(((await lossAt(value + NUDGE)) - (await lossAt(value - NUDGE))) / (2 * NUDGE));
  }
  return slopes;
}

describe.each(Object.entries(CASES))('%s', (_, kernelCase) => {
  const arrays = randomArrays(kernelCase.inputs, SEED);

  test('has the value that tfjs computes, and the gradient that finite differences give', async () => {
    const program = await engine.compile(kernelCase.inputs, differentiated(kernelCase));
    const outputs = await program.run(arrays);
    const expected = await runOnce(reference, kernelCase.inputs, (x) => ({ value: kernelCase.compute(x) }), arrays);
    expect(largestDifference(outputs.value, expected.value)).toBeLessThan(1e-5);
    for (const name of Object.keys(arrays)) {
      expect(largestDifference(outputs[`d/d${name}`], await finiteDifferences(program, arrays, name))).toBeLessThan(
        2e-3,
      );
    }
    await program.dispose();
  });
});

test('every kernel is reached by one of those cases', () => {
  const unreached = new Set(Object.keys(KERNELS));
  for (const kernel of tf.getKernelsForBackend('onnx-tracer')) {
    const { kernelFunc, kernelName } = kernel;
    kernel.kernelFunc = (call) => {
      unreached.delete(kernelName);
      return kernelFunc(call);
    };
  }
  for (const kernelCase of Object.values(CASES)) exportOnnx(kernelCase.inputs, differentiated(kernelCase));
  expect([...unreached]).toEqual([]);
});
