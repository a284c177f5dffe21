// The dynamics model: from a player's features to a distribution over its next step. Each number has a logistic distribution.
import {
  BATCH,
  constants,
  exportOnnx,
  mlp,
  tf,
  type Arrays,
  type ParameterSet,
  type Tensor,
  type Tensors,
} from '../../../training/engine/index.js';
import { FEATURES } from './features.js';

/**
 * A player's step: the change in its velocity as it faces, its turn, whether it goes down or gets up, whether the
 * ball meets it, and the ball's velocity after that, along its way.
 */
export const OUTCOME = { velocity: 0, turn: 2, changesFooting: 3, metBall: 4, ball: 5, size: 7 };
/** A clean strike, a scuff and a graze have little in common, so the ball's velocity is a mixture. */
const KINDS = 3;
/** One uniform number for each of the outcome's, and one for each kind. */
export const NOISE_SIZE = OUTCOME.size + KINDS;

const HIDDEN = [96, 64];
/** Most features are small. */
const LOUDNESS = 2;
/** In m/s: what an output of 1 is of the ball's velocity. */
const BALL_SPEED = 3;
/** Both chances start out small. */
const RARE = -3;
const OUTPUTS = [3, 3, 2, KINDS, 2 * KINDS, 2 * KINDS];

const network = mlp('sketch', [FEATURES.size, ...HIDDEN, OUTPUTS.reduce((sum, size) => sum + size)], {
  activation: 'elu',
  outputGain: 0.3,
});

export const parameters: ParameterSet = network.parameters;

function chancesOf(weights: Tensors, features: Tensor): Record<string, Tensor> {
  const outputs = network.apply(weights, tf.mul(features, LOUDNESS));
  const [move, moveLogScale, events, kinds, ball, ballLogScale] = tf.split(outputs, OUTPUTS, 1);
  const perKind = (pairs: Tensor): Tensor => tf.reshape(pairs, [-1, KINDS, 2]);
  return {
    move,
    moveLogScale: tf.sub(moveLogScale, 1),
    events: tf.add(events, RARE),
    kinds,
    ball: perKind(tf.mul(ball, BALL_SPEED)),
    ballLogScale: perKind(ballLogScale),
  };
}

function negativeLogLikelihood(value: Tensor, mean: Tensor, logScale: Tensor): Tensor {
  const gap = tf.mul(tf.sub(value, mean), tf.exp(tf.neg(logScale)));
  return tf.add(tf.add(tf.softplus(gap), tf.softplus(tf.neg(gap))), logScale);
}

/** In nats a step: the negative log-likelihood of real outcomes, in all and in each part. */
export function dynamicsLoss(
  weights: Tensors,
  { features, outcomes }: Tensors<'features' | 'outcomes'>,
): Tensors<'loss'> {
  const chances = chancesOf(weights, features);
  const [move, events, ball] = tf.split(outcomes, [3, 2, 2], 1);
  const [footing, contact] = tf.split(tf.sub(tf.softplus(chances.events), tf.mul(events, chances.events)), 2, 1);
  const byKind = tf.sum(negativeLogLikelihood(tf.reshape(ball, [-1, 1, 2]), chances.ball, chances.ballLogScale), 2);
  const ofBall = tf.neg(tf.logSumExp(tf.sub(tf.logSoftmax(chances.kinds), byKind), 1, true));
  const parts = {
    motion: tf.mean(tf.sum(negativeLogLikelihood(move, chances.move, chances.moveLogScale), 1)),
    footing: tf.mean(footing),
    contact: tf.mean(contact),
    ball: tf.mean(tf.mul(ofBall, tf.slice(events, [0, 1], [-1, 1]))),
  };
  return { ...parts, loss: Object.values(parts).reduce((sum, part) => tf.add(sum, part)) };
}

/** The ONNX file that draws `outcomes` from the features, as `senses`, and from `noise`, which lies strictly between 0 and 1. */
export const exportDynamics = (arrays: Arrays): Uint8Array =>
  exportOnnx({ senses: [BATCH, FEATURES.size], noise: [BATCH, NOISE_SIZE] }, ({ senses: features, noise }) => {
    const chances = chancesOf(constants(parameters, arrays), features);
    const [uniform, ofKind] = tf.split(noise, [OUTCOME.size, KINDS], 1);
    const [move, events, ball] = tf.split(tf.log(tf.div(uniform, tf.sub(1, uniform))), [3, 2, 2], 1);
    // The Gumbel-max trick.
    const scores = tf.sub(chances.kinds, tf.log(tf.neg(tf.log(ofKind))));
    const isChosen = tf.sub(1, tf.step(tf.sub(tf.max(scores, 1, true), scores)));
    const balls = tf.add(chances.ball, tf.mul(tf.exp(chances.ballLogScale), tf.reshape(ball, [-1, 1, 2])));
    const parts = [
      tf.add(chances.move, tf.mul(tf.exp(chances.moveLogScale), move)),
      tf.step(tf.add(chances.events, events)),
      tf.sum(tf.mul(balls, tf.reshape(isChosen, [-1, KINDS, 1])), 1),
    ];
    return { outcomes: tf.concat(parts, 1) };
  });
