// Muon (Jordan et al., 2024): a layer steps equally far in every direction that its momentum spans. Adam steps
// mostly along the strongest few, which limit its learning rate and leave the others to crawl.
import { tf, type Tensor } from './tf.js';

/** An odd quintic that, applied so many times, takes any singular value from 0.003 to 1 to near 1. */
const QUINTIC = { first: 3.4445, third: -4.775, fifth: 2.0315, times: 5 };
/** The root mean square of a typical step of Adam's, so that one learning rate suits both (Liu et al., 2025). */
const ADAM_SIZE = 0.2;
const TINY = 1e-20;
/**
 * On a matrix that is `SCALE` times as large, the quintic is x ((x² + INNER)² + OUTER). That is three products, each
 * with a sum at most, and the engine does the two as one.
 */
const SCALE = QUINTIC.fifth ** (1 / 4);
const INNER = QUINTIC.third / (2 * SCALE ** 2);
const OUTER = QUINTIC.first - INNER ** 2;

/** From a matrix's momentum. */
export const muonDirection = (momentum: Tensor): Tensor =>
  tf.mul(orthogonalised(momentum), (ADAM_SIZE / SCALE) * Math.sqrt(Math.max(...momentum.shape)));

/** By Newton-Schulz iteration, on the shorter side. Its singular values come out near `SCALE`. */
function orthogonalised(matrix: Tensor): Tensor {
  const isWide = matrix.shape[0] <= matrix.shape[1]!;
  const identity = tf.eye(Math.min(...matrix.shape));
  const [inner, outer] = [tf.mul(identity, INNER), tf.mul(identity, OUTER)];
  let result = tf.mul(matrix, tf.div(SCALE, tf.sqrt(tf.add(tf.sum(tf.square(matrix)), TINY))));
  for (let time = 0; time < QUINTIC.times; time++) {
    const shifted = tf.add(tf.matMul(result, result, !isWide, isWide), inner);
    const factor = tf.add(tf.matMul(shifted, shifted), outer);
    result = isWide ? tf.matMul(factor, result) : tf.matMul(result, factor);
  }
  return result;
}
