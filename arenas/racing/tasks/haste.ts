import { CAR, GRAVITY, GRIP_LIMIT } from '../rules/car-model.js';
import { OBSERVED } from '../rules/observation.js';
import type { Tensor } from '../../../training/engine/index.js';
import { sumsOf, type Sum } from '../../../training/tasks/columns.js';
import { picker, runningSumOf, type Ops } from './course.js';
import { LINE_POINTS, type LineAhead } from './line-ahead.js';

/** The share of the grip limit that the car can hold in a steady bend, and under full braking. */
const USABLE = 0.94;
/** The share of that for braking in a straight line. Braking with what each bend leaves is solved in so many rounds. */
const STRAIGHT_BRAKING = 0.85;
const BRAKING_ROUNDS = 3;
/** A bend is read by itself, and as the mean with two more on each side. */
const SPREADS = [0, 2];
/** Each reading is given again at this gain, since only the last few per cent decide when to brake. */
const FINE = 4;

/** The share of the usable grip that each bend of the line would take at this speed, positive to the left. */
export const demandOf = (ops: Ops, { curvatures }: LineAhead, speed: Tensor): Tensor =>
  ops.mul(curvatures, ops.div(ops.square(speed), USABLE * GRIP_LIMIT));

/**
 * The square of the speed, against the most that would still make every bend of the line: with no braking, with braking
 * in a straight line, and with braking into the bends. Each reading passes zero where the car has to slow down.
 */
export function hasteOf(ops: Ops, observations: Tensor, { lengths }: LineAhead, demand: Tensor, speed: Tensor): Tensor {
  // Speeds are squared, and counted as shares of the car's own.
  const points = LINE_POINTS.slice(0, -1);
  const perEnergy = ops.div(2, ops.square(speed));
  const heights = picker(ops, observations)(...points.map((point) => OBSERVED.centreLine + 3 * point + 1));
  const climb = ops.mul(heights, ops.mul(perEnergy, GRAVITY));
  const braked = ops.mul(lengths, ops.mul(perEnergy, USABLE * GRIP_LIMIT));
  const dragged = ops.mul(lengths, (2 * CAR.drag) / CAR.mass);
  const hasteWith = (size: Tensor, shed: Tensor): Tensor =>
    ops.max(ops.div(size, ops.maximum(ops.add(ops.mul(size, shed), 1), 0.1)), 1, true);

  // The line's bends come to a point, which a car can round off. The first of them is too near to brake for.
  const [sharp, rounded] = SPREADS.map((spread) => {
    const means = points.map((_, at): Sum => {
      const near = [...points.keys()].filter((other) => Math.abs(other - at) <= spread);
      return at === 0 ? [] : near.map((other) => [other, 1 / near.length]);
    });
    return ops.abs(sumsOf(ops, demand, means));
  });
  const straight = ops.add(ops.mul(runningSumOf(ops, braked), STRAIGHT_BRAKING), climb);
  let trailed = straight;
  for (let round = 0; round < BRAKING_ROUNDS; round++) {
    const allowed = ops.relu(ops.sub(ops.div(1, ops.maximum(hasteWith(rounded, trailed), 0.5)), trailed));
    const spare = ops.sqrt(ops.relu(ops.sub(1, ops.square(ops.mul(allowed, rounded)))));
    trailed = ops.add(runningSumOf(ops, ops.add(ops.mul(braked, spare), ops.mul(dragged, allowed))), climb);
  }
  const ways = [
    hasteWith(rounded, climb),
    hasteWith(sharp, straight),
    hasteWith(rounded, straight),
    hasteWith(rounded, trailed),
  ];
  const excess = ops.sub(ops.concat(ways, 1), 1);
  return ops.concat([ops.tanh(excess), ops.tanh(ops.mul(excess, FINE))], 1);
}
