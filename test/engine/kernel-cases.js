import { stopGradient, tf } from '../../dist/training/engine/index.js';

const MATRIX = [3, 4];
const positive = (x) => tf.add(tf.square(x), 0.5);

const unary = (compute, shape = MATRIX) => ({ inputs: { x: shape }, compute: ({ x }) => compute(x) });
const binary = (compute, a = MATRIX, b = [4]) => ({ inputs: { a, b }, compute: ({ a, b }) => compute(a, b) });
/** An op with no gradient of its own, where it steers one. */
const choosing = (test) => binary((a, b) => tf.where(test(a, b), tf.square(a), tf.mul(b, 3)), MATRIX, MATRIX);
const convolving = (image, filter, strides, pad) => binary((x, w) => tf.conv2d(x, w, strides, pad), image, filter);

/** Functions whose values and gradients are checked. Between them, they reach every kernel. */
export const CASES = {
  ...Object.fromEntries(
    'abs neg exp sin cos square tanh sigmoid softplus relu elu softmax logSoftmax clone transpose'
      .split(' ')
      .map((name) => [name, unary((x) => tf[name](x))]),
  ),
  log: unary((x) => tf.log(positive(x))),
  sqrt: unary((x) => tf.sqrt(positive(x))),
  leakyRelu: unary((x) => tf.leakyRelu(x, 0.3)),
  step: unary((x) => tf.mul(x, tf.step(x, 0.25))),
  clipByValue: unary((x) => tf.clipByValue(x, -0.5, 0.4)),
  'zerosLike and onesLike': unary((x) => tf.add(tf.mul(x, tf.onesLike(x)), tf.zerosLike(x))),

  ...Object.fromEntries(
    'add sub mul maximum minimum squaredDifference'.split(' ').flatMap((name) => [
      [name, binary(tf[name])],
      [`${name}, broadcasting both ways`, binary(tf[name], [3, 1], [2, 1, 4])],
    ]),
  ),
  div: binary((a, b) => tf.div(a, positive(b))),

  ...Object.fromEntries('less lessEqual greater greaterEqual'.split(' ').map((name) => [name, choosing(tf[name])])),
  equal: choosing((a, b) => tf.equal(tf.step(a), tf.step(b))),
  logicalAnd: choosing((a, b) => tf.logicalAnd(tf.less(a, 0), tf.logicalNot(tf.less(b, 0)))),
  'comparisons of equal numbers': {
    inputs: { x: MATRIX },
    compute({ x }) {
      const ties = [tf.less, tf.lessEqual, tf.greater, tf.greaterEqual].map((test) => tf.cast(test(x, x), 'float32'));
      return tf.mul(x, stopGradient(tf.stack(ties)));
    },
  },
  'argMax and oneHot': unary((x) => tf.mul(x, stopGradient(tf.oneHot(tf.argMax(x, -1), 4, 2, -1, 'float32')))),

  ...Object.fromEntries(
    'sum mean max min logSumExp'.split(' ').flatMap((name) => [
      [name, unary((x) => tf[name](x))],
      [`${name} of a middle axis`, unary((x) => tf[name](x, 1), [2, 3, 2])],
      [`${name}, keeping the last axis`, unary((x) => tf[name](x, -1, true))],
    ]),
  ),
  'sum of the first axes': unary((x) => tf.sum(x, [0, 1]), [2, 3, 2]),
  'sum of squares': unary((x) => tf.sum(tf.square(x))),
  'sum of a scalar': unary((x) => tf.sum(tf.sum(x))),
  moments: unary((x) => tf.moments(x, 0).variance),

  reshape: unary((x) => tf.reshape(x, [2, -1])),
  'expandDims and squeeze': unary((x) => tf.squeeze(tf.expandDims(tf.expandDims(x, -1), 1), [3])),
  'transpose of three axes': unary((x) => tf.transpose(x, [1, 2, 0]), [2, 3, 4]),
  tile: unary((x) => tf.tile(x, [2, 3])),
  concat: binary((a, b) => tf.concat([a, b, a], -1), MATRIX, [3, 2]),
  split: unary((x) => tf.mul(...tf.split(x, [1, 3], -1))),
  'split in equal parts': unary((x) => tf.split(x, 3)[1]),
  slice: unary((x) => tf.slice(x, [1, 1], [-1, 2])),
  pad: unary((x) =>
    tf.pad(
      x,
      [
        [1, 0],
        [2, 3],
      ],
      0.5,
    ),
  ),
  stack: binary((a, b) => tf.stack([a, b], 1), MATRIX, MATRIX),
  unstack: unary((x) => tf.mul(...tf.unstack(x, 1).slice(1, 3))),

  matMul: binary(tf.matMul, MATRIX, [4, 2]),
  'matMul, transposing the first': binary((a, b) => tf.matMul(a, b, true, false), MATRIX, [3, 2]),
  'matMul, transposing the second': binary((a, b) => tf.matMul(a, b, false, true), MATRIX, [2, 4]),
  'matMul and two sums': binary((a, b) => tf.add(tf.add(tf.matMul(a, a, true), b), tf.square(b))),
  'matMul and a sum that widens it': binary((a, b) => tf.add(tf.matMul(a, a, false, true), b), [1, 4], MATRIX),
  'matMul of stacks': binary((a, b) => tf.matMul(a, b, true, true), [2, 3, 4], [2, 5, 3]),
  conv2d: convolving([2, 4, 5, 2], [3, 2, 2, 3], 1, 'same'),
  'conv2d with strides and uneven padding': convolving([2, 6, 5, 2], [3, 3, 2, 1], 2, 'same'),
  'conv2d with pixels left over': convolving([1, 7, 6, 2], [2, 3, 2, 2], [3, 2], 'valid'),
  conv2dTranspose: binary((x, w) => tf.conv2dTranspose(x, w, [2, 4, 6, 1], 2, 'same'), [2, 2, 3, 2], [3, 3, 1, 2]),
};
