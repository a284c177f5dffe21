// The columns of observations and actions, within a graph. Each tensor has a row for each player.
import type { Field, Layout, Placed } from '../../core/layout.js';
import type { Tensor, tf } from '../engine/index.js';

/** A weighted sum of a row's numbers. */
export type Sum = readonly (readonly [column: number, weight: number])[];

export const fieldsByName = <Kind extends Field>({ fields }: Layout<Kind>): Record<string, Placed<Kind>> =>
  Object.fromEntries(fields.map((field) => [field.name, field]));

export const offsetsIn = ({ offset, size }: Placed): number[] =>
  Array.from({ length: size }, (_, index) => offset + index);

export const columnsOf = (ops: typeof tf, rows: Tensor, first: number, count = 1): Tensor =>
  ops.slice(rows, [0, first], [-1, count]);

/** A column for each sum, by one product. */
export function sumsOf(ops: typeof tf, rows: Tensor, sums: readonly Sum[]): Tensor {
  const width = rows.shape[1]!;
  const matrix = new Float32Array(width * sums.length);
  sums.forEach((sum, index) => sum.forEach(([column, weight]) => (matrix[column * sums.length + index] += weight)));
  return ops.matMul(rows, ops.tensor(matrix, [width, sums.length]));
}

/** Within each row, bubble-sorts tensors of one shape by a column that is worked out from each, lowest first. */
export function sortedBy(ops: typeof tf, given: readonly Tensor[], keyOf: (item: Tensor) => Tensor): Tensor[] {
  const sorted = [...given];
  for (let end = sorted.length - 1; end > 0; end--) {
    for (let index = 0; index < end; index++) {
      const [first, second] = sorted.slice(index);
      const swap = ops.mul(ops.step(ops.sub(keyOf(first), keyOf(second))), ops.sub(second, first));
      sorted.splice(index, 2, ops.add(first, swap), ops.sub(second, swap));
    }
  }
  return sorted;
}
