// Tensor functions that read other cars from observations. Each tensor has a row for each car that observes.
import { CAR, GRIP_LIMIT } from '../rules/car-model.js';
import { COURSE, OBSERVED, OTHER_CAR } from '../rules/observation.js';
import type { Tensor } from '../../../training/engine/index.js';
import { columnsOf } from '../../../training/tasks/columns.js';
import { gapsOf, neighboursOf, picker, squeezed, type Ops, type Reading, type Sides } from './course.js';

type CarCounts = Readonly<Record<'carsAhead' | 'carsBehind', number>>;

/** How many cars are read one by one, and how many count towards the room beside a car. */
const NEAREST: CarCounts = { carsAhead: 2, carsBehind: 1 };
const NEIGHBOURS: CarCounts = { carsAhead: 3, carsBehind: 2 };
/** In metres: within this a car is told apart finely, and beyond it coarsely. */
const NEAR = { across: 2, along: 6, beside: 1.5 };
/** The seconds from now at which the room beside a car is judged. */
const MOMENTS = [0, 0.7];

/** Gives one of `OTHER_CAR`, with a column for each of so many cars. */
function columnsOfCars(ops: Ops, observations: Tensor, counts: CarCounts): (label: string) => Tensor {
  const rows = Object.entries(counts).flatMap(([field, count]) =>
    Array.from({ length: count }, (_, row) => OBSERVED[field as keyof CarCounts] + row * OTHER_CAR.length),
  );
  return (label) => picker(ops, observations)(...rows.map((row) => row + OTHER_CAR.indexOf(label)));
}

/** The nearest cars. Each figure fades to zero with distance, so that a car which is far off is like none. */
export function carsOf(ops: Ops, observations: Tensor): Reading {
  const pick = picker(ops, observations);
  const column = columnsOfCars(ops, observations, NEAREST);
  const closeness = ops.div(ops.mul(column('present'), NEAR.along), ops.add(ops.abs(column('gap')), NEAR.along));
  const weight = ops.sqrt(closeness);
  const faded = (value: Tensor, scale: number): Tensor => ops.mul(squeezed(ops, value, scale), weight);
  const across = ops.sub(column('offset'), pick(OBSERVED.offset));
  return {
    lateral: [faded(across, NEAR.across), faded(column('x'), NEAR.across), faded(column('vx'), NEAR.across)],
    level: [
      closeness,
      faded(column('vz'), NEAR.across),
      faded(column('az'), NEAR.along),
      ops.mul(column('rival'), weight),
    ],
  };
}

/**
 * For each car ahead: how far it is to the left of a path, and how hard a car would have to brake to stay behind it.
 * The path has `offsets` at some course `points`.
 */
export function obstaclesOf(
  ops: Ops,
  observations: Tensor,
  offsets: Tensor,
  points: readonly number[],
  pace: Tensor,
): Reading {
  const [from, to] = neighboursOf(ops, offsets);
  const gaps = gapsOf(points);
  const cars = Array.from({ length: NEAREST.carsAhead }, (_, row) => {
    const [present, gap, offset, vz] = ['present', 'gap', 'offset', 'vz'].map((label) =>
      picker(ops, observations)(OBSERVED.carsAhead + row * OTHER_CAR.length + OTHER_CAR.indexOf(label)),
    );
    const point = ops.div(gap, ops.mul(pace, COURSE.seconds));
    const covered = ops.clipByValue(ops.div(ops.sub(point, points.slice(0, -1)), gaps), 0, 1);
    const there = ops.add(columnsOf(ops, offsets, 0), ops.sum(ops.mul(covered, ops.sub(to, from)), 1, true));
    const room = ops.maximum(ops.sub(gap, 2 * CAR.halfLength), 1);
    return {
      aside: ops.div(ops.mul(squeezed(ops, ops.sub(offset, there), NEAR.across), present), ops.sqrt(ops.add(point, 1))),
      braking: ops.tanh(ops.div(ops.square(ops.relu(ops.neg(vz))), ops.mul(room, GRIP_LIMIT))),
    };
  });
  return { lateral: cars.map(({ aside }) => aside), level: cars.map(({ braking }) => braking) };
}

/** For each side and moment: how nearly any car touches this one there, from 0 to 1. It does not matter which car. */
export function crowdingOf(ops: Ops, observations: Tensor): Sides {
  const [present, x, z, vx, vz] = ['present', 'x', 'z', 'vx', 'vz'].map(columnsOfCars(ops, observations, NEIGHBOURS));
  const nearness = (distance: Tensor, touching: number, scale: number): Tensor =>
    ops.exp(ops.div(ops.relu(ops.sub(ops.abs(distance), touching)), -scale));
  const toLeft = ops.clipByValue(ops.add(ops.div(x, 4 * CAR.halfWidth), 0.5), 0, 1);
  const threats = MOMENTS.map((seconds) => {
    const abreast = nearness(ops.add(z, ops.mul(vz, seconds)), 2 * CAR.halfLength, CAR.halfLength);
    return ops.mul(
      ops.mul(present, abreast),
      nearness(ops.add(x, ops.mul(vx, seconds)), 2 * CAR.halfWidth, NEAR.beside),
    );
  });
  const on = (share: Tensor): Tensor =>
    ops.concat(
      threats.map((threat) => ops.max(ops.mul(threat, share), 1, true)),
      1,
    );
  return [on(toLeft), on(ops.sub(1, toLeft))];
}
