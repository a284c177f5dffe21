import { GRIP_LIMIT } from '../rules/car-model.js';
import { OBSERVED } from '../rules/observation.js';
import type { Tensor } from '../../../training/engine/index.js';
import {
  KEPT,
  neighboursOf,
  picker,
  runningSumOf,
  shapeOf,
  squeezed,
  type CarMotion,
  type Ops,
  type Reading,
} from './course.js';
import { obstaclesOf } from './other-cars.js';
import { straightestPath } from './straightest-path.js';

/** The kept points, by their place among those, at which the path's offset is looked at. */
const WAYPOINTS = [3, 6, 10, 14];
/** Shares of the grip to brake with: none, what is left in a tightening bend, and nearly all. */
const BRAKING = [0, 0.4, 0.85];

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
  const cars = obstaclesOf(ops, observations, path.offsets, KEPT, pace);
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
  const shed = ops.div(runningSumOf(ops, lengths), ops.mul(ops.square(speed), 0.5 / GRIP_LIMIT));
  const size = ops.abs(demand);
  return BRAKING.map((share) => {
    const haste = ops.max(ops.div(size, ops.add(ops.mul(ops.mul(size, shed), share), 1)), 1, true);
    return ops.tanh(ops.sub(haste, 1));
  });
}
