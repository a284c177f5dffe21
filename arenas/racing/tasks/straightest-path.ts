// The straightest way on from where a car is, and the way that it is going, between the edges that it sees. It minimises
// the squared curvature within bounds by ADMM, in which a round is one product and one clip.
import { COURSE, OBSERVED } from '../rules/observation.js';
import type { Tensor } from '../../../training/engine/index.js';
import { corridorOf, KEPT, picker, shapeOf, type Corridor, type Ops } from './course.js';
import { smoothingStep } from './smoothing.js';

/** Metres that the path keeps inside the edges. */
const MARGIN = 0.5;
/** So few rounds find the bends well. Where it makes little odds, the path still leans to the centre line, its start. */
const ADMM = { rounds: 14, penalty: 0.002, relaxation: 1.8 };
const STEP = smoothingStep(KEPT, ADMM.penalty);

export interface StraightestPath {
  /** The x and the z of each kept point. */
  readonly points: Tensor[];
  /** How far each lies to the left of the centre line. */
  readonly offsets: Tensor;
}

/** `pace` is the speed that spaces the points, and `bearing` is that of the car's motion against the course. */
export function straightestPath(ops: Ops, observations: Tensor, pace: Tensor, bearing: Tensor): StraightestPath {
  const { centre, toLeft, leftWidth, within } = corridorOf(ops, observations, KEPT, MARGIN);
  const offset = picker(ops, observations)(OBSERVED.offset);
  const turns = ops.concat([ops.neg(ops.sin(bearing)), shapeOf(ops, centre).turns], 1);
  const given = ops.concat([ops.mul(turns, ops.mul(pace, COURSE.seconds)), offset], 1);
  const offsets = ops.concat([offset, solve(ops, given, within)], 1);
  const shares = ops.div(offsets, leftWidth);
  return { points: centre.map((axis, at) => ops.add(axis, ops.mul(toLeft[at], shares))), offsets };
}

/** `given` is the bends of the centre line, the first against the car's motion, and then the car's offset. */
function solve(ops: Ops, given: Tensor, within: Corridor['within']): Tensor {
  const [fromGiven, fromGuess] = [STEP.fromGiven, STEP.fromGuess].map((matrix) => ops.tensor(matrix.to2DArray()));
  const pull = ops.matMul(given, fromGiven);
  let [offsets, state] = [pull, ops.mul(pull, ADMM.relaxation)];
  for (let round = 1; round < ADMM.rounds; round++) {
    const held = within(state);
    offsets = ops.add(ops.matMul(ops.sub(ops.add(held, held), state), fromGuess), pull);
    state = ops.add(state, ops.mul(ops.sub(offsets, held), ADMM.relaxation));
  }
  return offsets;
}
