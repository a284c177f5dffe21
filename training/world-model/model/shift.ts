// Moving and cropping maps by soft amounts. Each axis is a product with a banded matrix, so gradients reach the amounts.
import { tf, type Tensor } from '../../engine/index.js';
import { cut, flat, highest, matrix } from './grid.js';

/** A kernel weighs a step back, none and a step forward. */
export const TAPS = 3;

/** One thing for each axis of a map. */
export type Axes<Each = Tensor> = readonly [vertical: Each, horizontal: Each];

export const onAxes = <Each>(make: (axis: 0 | 1) => Each): Axes<Each> => [make(0), make(1)];

/** For each row of `amounts`, a matrix of `[outputs, inputs]` whose entry is the amount that `amountAt` names, if any. */
export function banded(
  amounts: Tensor,
  outputs: number,
  inputs: number,
  amountAt: (output: number, input: number) => number,
): Tensor {
  const isAt = (amount: number, entry: number): boolean =>
    amountAt(Math.floor(entry / inputs), entry % inputs) === amount;
  return tf.reshape(tf.matMul(amounts, matrix(amounts.shape[1]!, outputs * inputs, isAt)), [-1, outputs, inputs]);
}

/** Mixes the rows of each map by its own matrix, or by that matrix's transpose. */
export function mixRows(maps: Tensor, matrices: Tensor, transposed = false): Tensor {
  const [, rows, columns, depth] = maps.shape;
  const mixed = tf.matMul(matrices, tf.reshape(maps, [-1, rows!, columns! * depth!]), transposed);
  return tf.reshape(mixed, [-1, mixed.shape[1]!, columns!, depth!]);
}

const swapped = (maps: Tensor): Tensor => tf.transpose(maps, [0, 2, 1, 3]);

export const mixColumns = (maps: Tensor, matrices: Tensor, transposed = false): Tensor =>
  swapped(mixRows(swapped(maps), matrices, transposed));

/** What the view holds once it has moved by the kernels, with a margin of one cell. What it never held is 0. */
export function scrolled(maps: Tensor, kernels: Axes): Tensor {
  const [rows, columns] = onAxes((axis) => {
    const length = maps.shape[axis + 1]!;
    return banded(kernels[axis], length + 2, length, (output, input) => input - output + 2);
  });
  return mixRows(mixColumns(maps, columns), rows);
}

/** Where several shifts fit alike, as in a blank picture, this settles it for none. */
const STILLNESS = [0, 0, 0, 0, 1e-4, 0, 0, 0, 0];
/** The best fit is now and then the wrong one. This caps what that costs, so a kernel can still become certain. */
const DOUBT = 0.2;

/**
 * For each pair of maps, the negative log of what the kernels give to the shift that best lays one over the other.
 * Without it, later layers make up for a wrong kernel: the frames come out right, and the memory drifts.
 */
export function shiftLoss([vertical, horizontal]: Axes, before: Tensor, after: Tensor): Tensor {
  const inner = (maps: Tensor, tap: number): Tensor =>
    cut(cut(maps, 1, Math.floor(tap / TAPS), maps.shape[1]! - 2), 2, tap % TAPS, maps.shape[2]! - 2);
  const middle = inner(after, TAPS + 1);
  const misfits = STILLNESS.map((_, tap) => tf.mean(flat(tf.squaredDifference(inner(before, tap), middle)), 1));
  const best = highest(tf.sub(STILLNESS, tf.stack(misfits, 1)));
  const chances = flat(tf.mul(tf.expandDims(vertical, 2), tf.expandDims(horizontal, 1)));
  return tf.log(tf.div(1 + DOUBT, tf.add(tf.sum(tf.mul(chances, best), 1), DOUBT)));
}
