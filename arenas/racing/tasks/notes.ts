import { CAR, GRIP_LIMIT } from '../rules/car-model.js';
import { COURSE, OBSERVED, OTHER_CAR } from '../rules/observation.js';
import type { Tensor } from '../../../training/engine/index.js';
import { columnsOf } from '../../../training/tasks/columns.js';
import { KEPT, neighboursOf, picker, shapeOf, squeezed, type CarMotion, type Ops, type Reading } from './course.js';
import { straightestPath, type StraightestPath } from './straightest-path.js';

/** The kept points, by their place among those, at which the path's offset is looked at. */
const WAYPOINTS = [3, 6, 10, 14];
/** Shares of the grip to brake with: none, what is left in a tightening bend, and nearly all. */
const BRAKING = [0, 0.4, 0.85];
const CARS_AHEAD = 2;
/** In metres: within this a car is told apart finely from the path, and beyond it coarsely. */
const NEAR = 2;

/** The bends of the straightest path on, how the car's speed suits them, and the cars that are in its way. */
export function notesOf(ops: Ops, observations: Tensor, { speed, pace, drift }: CarMotion): Reading {
  const pick = picker(ops, observations);
  const path = straightestPath(ops, observations, pace, ops.add(pick(OBSERVED.heading), drift));
  // From a metre behind the car, so that the first bend is the one to steer now.
  const behind = [ops.neg(drift), ops.neg(ops.onesLike(drift))];
  const { turns, lengths } = shapeOf(
    ops,
    path.points.map((axis, at) => ops.concat([behind[at], axis], 1)),
  );
  const [before, after] = neighboursOf(ops, lengths);
  const demand = ops.div(ops.mul(turns, ops.mul(ops.square(speed), 2 / GRIP_LIMIT)), ops.add(before, after));
  const cars = obstaclesOf(ops, observations, path, pace);
  return {
    lateral: [
      squeezed(ops, demand, 0.5),
      ops.sub(picker(ops, path.offsets)(...WAYPOINTS), pick(OBSERVED.offset)),
      pick(OBSERVED.wheel),
      ...cars.lateral,
    ],
    level: [...hasteOf(ops, demand, before, speed), pick(OBSERVED.acceleration + 2), ...cars.level],
  };
}

/** For each way of braking: the square of the speed, as a share of the most that would still make every bend. */
function hasteOf(ops: Ops, demand: Tensor, lengths: Tensor, speed: Tensor): Tensor[] {
  const count = lengths.shape[1]!;
  const runningSum = Array.from({ length: count }, (_, row) => Array<number>(count).fill(0).fill(1, row));
  const shed = ops.div(ops.matMul(lengths, runningSum), ops.mul(ops.square(speed), 0.5 / GRIP_LIMIT));
  const size = ops.abs(demand);
  return BRAKING.map((share) => {
    const haste = ops.max(ops.div(size, ops.add(ops.mul(ops.mul(size, shed), share), 1)), 1, true);
    return ops.tanh(ops.sub(haste, 1));
  });
}

/** For each car ahead: how far it is to the left of the path, and how hard a car would have to brake to stay behind it. */
function obstaclesOf(ops: Ops, observations: Tensor, { offsets }: StraightestPath, pace: Tensor): Reading {
  const [from, to] = neighboursOf(ops, offsets);
  const gaps = KEPT.slice(1).map((point, at) => point - KEPT[at]);
  const cars = Array.from({ length: CARS_AHEAD }, (_, row) => {
    const [present, gap, offset, vz] = ['present', 'gap', 'offset', 'vz'].map((label) =>
      picker(ops, observations)(OBSERVED.carsAhead + row * OTHER_CAR.length + OTHER_CAR.indexOf(label)),
    );
    const point = ops.div(gap, ops.mul(pace, COURSE.seconds));
    const covered = ops.clipByValue(ops.div(ops.sub(point, KEPT.slice(0, -1)), gaps), 0, 1);
    const there = ops.add(columnsOf(ops, offsets, 0), ops.sum(ops.mul(covered, ops.sub(to, from)), 1, true));
    const room = ops.maximum(ops.sub(gap, 2 * CAR.halfLength), 1);
    return {
      aside: ops.div(ops.mul(squeezed(ops, ops.sub(offset, there), NEAR), present), ops.sqrt(ops.add(point, 1))),
      braking: ops.tanh(ops.div(ops.square(ops.relu(ops.neg(vz))), ops.mul(room, GRIP_LIMIT))),
    };
  });
  return { lateral: cars.map(({ aside }) => aside), level: cars.map(({ braking }) => braking) };
}
