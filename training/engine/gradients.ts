import { mapValues, tf, type Tensor, type Tensors } from './tf.js';

/** The value of `x`, through which no gradient flows. */
export function stopGradient(x: Tensor): Tensor {
  // A second handle on the same data, which the tape has never seen.
  tf.backend().incRef(x.dataId);
  return tf.engine().makeTensorFromTensorInfo(x);
}

/** tfjs gives most comparisons no gradient, so a loss could not choose between branches with one. */
const flat = (kernelName: string, inputsToSave: string[]): tf.GradConfig => ({
  kernelName,
  inputsToSave,
  gradFunc: (_, saved) =>
    Object.fromEntries(inputsToSave.map((name, index) => [name, () => tf.zeros(saved[index].shape)])),
});

/** tfjs's gradients of these kernels do not sum over the axes that an operand was broadcast along. */
function broadcasting(kernelName: string): tf.GradConfig {
  const config = tf.getGradient(kernelName);
  const gradFunc: tf.GradFunc = (dy, saved, attributes) =>
    mapValues(config.gradFunc(dy, saved, attributes), (gradient, name) => () => {
      const { shape } = saved[config.inputsToSave!.indexOf(name)];
      const axes = tf.backend_util.getReductionAxes(shape, (dy as Tensor).shape);
      return tf.reshape(axes.length > 0 ? tf.sum(gradient(), axes) : gradient(), shape);
    });
  return { ...config, gradFunc };
}

/** It reads the output in place of the input, so the runtime can join the activation to the product before it. */
const RELU: tf.GradConfig = {
  kernelName: tf.Relu,
  outputsToSave: [true],
  gradFunc: (dy, [y]) => ({ x: () => tf.mul(dy as Tensor, tf.step(y)) }),
};

const MENDED = [
  RELU,
  ...[tf.Equal, tf.Less, tf.LessEqual, tf.Greater, tf.LogicalAnd].map((name) => flat(name, ['a', 'b'])),
  flat(tf.LogicalNot, ['x']),
  ...[tf.Maximum, tf.Minimum, tf.SquaredDifference].map(broadcasting),
];

/** What `compute` returns, and the gradient of its `loss`, which is zero for an input that it does not use. */
export function withGradients<Input extends string, Outputs extends Tensors<'loss'>>(
  inputs: Tensors<Input>,
  compute: () => Outputs,
): { outputs: Outputs; gradients: Tensors<Input> } {
  // Loading tfjs-node-gpu puts tfjs's own gradients back.
  MENDED.forEach(tf.registerGradient);
  const names = Object.keys(inputs);
  let outputs!: Outputs;
  const forward = (): Tensor => {
    outputs = compute();
    // tfjs frees all but the loss when the forward pass ends.
    Object.values(outputs).forEach(tf.keep);
    return outputs.loss;
  };
  // tfjs refuses an empty list, which a learner has if all its parameters are frozen.
  const sources = names.length > 0 ? Object.values<Tensor>(inputs) : [tf.scalar(0)];
  const { grads } = tf.engine().gradients(forward, sources, undefined, true);
  const kept = outputs;
  outputs = mapValues<string, Tensor, Tensor>(kept, (tensor) => tf.clone(tensor)) as Outputs;
  tf.dispose(Object.values(kept));
  return { outputs, gradients: mapValues(inputs, (input, name) => grads[names.indexOf(name)] ?? tf.zerosLike(input)) };
}
