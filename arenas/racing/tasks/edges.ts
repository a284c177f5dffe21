import { GRIP_LIMIT } from '../rules/car-model.js';
import { OBSERVED } from '../rules/observation.js';
import type { Tensor } from '../../../training/engine/index.js';
import { columnsOf } from '../../../training/tasks/columns.js';
import { picker, pointsOf, type CarMotion, type Ops, type Sides } from './course.js';

/** The course points at which each edge is measured, and the places among them of the ones that are shown one by one. */
const EDGE_POINTS = [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 16, 18, 20, 22, 24, 27, 30];
const SHOWN_EDGES = [2, 5, 8, 12, 15, 18];
/** Runs of those points, each as its first place and its length, in which only the most pressing one is shown. */
const WINDOWS = [
  [0, 5],
  [5, 6],
  [11, 9],
] as const;
/** Readings level off beyond about this share of the grip, and these metres of room. */
const FAR = { grip: 1 / 0.6, room: 2 };

/**
 * For each edge: the share of the grip that an arc to each of its points would take, the least of those in each window,
 * and the metres of room now and on the arc that the car is driving. All are positive while the edge is on its own side.
 */
export function edgesOf(ops: Ops, observations: Tensor, { pace, drift }: CarMotion): Sides {
  const pick = picker(ops, observations);
  const turning = ops.div(pick(OBSERVED.acceleration), ops.mul(ops.square(pace), 2));
  const leastIn = (values: Tensor, windows: readonly (readonly [number, number])[]): Tensor[] =>
    windows.map((window) => ops.min(columnsOf(ops, values, ...window), 1, true));
  const edgeOf = (line: number, sign: number): Tensor => {
    const [x, z] = pointsOf(ops, observations, line, EDGE_POINTS);
    const aside = ops.mul(ops.sub(x, ops.mul(z, drift)), sign);
    const square = ops.add(ops.add(ops.square(x), ops.square(z)), 1);
    const arcs = ops.div(ops.mul(aside, ops.mul(ops.square(pace), 2 / GRIP_LIMIT)), square);
    const room = ops.sub(aside, ops.mul(square, ops.mul(turning, sign)));
    const grips = ops.concat([picker(ops, arcs)(...SHOWN_EDGES), ...leastIn(arcs, WINDOWS)], 1);
    const metres = ops.concat([ops.mul(pick(line), sign), ...leastIn(room, WINDOWS.slice(0, 2))], 1);
    return ops.concat([ops.tanh(ops.mul(grips, 1 / FAR.grip)), ops.div(metres, ops.add(ops.abs(metres), FAR.room))], 1);
  };
  return [edgeOf(OBSERVED.leftLine, 1), edgeOf(OBSERVED.rightLine, -1)];
}
