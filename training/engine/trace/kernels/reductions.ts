import { sizeOf, tf } from '../../tf.js';
import { cast, floats, integers, op, reshape, spansBatch } from '../graph.js';
import { axisOf, like, traced, valueAs, type Kernel, type Traced } from './kernel.js';

function reduce(type: string, x: Traced, axis: number | number[], keepDims: boolean): Traced {
  const axes = tf.util.parseAxisParam(axis, x.shape);
  if (axes.length === 0) return like(x, x.dataId);
  const shape = x.shape.flatMap((length, index) => (!axes.includes(index) ? [length] : keepDims ? [1] : []));
  return traced(op(type, [x.dataId, integers(axes)], { keepdims: Number(keepDims) }), shape, x.dtype);
}

/** The row of ones that sums so many rows is still small beside a network's weights. */
const MAX_SUMMED_ROWS = 2 ** 14;

const sum: Kernel<tf.SumAttrs> = ({ x }, { axis, keepDims }) => {
  const plain = reduce('ReduceSum', x, axis, keepDims);
  const axes = tf.util.parseAxisParam(axis, x.shape);
  const { dataId: value } = x;
  if (axes.length === 0 || x.dtype !== 'float32') return plain;
  const isSquare = value.kind === 'operation' && value.type === 'Mul' && value.operands[0] === value.operands[1];
  if (isSquare && axes.length === x.shape.length)
    return reduce('ReduceSumSquare', like(x, value.operands[0]), axis, keepDims);

  // For a bias's gradient. ReduceSum is slow down the columns of a small matrix, and a product with ones is not.
  const [rows, columns] = [sizeOf(x.shape.slice(0, axes.length)), sizeOf(x.shape.slice(axes.length))];
  const isDownColumns = columns > 1 && axes.every((one) => one < axes.length);
  if (!isDownColumns || rows > MAX_SUMMED_ROWS || x.shape.some(spansBatch)) return plain;
  const sums = op('Gemm', [floats(Array(rows).fill(1), [1, rows]), reshape(value, x.shape, [rows, columns])]);
  return like(plain, reshape(sums, [1, columns], plain.shape));
};

export const REDUCTIONS: Record<string, Kernel> = {
  Sum: sum,
  Mean: ({ x }, { axis, keepDims }: tf.MeanAttrs) =>
    reduce('ReduceMean', traced(valueAs(x, 'float32'), x.shape), axis, keepDims),
  Max: ({ x }, { reductionIndices, keepDims }: tf.MaxAttrs) => reduce('ReduceMax', x, reductionIndices, keepDims),
  Min: ({ x }, { axis, keepDims }: tf.MinAttrs) => reduce('ReduceMin', x, axis, keepDims),
  ArgMax: ({ x }, { axis }: tf.ArgMaxAttrs) => {
    const indices = cast(op('ArgMax', [x.dataId], { axis, keepdims: 0 }), 'int32');
    return traced(indices, x.shape.toSpliced(axisOf(axis, x.shape.length), 1), 'int32');
  },
  Softmax: ({ logits }, { dim }: tf.SoftmaxAttrs) => like(logits, op('Softmax', [logits.dataId], { axis: dim })),
};
