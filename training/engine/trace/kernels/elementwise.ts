import { tf } from '../../tf.js';
import { float, op, type Value } from '../graph.js';
import { like, traced, valueAs, type Dtype, type Kernel, type Traced } from './kernel.js';

const { assertAndGetBroadcastShape: broadcast } = tf.backend_util;

const unary =
  <Attributes>(compute: (x: Value, attributes: Attributes) => Value): Kernel<Attributes> =>
  ({ x }, attributes) =>
    traced(compute(valueAs(x, 'float32'), attributes), x.shape);

const same = (type: string): Kernel => unary((x) => op(type, [x]));

const binary =
  (type: string, dtype?: Dtype): Kernel =>
  ({ a, b }) =>
    traced(op(type, [a.dataId, b.dataId]), broadcast(a.shape, b.shape), dtype ?? a.dtype);

/** Gemm adds a third operand as it multiplies, which saves a node and a pass over the product. */
const add: Kernel = ({ a, b }) => {
  const shape = broadcast(a.shape, b.shape);
  const { dataId: left } = a;
  const isProduct = left.kind === 'operation' && left.type === 'Gemm' && left.operands.length === 2;
  const fuses = isProduct && tf.util.arraysEqual(shape, a.shape);
  const sum = fuses ? op('Gemm', [...left.operands, b.dataId], left.attributes) : op('Add', [left, b.dataId]);
  return traced(sum, shape, a.dtype);
};

const LARGEST_FLOAT = (2 - 2 ** -23) * 2 ** 127;

/** `slope * x + offset`, clamped between 0 and 1, in one pass. */
const ramp = (x: Value, slope: number, offset: number): Value =>
  op('HardSigmoid', [x], { alpha: { float: slope }, beta: { float: offset } });

/** A uniform tensor takes its shape from `x` when it runs, so that it suits a batch of any length. */
const filledLike = (x: Traced, value: number): Traced =>
  like(x, op('Expand', [valueAs(traced(float(value), []), x.dtype), op('Shape', [x.dataId])]));

export const ELEMENTWISE: Record<string, Kernel> = {
  Identity: ({ x }) => like(x, x.dataId),
  Cast: ({ x }, { dtype }: tf.CastAttrs) => traced(valueAs(x, dtype as Dtype), x.shape, dtype),
  ZerosLike: ({ x }) => filledLike(x, 0),
  OnesLike: ({ x }) => filledLike(x, 1),

  Abs: same('Abs'),
  Neg: same('Neg'),
  Exp: same('Exp'),
  Log: same('Log'),
  Sqrt: same('Sqrt'),
  Sin: same('Sin'),
  Cos: same('Cos'),
  Square: unary((x) => op('Mul', [x, x])),
  ClipByValue: unary((x, { clipValueMin, clipValueMax }: tf.ClipByValueAttrs) =>
    op('Clip', [x, float(clipValueMin), float(clipValueMax)]),
  ),

  Tanh: same('Tanh'),
  Sigmoid: same('Sigmoid'),
  Softplus: same('Softplus'),
  Relu: same('Relu'),
  LeakyRelu: unary((x, { alpha }: tf.LeakyReluAttrs) => op('LeakyRelu', [x], { alpha: { float: alpha } })),
  // ONNX Runtime's own Elu takes one number at a time, and three times as long as these.
  Elu: unary((x) => op('Max', [x, op('Sub', [op('Exp', [op('Min', [x, float(0)])]), float(1)])])),
  // The slope is 1 where the output is positive, and the output plus 1 elsewhere.
  EluGrad: ({ dy, y }) => like(dy, op('Mul', [dy.dataId, ramp(y.dataId, 1, 1)])),
  // The steepest ramp takes every normal positive number to 1, and spares a comparison its cast.
  Step: unary((x, { alpha }: tf.StepAttrs) =>
    alpha === 0 ? ramp(x, LARGEST_FLOAT, 0) : op('Where', [op('Greater', [x, float(0)]), float(1), float(alpha)]),
  ),

  Add: add,
  Sub: binary('Sub'),
  Multiply: binary('Mul'),
  RealDiv: binary('Div'),
  Maximum: binary('Max'),
  Minimum: binary('Min'),
  SquaredDifference: ({ a, b }) => {
    const difference = op('Sub', [a.dataId, b.dataId]);
    return traced(op('Mul', [difference, difference]), broadcast(a.shape, b.shape), a.dtype);
  },

  Equal: binary('Equal', 'bool'),
  Greater: binary('Greater', 'bool'),
  GreaterEqual: binary('GreaterOrEqual', 'bool'),
  Less: binary('Less', 'bool'),
  LessEqual: binary('LessOrEqual', 'bool'),
  LogicalAnd: binary('And'),
  LogicalNot: ({ x }) => like(x, op('Not', [x.dataId])),
  Select: ({ condition, t, e }) => like(t, op('Where', [condition.dataId, t.dataId, e.dataId])),
};
