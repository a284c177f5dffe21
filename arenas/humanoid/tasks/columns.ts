// Picking, placing and mirroring the columns of a humanoid's observations and actions, within a graph.
import { JOINTS } from '../../../core/bodies/humanoid/skeleton.js';
import type { Layout, Placed } from '../../../core/layout.js';
import { JOINT_MIRROR } from '../../../mocap/edit.js';
import type { Tensor, tf } from '../../../training/engine/index.js';
import { offsetsIn, sumsOf, type Sum } from '../../../training/tasks/columns.js';

/** A column of the input, and what it is multiplied by. */
export interface Column {
  readonly from: number;
  readonly sign: number;
}

export const plain = (from: number): Column => ({ from, sign: 1 });

export function picked(ops: typeof tf, rows: Tensor, columns: readonly Column[]): Tensor {
  const sums = columns.map(({ from, sign }): Sum => [[from, sign]]);
  return sumsOf(ops, rows, sums);
}

/** For each number of a layout, where it comes from when left and right are swapped. */
export const mirrorOf = ({ fields }: Layout): Column[] =>
  fields.flatMap((field) =>
    offsetsIn(field).map((_, index) => {
      const { from, sign } = twinOf(field, index);
      return { from: field.offset + from, sign };
    }),
  );

const SIDED = /^[lr](?=foot|toes|tibia|hand)/;
/** The left hand, right hand, left foot, right foot and head. */
const EXTREMITY_TWINS = [1, 0, 3, 2, 4];

function twinOf({ name, labels }: Placed, index: number): Column {
  if (!labels) return plain(index);
  if (labels.length === JOINTS.length) return JOINT_MIRROR[index];
  const label = labels[index % labels.length];
  const row = Math.floor(index / labels.length);
  const twin = labels.indexOf(label.replace(SIDED, (side) => (side === 'l' ? 'r' : 'l')));
  // A mirror reverses a vector's x, and a rotation's y and z.
  const reversed = name === 'spin' || label.startsWith('rotation') ? /[yz]$/i : /^x$|X$/;
  return {
    from: (name === 'extremities' ? EXTREMITY_TWINS[row] : row) * labels.length + twin,
    sign: reversed.test(label) ? -1 : 1,
  };
}
