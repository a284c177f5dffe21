// Tensor functions that read the course from observations. Each tensor has a row for each car.
import { OBSERVED } from '../rules/observation.js';
import type { Tensor, Tensors, tf } from '../../../training/engine/index.js';
import { columnsOf, sumsOf, type Sum } from '../../../training/tasks/columns.js';

export type Ops = typeof tf;

/** Features that change sign in a mirror, and those that do not. */
export interface Reading {
  readonly lateral: Tensor[];
  readonly level: Tensor[];
}

/** Two readings that change places in a mirror. */
export type Sides = readonly [left: Tensor, right: Tensor];

/** `pace` is the speed that spaces the course points, and `drift` is the share of it that is sideways. */
export type CarMotion = Tensors<'speed' | 'pace' | 'drift'>;

/** The course points that are kept: close together near the car, and further apart beyond. */
export const KEPT = [0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 21, 24, 27, 30, 33, 36, 40, 44, 48, 53, 59];

/** How many course points it is from each of some to the next. */
export const gapsOf = (points: readonly number[]): number[] => points.slice(1).map((point, at) => point - points[at]);

/** Picks columns by a product, from no more of each row than they span. */
export const picker =
  (ops: Ops, rows: Tensor) =>
  (...columns: number[]): Tensor => {
    const first = Math.min(...columns);
    const width = Math.max(...columns) - first + 1;
    const span = columnsOf(ops, rows, first, width);
    const sums = columns.map((column): Sum => [[column - first, 1]]);
    return width === 1 ? span : sumsOf(ops, span, sums);
  };

/** Their x, and their z. */
export const pointsOf = (ops: Ops, observations: Tensor, line: number, points: readonly number[]): Tensor[] =>
  [0, 2].map((axis) => picker(ops, observations)(...points.map((point) => line + 3 * point + axis)));

/** It is never quite zero, so it can be divided by. */
export const lengthOf = (ops: Ops, x: Tensor, z: Tensor): Tensor =>
  ops.sqrt(ops.add(ops.add(ops.square(x), ops.square(z)), 1e-6));

/** Like the value within `scale` of zero, and like its square root beyond. */
export const squeezed = (ops: Ops, value: Tensor, scale: number): Tensor =>
  ops.div(value, ops.sqrt(ops.add(ops.abs(value), scale)));

/** All columns but the last, and all but the first. */
export const neighboursOf = (ops: Ops, rows: Tensor): Tensor[] =>
  [0, 1].map((from) => columnsOf(ops, rows, from, rows.shape[1]! - 1));

/** Each column plus all those before it. */
export function runningSumOf(ops: Ops, rows: Tensor): Tensor {
  const count = rows.shape[1]!;
  return ops.matMul(
    rows,
    Array.from({ length: count }, (_, row) => Array<number>(count).fill(0).fill(1, row)),
  );
}

/** The angle by which a path turns to the left at each point but the ends, and the lengths between its points. */
export function shapeOf(ops: Ops, path: readonly Tensor[]): { turns: Tensor; lengths: Tensor } {
  const [dx, dz] = path.map((axis) => {
    const [from, to] = neighboursOf(ops, axis);
    return ops.sub(to, from);
  });
  const lengths = lengthOf(ops, dx, dz);
  const [[inX, outX], [inZ, outZ]] = [dx, dz].map((axis) => neighboursOf(ops, ops.div(axis, lengths)));
  const sine = ops.sub(ops.mul(inZ, outX), ops.mul(inX, outZ));
  const cosine = ops.add(ops.mul(inX, outX), ops.mul(inZ, outZ));
  // Twice the sine of half the angle, which unlike the sine keeps growing past a right angle.
  return { turns: ops.div(sine, ops.sqrt(ops.maximum(ops.mul(ops.add(cosine, 1), 0.5), 1e-3))), lengths };
}

/** Those of the centre line, at the kept points. */
export const turnsOf = (ops: Ops, observations: Tensor): Tensor =>
  shapeOf(ops, pointsOf(ops, observations, OBSERVED.centreLine, KEPT)).turns;

/** Actions with the steering reversed where `side` is -1. */
export function mirrored(ops: Ops, actions: Tensor, side: Tensor): Tensor {
  const [pedal, steer] = ops.split(actions, 2, 1);
  return ops.concat([pedal, ops.mul(steer, side)], 1);
}

/** The course at some of its points. Each list has the x and the z. */
export interface Corridor {
  readonly centre: Tensor[];
  /** From the centre line to the left edge, and how far that is. */
  readonly toLeft: Tensor[];
  readonly leftWidth: Tensor;
  /** The nearest offsets that keep a margin inside the edges, for each point but the first. */
  within(offsets: Tensor): Tensor;
}

export function corridorOf(ops: Ops, observations: Tensor, points: readonly number[], margin: number): Corridor {
  const [left, centre, right] = [OBSERVED.leftLine, OBSERVED.centreLine, OBSERVED.rightLine].map((line) =>
    pointsOf(ops, observations, line, points),
  );
  const [toLeft, toRight] = [left, right].map((edge) => edge.map((axis, at) => ops.sub(axis, centre[at])));
  const [leftWidth, rightWidth] = [toLeft, toRight].map(([x, z]) => lengthOf(ops, x, z));
  const [least, most] = [ops.sub(margin, rightWidth), ops.sub(leftWidth, margin)].map((bound) =>
    ops.slice(bound, [0, 1]),
  );
  return { centre, toLeft, leftWidth, within: (offsets) => ops.minimum(ops.maximum(offsets, least), most) };
}
