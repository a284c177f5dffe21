import { z } from 'zod';
import { mlp, tf, type Arrays, type ParameterSet, type Tensor, type Tensors } from '../engine/index.js';
import type { Explorer } from '../policy/explorer.js';
import type { Actor } from '../rollouts/rollout.js';
import { layers } from '../settings.js';

/** The settings of every algorithm that learns from rewards. */
export const reinforcement = {
  /** Steps of each environment in one iteration. */
  horizon: z.int().min(1).max(100_000).default(64),
  /** The hidden layers of the critic. */
  critic: layers.default([64, 64]),
  /** The weight of the critic's squared error in the loss. */
  valueWeight: z.number().min(0).default(0.5),
};

const OUTPUT_GAIN = 0.1;

export interface ActorCritic {
  /** Those of both networks. */
  readonly parameters: ParameterSet;
  value(weights: Tensors, inputs: Tensor): Tensor;
  /** It records each `sample`, its `logProbability` and the critic's `value`. */
  actor(weights: Arrays): Actor;
}

/** A policy, and a second network that estimates from the same inputs how much reward is to come. */
export function withCritic(policy: Explorer, hidden: readonly number[]): ActorCritic {
  const { activation } = policy.settings;
  const critic = mlp('critic', [policy.trunk.size, ...hidden, 1], { activation, outputGain: OUTPUT_GAIN });
  const parameters = { ...policy.parameters, ...critic.parameters };
  const value: ActorCritic['value'] = (weights, inputs) => tf.reshape(critic.apply(weights, inputs), [-1]);
  return {
    parameters,
    value,
    actor: (arrays) =>
      policy.actor(parameters, arrays, ({ weights, inputs, distribution, sample }) => ({
        sample,
        logProbability: distribution.logProbability(sample),
        value: value(weights, inputs),
      })),
  };
}

/** The one loss that trains both networks, with its parts to plot. */
export function combinedLoss(
  parts: Tensors<'policyLoss' | 'valueLoss' | 'entropy'>,
  valueWeight: number,
  entropyWeight: Tensor,
): Tensors<'loss'> {
  const { policyLoss, valueLoss, entropy } = parts;
  return { ...parts, loss: tf.sub(tf.add(policyLoss, tf.mul(valueLoss, valueWeight)), tf.mul(entropy, entropyWeight)) };
}
