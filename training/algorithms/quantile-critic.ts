import {
  dense,
  mlp,
  scaledUniform,
  stopGradient,
  tf,
  type ParameterSet,
  type Tensor,
  type Tensors,
} from '../engine/index.js';
import type { Policy } from '../policy/policy.js';

const OUTPUT_GAIN = 0.1;
/** An action is a few numbers among many features, and would start unheard if it shared their scale. */
const ACTION_GAIN = 0.5;

/** Estimates quantiles of the return that follows an action. */
export interface QuantileCritic {
  readonly parameters: ParameterSet;
  /** The part of the first layer that no action changes, so that several actions can share it. */
  encode(weights: Tensors, inputs: Tensor): Tensor;
  /** `[rows, quantiles]`, for a policy's `sample`. */
  quantiles(weights: Tensors, encoded: Tensor, sample: Tensor): Tensor;
}

export function quantileCritic(name: string, policy: Policy, hidden: readonly number[], count: number): QuantileCritic {
  const { activation } = policy.settings;
  const first = dense(`${name}/features`, policy.featureSize, hidden[0]);
  const action = `${name}/action/weight`;
  const rest = mlp(name, [...hidden, count], { activation, outputGain: OUTPUT_GAIN });
  return {
    parameters: {
      ...first.parameters,
      [action]: { shape: [policy.sampleSize, hidden[0]], initial: scaledUniform(ACTION_GAIN) },
      ...rest.parameters,
    },
    encode: first.apply,
    quantiles: (weights, encoded, sample) =>
      rest.apply(weights, tf[activation](tf.add(tf.matMul(tf.tanh(sample), weights[action]), encoded))),
  };
}

/**
 * A loss with the gradient of the quantile Huber loss (Dabney et al., 2018, equations 9 and 10), but not its value.
 * That loss compares every quantile with every target, and its gradient takes far fewer passes over those pairs when it
 * is written out. With one quantile, it is the gradient of half the squared error, as in plain SAC.
 */
export function quantileLoss(quantiles: Tensor, targets: Tensor, huber: number): Tensor {
  const [rows, count] = quantiles.shape;
  const estimates = stopGradient(quantiles);
  if (count === 1) return tf.mean(tf.mul(tf.sub(estimates, targets), quantiles));
  // With the rows on the last axis, every operation runs along long rows.
  const pairs = tf.sub(tf.reshape(tf.transpose(targets), [count, 1, rows]), tf.transpose(estimates));
  const errors = tf.reshape(tf.clipByValue(pairs, -huber, huber), [count, -1]);
  const meanOverTargets = (values: Tensor): Tensor =>
    tf.reshape(tf.matMul(tf.tensor(Array(count).fill(1 / count), [1, count]), values), [count, rows]);
  // An error is weighed by tau above the estimate and by 1 - tau below it: by a half, and this much more or less.
  const tilts = Array.from({ length: count }, (_, index) => [(index + 0.5) / count - 0.5]);
  const pull = tf.add(tf.mul(meanOverTargets(errors), 0.5), tf.mul(meanOverTargets(tf.abs(errors)), tilts));
  return tf.div(tf.sum(tf.mul(tf.transpose(pull), quantiles)), -rows * huber);
}
