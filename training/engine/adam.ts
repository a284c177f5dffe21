// Adam (Kingma and Ba, 2015), on all of a model's parameters as one vector.
import { muonDirection } from './muon.js';
import { sizeOf, tf, type TensorShape, type Tensor, type Tensors } from './tf.js';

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

/** One parameter's stretch of a vector. */
interface Part {
  readonly shape: TensorShape;
  readonly isScaled?: boolean;
}

type AdamVector = 'weights' | 'firstMoment' | 'secondMoment';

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

export function adamUpdate(
  { beta1, beta2, maxGradientNorm, muon, weightDecay }: Required<AdamSettings>,
  parts: readonly Part[],
  gradient: Tensor,
  before: Tensors<AdamVector | 'scalars'>,
): Tensors<AdamVector | 'gradientNorm'> {
  const [stepSize, epsilon, rateScale] = tf.unstack(before.scalars);
  const squared = tf.square(gradient);
  const gradientNorm = tf.sqrt(tf.sum(squared));
  // Clipping joins the scalar factors, which saves a pass over the gradient.
  const clip = tf.minimum(1, tf.div(maxGradientNorm, gradientNorm));
  const firstMoment = tf.add(tf.mul(before.firstMoment, beta1), tf.mul(gradient, tf.mul(clip, 1 - beta1)));
  const secondMoment = tf.add(tf.mul(before.secondMoment, beta2), tf.mul(squared, tf.mul(tf.square(clip), 1 - beta2)));
  const scaled = tf.div(firstMoment, tf.add(tf.sqrt(secondMoment), epsilon));
  const isPlain = !muon && !parts.some(({ isScaled }) => isScaled);
  let end = 0;
  const directionOf = ({ shape, isScaled }: Part): Tensor => {
    const size = sizeOf(shape);
    const own = (vector: Tensor): Tensor => tf.slice(vector, end - size, size);
    end += size;
    const isMatrix = shape.filter((length) => length > 1).length > 1;
    const withScale = (part: Tensor): Tensor => (isScaled ? tf.mul(part, rateScale) : part);
    if (!muon || !isMatrix) return withScale(own(scaled));
    const matrix = muonDirection(tf.reshape(own(firstMoment), [-1, shape.at(-1)!]));
    return withScale(tf.add(matrix, tf.mul(own(before.weights), weightDecay)));
  };
  const direction = isPlain ? scaled : tf.concat(parts.map(directionOf));
  return { weights: tf.sub(before.weights, tf.mul(direction, stepSize)), firstMoment, secondMoment, gradientNorm };
}
