// What stands for a patch inside the model. The dynamics engine predicts each patch's next code, and noise picks one.
import { COLOURS } from '../../../core/camera/fields.js';
import { mlp, stopGradient, tf, type ParameterSet, type Tensor, type Tensors } from '../../engine/index.js';
import type { Sizes } from '../settings.js';
import { highest, matrix, times, type Grid } from './grid.js';

export interface Code {
  readonly parameters: ParameterSet;
  readonly size: number;
  readonly predictionSize: number;
  /** How many numbers of noise `encode` and `draw` each take for a patch. They are uniform, and never 0 or 1. */
  readonly encodingNoise: number;
  readonly drawingNoise: number;
  /** Without noise it gives the likeliest code. `penalty` is for each patch. */
  encode(weights: Tensors, patches: Tensor, noise?: Tensor): { code: Tensor; penalty?: Tensor };
  /** The loss of each patch. */
  loss(prediction: Tensor, code: Tensor): Tensor;
  draw(prediction: Tensor, noise: Tensor): Tensor;
}

/** The weight, and not a parameter, that holds the tiles: one in each row. */
export const PALETTE = 'palette';
/** A choice less likely than this is never drawn. With 49 patches in every frame, rare slips would soon pile up. */
const LEAST_CHANCE = 0.003;

/** One choice along the last axis, one-hot. Its gradient is that of the chances (Bengio et al., 2013). */
function choose(logits: Tensor, noise: Tensor): Tensor {
  const count = logits.shape.at(-1)!;
  const chances = tf.softmax(logits);
  const fixed = stopGradient(chances);
  const kept = tf.mul(fixed, tf.step(tf.sub(fixed, Math.min(LEAST_CHANCE, 0.5 / count))));
  const reached = times(
    kept,
    matrix(count, count, (choice, upTo) => choice <= upTo),
  );
  const isPassed = tf.step(tf.sub(reached, tf.mul(noise, tf.sum(kept, -1, true))));
  const isFirst = tf.sub(
    isPassed,
    times(
      isPassed,
      matrix(count, count, (choice, next) => next === choice + 1),
    ),
  );
  return tf.add(isFirst, tf.sub(chances, fixed));
}

/** The nearest of a palette's tiles, one-hot. Whatever noise picks is then sharp. */
function tiles(_: Grid, { tiles: size }: Sizes): Code {
  return {
    parameters: {},
    size,
    predictionSize: size,
    encodingNoise: 0,
    drawingNoise: 1,
    encode({ [PALETTE]: palette }, patches) {
      const nearness = tf.sub(times(patches, tf.transpose(palette)), tf.mul(tf.sum(tf.square(palette), 1), 0.5));
      return { code: highest(nearness) };
    },
    loss: (logits, code) => tf.neg(tf.log(tf.add(tf.sum(tf.mul(tf.softmax(logits), code), -1), 1e-9))),
    draw: choose,
  };
}

const COMPONENTS = 4;
/** What a nat of divergence from the prior costs, beside a patch's mean squared error. */
const DIVERGENCE_WEIGHT = 0.002;
/** So that a latent's likelihood weighs about as much as a tile's. */
const LIKELIHOOD_WEIGHT = 0.25;
const LEAST_STD = 0.03;

/** A logistic of this scale is within 1% of the standard normal's distribution function. */
const nearlyNormal = (uniform: Tensor): Tensor => tf.div(tf.log(tf.div(uniform, tf.sub(1, uniform))), 1.702);
const stdOf = (spread: Tensor): Tensor => tf.add(tf.softplus(spread), LEAST_STD);

/** A variational autoencoder's latent, predicted as a mixture of normals (Ha and Schmidhuber, 2018). */
function latent({ area }: Grid, { latent: size, detail }: Sizes): Code {
  const encoder = mlp('game/encoder', [area * COLOURS, detail, 2 * size], { activation: 'relu' });
  const all = COMPONENTS * size;
  const mixture = (prediction: Tensor): Tensor[] => tf.split(prediction, [COMPONENTS, all, all], -1);
  const ofComponent = (): Tensor => matrix(all, COMPONENTS, (at, component) => Math.floor(at / size) === component);
  const ofAxis = (): Tensor => matrix(all, size, (at, axis) => at % size === axis);
  return {
    parameters: encoder.parameters,
    size,
    predictionSize: COMPONENTS + 2 * all,
    encodingNoise: size,
    drawingNoise: 1 + size,
    encode(weights, patches, noise) {
      const [mean, spread] = tf.split(encoder.apply(weights, patches), 2, -1);
      if (!noise) return { code: mean };
      const std = stdOf(spread);
      const nats = tf.sub(tf.mul(tf.add(tf.square(mean), tf.square(std)), 0.5), tf.add(tf.log(std), 0.5));
      const code = tf.add(mean, tf.mul(std, nearlyNormal(noise)));
      return { code, penalty: tf.mul(tf.sum(nats, -1), DIVERGENCE_WEIGHT) };
    },
    loss(prediction, code) {
      const [logits, means, spreads] = mixture(prediction);
      const stds = stdOf(spreads);
      const scores = tf.div(tf.sub(times(code, tf.transpose(ofAxis())), means), stds);
      const costs = times(tf.add(tf.mul(tf.square(scores), 0.5), tf.log(stds)), ofComponent());
      return tf.mul(tf.sub(tf.logSumExp(logits, -1), tf.logSumExp(tf.sub(logits, costs), -1)), LIKELIHOOD_WEIGHT);
    },
    draw(prediction, noise) {
      const [logits, means, spreads] = mixture(prediction);
      const [choice, offset] = tf.split(noise, [1, size], -1);
      const isChosen = times(choose(logits, choice), tf.transpose(ofComponent()));
      const [mean, std] = [means, stdOf(spreads)].map((each) => times(tf.mul(each, isChosen), ofAxis()));
      return tf.add(mean, tf.mul(std, nearlyNormal(offset)));
    },
  };
}

/** The patch itself, predicted by least squares and with no chance in it (Chiappa et al., 2017). */
function pixels({ area }: Grid): Code {
  return {
    parameters: {},
    size: area * COLOURS,
    predictionSize: area * COLOURS,
    encodingNoise: 0,
    drawingNoise: 0,
    encode: (_, patches) => ({ code: patches }),
    loss: (prediction, patches) => tf.mean(tf.square(tf.sub(prediction, patches)), -1),
    draw: (prediction) => prediction,
  };
}

export const CODES = { tiles, latent, pixels };
