import { sizeOf, tf, type TensorShape } from '../../tf.js';
import { cast, float, floats, integers, op, reshape } from '../graph.js';
import { axisOf, traced, valueAs, type Dtype, type Kernel, type Traced } from './kernel.js';

const reshaped = (x: Traced, shape: TensorShape): Traced => traced(reshape(x.dataId, x.shape, shape), shape, x.dtype);

const expanded = (x: Traced, axis: number): Traced =>
  reshaped(x, x.shape.toSpliced(axisOf(axis, x.shape.length + 1), 0, 1));

export function transpose(x: Traced, perm: readonly number[]): Traced {
  const shape = perm.map((axis) => x.shape[axis]);
  return traced(op('Transpose', [x.dataId], { perm }), shape, x.dtype);
}

function concat(parts: readonly Traced[], anyAxis: number): Traced {
  const [{ shape, dtype }] = parts;
  const axis = axisOf(anyAxis, shape.length);
  const length = parts.reduce((total, part) => total + part.shape[axis], 0);
  const operands = parts.map(({ dataId }) => dataId);
  return traced(op('Concat', operands, { axis }), shape.with(axis, length), dtype);
}

/** It names only the axes that it cuts, which leaves a batch free. */
export function slice(x: Traced, begin: TensorShape, size: TensorShape): Traced {
  const axes = [...size.keys()].filter((axis) => size[axis] !== x.shape[axis]);
  if (axes.length === 0) return reshaped(x, size);
  const starts = integers(axes.map((axis) => begin[axis]));
  const ends = integers(axes.map((axis) => begin[axis] + size[axis]));
  return traced(op('Slice', [x.dataId, starts, ends, integers(axes)]), size, x.dtype);
}

/** As slices, since ONNX Runtime's WebGPU provider fails on a wide Split. */
const split: Kernel<tf.SplitVAttrs> = ({ x }, { numOrSizeSplits, axis: anyAxis }) => {
  const axis = axisOf(anyAxis, x.shape.length);
  const origin = x.shape.map(() => 0);
  let end = 0;
  return tf.backend_util.prepareSplitSize(x, numOrSizeSplits, axis).map((length) => {
    end += length;
    return slice(x, origin.with(axis, end - length), x.shape.with(axis, length));
  });
};

const unpack: Kernel<tf.UnpackAttrs> = ({ value }, { axis: anyAxis }) => {
  const axis = axisOf(anyAxis, value.shape.length);
  return Array.from({ length: value.shape[axis] }, (_, index) =>
    traced(op('Gather', [value.dataId, integers([index], [])], { axis }), value.shape.toSpliced(axis, 1), value.dtype),
  );
};

const pad: Kernel<tf.PadV2Attrs> = ({ x }, { paddings, constantValue }) => {
  const pads = integers([...paddings.map(([before]) => before), ...paddings.map(([, after]) => after)]);
  const shape = paddings.map(([before, after], axis) => before + x.shape[axis] + after);
  return traced(op('Pad', [valueAs(x, 'float32'), pads, float(constantValue)]), shape);
};

const oneHot: Kernel<tf.OneHotAttrs> = ({ indices }, { depth, onValue, offValue, dtype }) => {
  const column = cast(expanded(indices, -1).dataId, 'float32');
  const isHot = op('Equal', [column, floats([...Array(depth).keys()])]);
  const hot = traced(op('Where', [isHot, float(onValue), float(offValue)]), [...indices.shape, depth]);
  return traced(valueAs(hot, dtype as Dtype), hot.shape, dtype);
};

export const SHAPES: Record<string, Kernel> = {
  Reshape: ({ x }, { shape }: tf.ReshapeAttrs) => {
    const inferred = tf.util.inferFromImplicitShape(shape, sizeOf(x.shape));
    return reshaped(x, inferred);
  },
  ExpandDims: ({ input }, { dim }: tf.ExpandDimsAttrs) => expanded(input, dim),
  Transpose: ({ x }, { perm }: tf.TransposeAttrs) => transpose(x, perm),
  Tile: ({ x }, { reps }: tf.TileAttrs) => {
    const shape = x.shape.map((length, axis) => length * reps[axis]);
    return traced(op('Tile', [x.dataId, integers(reps)]), shape, x.dtype);
  },
  Concat: (parts, { axis }: tf.ConcatAttrs) => concat(Object.values(parts), axis),
  Pack: (parts, { axis }: tf.PackAttrs) => {
    const layers = Object.values(parts).map((part) => expanded(part, axis));
    return concat(layers, axis);
  },
  Slice: ({ x }, { begin, size }: tf.SliceAttrs) => {
    const [starts, lengths] = tf.slice_util.parseSliceParams(x, begin, size);
    tf.slice_util.assertParamsValid(x, starts, lengths);
    return slice(x, starts, lengths);
  },
  SplitV: split,
  Unpack: unpack,
  PadV2: pad,
  OneHot: oneHot,
};
