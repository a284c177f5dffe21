import { parametersOf, shapesOf, tf, type Arrays, type Program, type Tensor, type Tensors } from '../engine/index.js';
import { normalised } from '../policy/normaliser.js';
import type { TrainingContext } from './algorithm.js';
import type { QuantileCritic } from './quantile-critic.js';

type Batch = Arrays<'next' | 'reward' | 'discount' | 'noise' | 'temperature'>;

/** What the critics learn towards. It comes from copies of them that follow slowly, so that it holds still. */
export class SoftTargets {
  /** The copies' weights. */
  state: Arrays;

  static async create(
    context: TrainingContext,
    critics: readonly QuantileCritic[],
    rows: number,
    weights: Arrays,
  ): Promise<SoftTargets> {
    const { engine, policy } = context;
    const copied = parametersOf(critics);
    const shapes = {
      ...shapesOf({ ...policy.parameters, ...copied }),
      next: [rows, policy.featureSize],
      reward: [rows, 1],
      discount: [rows, 1],
      noise: [rows, 2 * policy.sampleSize],
      temperature: [],
      mean: [policy.featureSize],
      scale: [policy.featureSize],
    };
    const program = await engine.compile<string, 'target'>(shapes, (given) => ({
      target: targetOf(context, critics, given),
    }));
    return new SoftTargets(context, program, Object.keys(copied), weights);
  }

  private constructor(
    private readonly context: TrainingContext,
    private readonly program: Program<string, 'target'>,
    copied: readonly string[],
    weights: Arrays,
  ) {
    this.state = Object.fromEntries(copied.map((name) => [name, weights[name].slice()]));
  }

  /** Of `weights`, only the policy's are used. */
  async of(batch: Batch, weights: Arrays): Promise<Float32Array> {
    const { statistics } = this.context.policy.normaliser;
    return (await this.program.run({ ...weights, ...this.state, ...statistics, ...batch })).target;
  }

  /** Moves the copies a share of the way to the critics. */
  follow(weights: Arrays, share: number): void {
    for (const name in this.state) {
      const [copy, original] = [this.state[name], weights[name]];
      for (let at = 0; at < copy.length; at++) copy[at] += share * (original[at] - copy[at]);
    }
  }

  dispose(): Promise<void> {
    return this.program.dispose();
  }
}

/** The rewards, and then the quantiles of whichever critic expects less, with the policy's entropy as a bonus. */
function targetOf({ policy }: TrainingContext, critics: readonly QuantileCritic[], given: Tensors): Tensor {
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
