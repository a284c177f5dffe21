import { mapValues, tf, type Tensor, type Tensors } from './tf.js';

/** The value of `x`, through which no gradient flows. */
export const stopGradient = (x: Tensor): Tensor =>
  tf.customGrad((input) => ({ value: tf.clone(input as Tensor), gradFunc: (dy: Tensor) => tf.zerosLike(dy) }))(x);

/** What `compute` returns, and the gradient of its `loss`, which is zero for an input that it does not use. */
export function withGradients<Input extends string, Outputs extends Tensors<'loss'>>(
  inputs: Tensors<Input>,
  compute: () => Outputs,
): { outputs: Outputs; gradients: Tensors<Input> } {
  const names = Object.keys(inputs);
  let outputs!: Outputs;
  const forward = (): Tensor => {
    outputs = compute();
    // tfjs frees all but the loss when the forward pass ends.
    Object.values(outputs).forEach(tf.keep);
    return outputs.loss;
  };
  const { grads } = tf.engine().gradients(forward, Object.values(inputs), undefined, true);
  const kept = outputs;
  outputs = mapValues<string, Tensor, Tensor>(kept, (tensor) => tf.clone(tensor)) as Outputs;
  tf.dispose(Object.values(kept));
  return { outputs, gradients: mapValues(inputs, (input, name) => grads[names.indexOf(name)] ?? tf.zerosLike(input)) };
}
