import { tf } from '../../tf.js';
import { cast, integers, op } from '../graph.js';
import { axisOf, like, traced, valueAs, type Kernel, type Traced } from './kernel.js';

function reduce(type: string, x: Traced, axis: number | number[], keepDims: boolean): Traced {
  const axes = tf.util.parseAxisParam(axis, x.shape);
  if (axes.length === 0) return like(x, x.dataId);
  const shape = x.shape.flatMap((length, index) => (!axes.includes(index) ? [length] : keepDims ? [1] : []));
  return traced(op(type, [x.dataId, integers(axes)], { keepdims: Number(keepDims) }), shape, x.dtype);
}

export const REDUCTIONS: Record<string, Kernel> = {
  Sum: ({ x }, { axis, keepDims }: tf.SumAttrs) => reduce('ReduceSum', x, axis, keepDims),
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
