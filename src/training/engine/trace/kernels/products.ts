import { tf } from '../../tf.js';
import { op } from '../graph.js';
import { traced, type Kernel, type Traced } from './kernel.js';

function withLastAxesSwapped({ dataId, shape }: Traced): Traced {
  const perm = [...shape.keys()].toSpliced(-2, 2, shape.length - 1, shape.length - 2);
  return traced(
    op('Transpose', [dataId], { perm }),
    perm.map((axis) => shape[axis]),
  );
}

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

export const PRODUCTS: Record<string, Kernel> = { BatchMatMul: matMul };
