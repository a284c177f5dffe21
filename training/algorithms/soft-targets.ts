import { parametersOf, shapesOf, tf, type Arrays, type Tensor, type Tensors } from '../engine/index.js';
import { mapValues } from '../engine/tf.js';
import { normalised } from '../policy/normaliser.js';
import type { Policy } from '../policy/policy.js';
import type { TrainingContext } from './algorithm.js';
import type { QuantileCritic } from './quantile-critic.js';

type Batch = Arrays<'next' | 'reward' | 'discount' | 'noise' | 'temperature'>;

/** What the critics learn towards. It comes from copies of them that follow slowly, so that it holds still. */
interface SoftTargets {
  /** The copies' weights. */
  state: Arrays;
  /** Of `weights`, only the policy's are used. */
  of(batch: Batch, weights: Arrays): Promise<Float32Array>;
  /** Moves the copies a share of the way to the critics. */
  follow(weights: Arrays, share: number): void;
  dispose(): Promise<void>;
}

export async function softTargets(
  { engine, policy }: TrainingContext,
  critics: readonly QuantileCritic[],
  rows: number,
  initial: Arrays,
): Promise<SoftTargets> {
  const shapes = {
    ...shapesOf(parametersOf([policy, ...critics])),
    next: [rows, policy.featureSize],
    reward: [rows, 1],
    discount: [rows, 1],
    noise: [rows, 2 * policy.sampleSize],
    temperature: [],
    mean: [policy.featureSize],
    scale: [policy.featureSize],
  };
  const program = await engine.compile<string, string>(shapes, (given) => ({
    target: targetOf(policy, critics, given),
  }));
  const targets: SoftTargets = {
    state: mapValues(parametersOf(critics), (_, name) => initial[name].slice()),
    async of(batch, weights) {
      return (await program.run({ ...weights, ...this.state, ...policy.normaliser.statistics, ...batch })).target;
    },
    follow(weights, share) {
      for (const name in this.state) {
        const [copy, original] = [this.state[name], weights[name]];
        for (let at = 0; at < copy.length; at++) copy[at] += share * (original[at] - copy[at]);
      }
    },
    dispose: () => program.dispose(),
  };
  return targets;
}

/** The rewards, and then the quantiles of whichever critic expects less, with the policy's entropy as a bonus. */
function targetOf(policy: Policy, critics: readonly QuantileCritic[], given: Tensors): Tensor {
  const { next, reward, discount, noise, temperature, mean, scale } = given;
  const inputs = normalised(next, { mean, scale });
  const distribution = policy.distribution(given, inputs);
  const sample = distribution.sample(noise);
  const [first, second] = critics.map((critic) => critic.quantiles(given, critic.encode(given, inputs), sample));
  const difference = tf.sub(first, second);
  const lower = tf.sub(first, tf.mul(tf.step(tf.mean(difference, 1, true)), difference));
  const bonus = tf.mul(tf.reshape(distribution.logProbability(sample), [-1, 1]), tf.neg(temperature));
  return tf.add(reward, tf.mul(discount, tf.add(lower, bonus)));
}
