import { tf } from '../../tf.js';
import { op, type Operation, type Value } from '../graph.js';
import { traced, type Kernel, type Traced } from './kernel.js';
import { slice, transpose } from './shapes.js';

const withLastAxesSwapped = (x: Traced): Traced =>
  transpose(x, [...x.shape.keys()].toSpliced(-2, 2, x.shape.length - 1, x.shape.length - 2));

const matMul: Kernel<tf.BatchMatMulAttrs> = ({ a, b }, { transposeA, transposeB }) => {
  const left = transposeA ? withLastAxesSwapped(a) : a;
  const right = transposeB ? withLastAxesSwapped(b) : b;
  if (left.shape.at(-1) !== right.shape.at(-2)) {
    throw new Error(`Cannot multiply a matrix of [${left.shape}] by one of [${right.shape}].`);
  }
  const stack = tf.backend_util.assertAndGetBroadcastShape(a.shape.slice(0, -2), b.shape.slice(0, -2));
  const shape = [...stack, left.shape.at(-2)!, right.shape.at(-1)!];
  // Gemm transposes as it goes, without a copy.
  const product =
    stack.length === 0
      ? op('Gemm', [a.dataId, b.dataId], { transA: Number(transposeA), transB: Number(transposeB) })
      : op('MatMul', [left.dataId, right.dataId]);
  return traced(product, shape);
};

// tfjs has images as [batch, height, width, channels] and filters as [height, width, in, out].
// ONNX has them as [batch, channels, height, width] and [out, in, height, width].
const CHANNELS_FIRST = [0, 3, 1, 2];
const CHANNELS_LAST = [0, 2, 3, 1];
const FILTER_FOR_ONNX = [3, 2, 0, 1];
const CHANNELS_AS_BATCH = [3, 0, 1, 2];
const FILTER_FROM_SWAPPED = [2, 3, 0, 1];

type Window = Pick<tf.Conv2DAttrs, 'strides' | 'pad' | 'dataFormat' | 'dimRoundingMode'> &
  Partial<Pick<tf.Conv2DAttrs, 'dilations'>>;
type Shape4 = [number, number, number, number];

/** `overhang` is how far the last window reaches past the image. It is negative where pixels are left over. */
function geometry(image: number[], filter: number[], window: Window) {
  const { strides, pad, dataFormat, dimRoundingMode, dilations = 1 } = window;
  if (dataFormat !== 'NHWC' || !tf.backend_util.tupleValuesAreOne(dilations)) {
    throw new Error('A traced convolution takes NHWC images, and has no dilation.');
  }
  const info = tf.backend_util.computeConv2DInfo(image as Shape4, filter as Shape4, strides, 1, pad, dimRoundingMode);
  const { strideHeight, strideWidth, padInfo, outShape } = info;
  const steps = [strideHeight, strideWidth];
  const before = [padInfo.top, padInfo.left];
  const overhang = [0, 1].map(
    (axis) => (outShape[axis + 1] - 1) * steps[axis] + filter[axis] - before[axis] - image[axis + 1],
  );
  return {
    outShape,
    strides: steps,
    pads: [...before, ...overhang.map((length) => Math.max(length, 0))],
    leftOver: overhang.map((length) => Math.max(-length, 0)),
  };
}

function convolve(type: string, image: Traced, filter: Traced, attributes: Operation['attributes']): Value {
  const operands = [transpose(image, CHANNELS_FIRST).dataId, transpose(filter, FILTER_FOR_ONNX).dataId];
  return op('Transpose', [op(type, operands, attributes)], { perm: CHANNELS_LAST });
}

const conv2d: Kernel<tf.Conv2DAttrs> = ({ x, filter }, window) => {
  const { outShape, strides, pads } = geometry(x.shape, filter.shape, window);
  return traced(convolve('Conv', x, filter, { strides, pads }), outShape);
};

const conv2dInputGradient: Kernel<tf.Conv2DBackpropInputAttrs> = ({ dy, filter }, { inputShape, ...window }) => {
  const { strides, pads, leftOver } = geometry(inputShape, filter.shape, window);
  return traced(convolve('ConvTranspose', dy, filter, { strides, pads, output_padding: leftOver }), inputShape);
};

/** A convolution of the image by the output's gradient, which sums over the batch as it would over channels. */
const conv2dFilterGradient: Kernel<tf.Conv2DBackpropFilterAttrs> = ({ x, dy }, { filterShape, ...window }) => {
  const { strides, pads, leftOver } = geometry(x.shape, filterShape, window);
  const operands = [x, dy].map((operand) => transpose(operand, CHANNELS_AS_BATCH).dataId);
  const sums = op('Transpose', [op('Conv', operands, { dilations: strides, pads })], { perm: FILTER_FROM_SWAPPED });
  const oversize = filterShape.map((length, axis) => length + (leftOver[axis] ?? 0));
  return slice(traced(sums, oversize), [0, 0, 0, 0], filterShape);
};

export const PRODUCTS: Record<string, Kernel> = {
  BatchMatMul: matMul,
  Conv2D: conv2d,
  Conv2DBackpropInput: conv2dInputGradient,
  Conv2DBackpropFilter: conv2dFilterGradient,
};
