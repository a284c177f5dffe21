// The straightest way on from where a car is, and the way that it is going, between the edges that it sees. It minimises
// the squared curvature within bounds by ADMM (Boyd et al., 2011, section 5.2). With lengths along the course counted
// in points, the problem's matrix is the same at every speed, so a round is one product and one clip.
import { inverse, Matrix } from 'ml-matrix';
import { COURSE, OBSERVED } from '../rules/observation.js';
import type { Tensor } from '../../../training/engine/index.js';
import { KEPT, lengthOf, picker, pointsOf, shapeOf, type Ops } from './course.js';

/** Metres that the path keeps inside the edges. */
const MARGIN = 0.5;
/** So few rounds find the bends well. Where it makes little odds, the path still leans to the centre line, its start. */
const ADMM = { rounds: 14, penalty: 0.002, relaxation: 1.8 };

export interface StraightestPath {
  /** The x and the z of each kept point. */
  readonly points: Tensor[];
  /** How far each lies to the left of the centre line. */
  readonly offsets: Tensor;
}

/** `pace` is the speed that spaces the points, and `bearing` is that of the car's motion against the course. */
export function straightestPath(ops: Ops, observations: Tensor, pace: Tensor, bearing: Tensor): StraightestPath {
  const [left, centre, right] = [OBSERVED.leftLine, OBSERVED.centreLine, OBSERVED.rightLine].map((line) =>
    pointsOf(ops, observations, line, KEPT),
  );
  const [toLeft, toRight] = [left, right].map((edge) => edge.map((axis, at) => ops.sub(axis, centre[at])));
  const [leftWidth, rightWidth] = [toLeft, toRight].map(([x, z]) => lengthOf(ops, x, z));
  const [least, most] = [ops.sub(MARGIN, rightWidth), ops.sub(leftWidth, MARGIN)].map((bound) =>
    ops.slice(bound, [0, 1]),
  );

  const offset = picker(ops, observations)(OBSERVED.offset);
  const turns = ops.concat([ops.neg(ops.sin(bearing)), shapeOf(ops, centre).turns], 1);
  const given = ops.concat([ops.mul(turns, ops.mul(pace, COURSE.seconds)), offset], 1);
  const offsets = ops.concat([offset, solve(ops, given, least, most)], 1);
  const shares = ops.div(offsets, leftWidth);
  return { points: centre.map((axis, at) => ops.add(axis, ops.mul(toLeft[at], shares))), offsets };
}

/** `given` is the bends of the centre line, the first against the car's motion, and then the car's offset. */
function solve(ops: Ops, given: Tensor, least: Tensor, most: Tensor): Tensor {
  const [fromGiven, fromGuess] = [STEP.fromGiven, STEP.fromGuess].map((matrix) => ops.tensor(matrix.to2DArray()));
  const pull = ops.matMul(given, fromGiven);
  let [offsets, state] = [pull, ops.mul(pull, ADMM.relaxation)];
  for (let round = 1; round < ADMM.rounds; round++) {
    const within = ops.minimum(ops.maximum(state, least), most);
    offsets = ops.add(ops.matMul(ops.sub(ops.add(within, within), state), fromGuess), pull);
    state = ops.add(state, ops.mul(ops.sub(offsets, within), ADMM.relaxation));
  }
  return offsets;
}

/** The offsets that bend least while they stay near a guess are linear in what is given, and in that guess. */
const STEP = (() => {
  const count = KEPT.length - 1;
  const gaps = KEPT.slice(1).map((point, at) => point - KEPT[at]);
  // From the offsets to the change in their slope at each point but the last.
  const bends = Matrix.zeros(count + 1, count);
  gaps.forEach((gap, at) => {
    const before = at > 0 ? 1 / gaps[at - 1] : 0;
    if (at > 0) bends.set(at - 1, at, before);
    bends.set(at, at, -before - 1 / gap).set(at + 1, at, 1 / gap);
  });
  const free = bends.subMatrix(1, count, 0, count - 1);
  const weighed = Matrix.diag(gaps.map((gap, at) => 2 / (gap + (gaps[at - 1] ?? 0)))).mmul(free.transpose());
  const inverted = inverse(free.mmul(weighed).add(Matrix.eye(count, count, ADMM.penalty)));
  const givenBends = Matrix.eye(count).addRow(count, bends.getRow(0));
  return { fromGiven: givenBends.mmul(weighed).mmul(inverted).neg(), fromGuess: Matrix.mul(inverted, ADMM.penalty) };
})();
