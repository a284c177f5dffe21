// Adam (Kingma and Ba, 2015).
import type { Treatment, Vector } from './groups.js';
import { muonDirection } from './muon.js';
import { tf, type Tensor, type Tensors } from './tf.js';

/** A learner's optimiser. */
export interface AdamSettings {
  /** A longer gradient is scaled down to this length. By default none is. */
  readonly maxGradientNorm?: number;
  readonly beta1?: number;
  readonly beta2?: number;
  readonly epsilon?: number;
  /** The share of a matrix that Muon takes away in a step, for each unit of learning rate. */
  readonly weightDecay?: number;
  /** Whether matrices step as Muon has them. */
  readonly muon?: boolean;
}

export const ADAM_DEFAULTS: Required<AdamSettings> = {
  maxGradientNorm: Infinity,
  beta1: 0.9,
  beta2: 0.999,
  epsilon: 1e-8,
  muon: false,
  weightDecay: 0,
};

/** The step size and epsilon of step 1, 2 and so on. They carry the moments' bias corrections (section 2). */
export function adamScalars(
  settings: Required<AdamSettings>,
  step: number,
  learningRate: number,
  rateScale = 1,
): Float32Array {
  const { beta1, beta2, epsilon } = settings;
  const secondCorrection = Math.sqrt(1 - beta2 ** step);
  return Float32Array.of(
    (learningRate * secondCorrection) / (1 - beta1 ** step),
    epsilon * secondCorrection,
    rateScale,
  );
}

interface Update {
  /** Of all the gradients together, before clipping. */
  readonly gradientNorm: Tensor;
  stepOf(treatment: Treatment, gradient: Tensor, before: Tensors<Vector>): Partial<Tensors<Vector>>;
}

export function adamUpdate(
  { beta1, beta2, maxGradientNorm, weightDecay }: Required<AdamSettings>,
  gradients: readonly Tensor[],
  scalars: Tensor,
): Update {
  const [stepSize, epsilon, rateScale] = tf.unstack(scalars);
  const squares = gradients.map((gradient) => tf.sum(tf.square(gradient)));
  const gradientNorm = tf.sqrt(squares.reduce((sum, square) => tf.add(sum, square), tf.scalar(0)));
  // Clipping joins the scalar factors, which saves a pass over the gradient.
  const clip = tf.minimum(1, tf.div(maxGradientNorm, gradientNorm));
  const [firstShare, secondShare] = [tf.mul(clip, 1 - beta1), tf.mul(clip, Math.sqrt(1 - beta2))];
  const scaledSize = tf.mul(stepSize, rateScale);

  const stepOf: Update['stepOf'] = ({ rule, isRateScaled }, gradient, before) => {
    const movedAlong = (direction: Tensor): Tensor =>
      tf.sub(before.weights, tf.mul(direction, isRateScaled ? scaledSize : stepSize));
    const firstMoment = tf.add(tf.mul(before.firstMoment, beta1), tf.mul(gradient, firstShare));
    if (rule === 'muon') {
      const { shape } = gradient;
      const direction = tf.reshape(muonDirection(tf.reshape(firstMoment, [-1, shape.at(-1)!])), shape);
      return { weights: movedAlong(tf.add(direction, tf.mul(before.weights, weightDecay))), firstMoment };
    }
    const secondMoment = tf.add(tf.mul(before.secondMoment, beta2), tf.square(tf.mul(gradient, secondShare)));
    const direction = tf.div(firstMoment, tf.add(tf.sqrt(secondMoment), epsilon));
    return { weights: movedAlong(direction), firstMoment, secondMoment };
  };
  return { gradientNorm, stepOf };
}
