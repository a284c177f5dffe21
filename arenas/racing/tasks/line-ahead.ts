// The racing line from where a car is, as far as it sees. Like the straightest path it is solved by ADMM, but in several
// passes. Each pass measures the true bends of the line so far, which a linear model gets wrong inside a tight corner.
import { Matrix } from 'ml-matrix';
import { COURSE, OBSERVED } from '../rules/observation.js';
import type { Tensor, Tensors } from '../../../training/engine/index.js';
import { columnsOf } from '../../../training/tasks/columns.js';
import { corridorOf, neighboursOf, picker, shapeOf, type CarMotion, type Corridor, type Ops } from './course.js';
import { smoothingStep } from './smoothing.js';

/** The course points that the line passes. */
export const LINE_POINTS = [
  0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 32, 34, 37, 40, 43, 47, 51, 55, 59,
];
/** Metres that the line keeps inside the edges. A car's middle may go there, since only a third tyre puts it off course. */
const MARGIN = 0.2;
/** A pass has each of the `penalties`: a low one settles the long sweeps, and a high one the apexes. */
const ADMM = { penalties: [0.0005, 0.002, 0.006], rounds: 8, relaxation: 1.8 };
/** The share of the linear model's error that a pass mends. All of it would overshoot inside a hairpin. */
const DAMPING = 0.7;
/** The line starts this many metres behind the car, so that its first bend is the one to steer now. */
const RUN_UP = 0.1;

export interface LineAhead {
  /** How far each of its points lies to the left of the centre line. */
  readonly offsets: Tensor;
  /** At each point but the last, in 1/m and positive to the left. */
  readonly curvatures: Tensor;
  /** The metres to each of those points from the one before. */
  readonly lengths: Tensor;
}

/** With relaxation, a round takes the state to `state x fromState + held x fromHeld + given x fromGiven`. */
const PASSES = ADMM.penalties.map((penalty) => {
  const { bends, fromGiven, fromGuess } = smoothingStep(LINE_POINTS, penalty);
  const identity = Matrix.eye(fromGuess.rows);
  return {
    bends: bends.to2DArray(),
    fromGiven: Matrix.mul(fromGiven, ADMM.relaxation).to2DArray(),
    fromState: Matrix.sub(identity, Matrix.mul(fromGuess, ADMM.relaxation)).to2DArray(),
    fromHeld: Matrix.mul(fromGuess, 2).sub(identity).mul(ADMM.relaxation).to2DArray(),
  };
});

export function lineAhead(ops: Ops, observations: Tensor, { pace, drift }: CarMotion): LineAhead {
  const { centre, toLeft, leftWidth, within } = corridorOf(ops, observations, LINE_POINTS, MARGIN);
  const across = toLeft.map((axis) => ops.div(axis, leftWidth));
  const offset = picker(ops, observations)(OBSERVED.offset);
  const spacing = ops.mul(pace, COURSE.seconds);

  let shape = shapeFrom(ops, centre, drift);
  let bends = ops.mul(shape.turns, spacing);
  let state = ops.zerosLike(bends);
  let offsets!: Tensor;
  PASSES.forEach((pass, index) => {
    if (index > 0) {
      const measured = ops.sub(ops.mul(shape.turns, spacing), ops.matMul(offsets, pass.bends));
      bends = ops.add(bends, ops.mul(ops.sub(measured, bends), DAMPING));
      // What lies beyond the edges is ADMM's multiplier, over the penalty.
      const held = within(state);
      state = ops.add(held, ops.mul(ops.sub(state, held), ADMM.penalties[index - 1] / ADMM.penalties[index]));
    }
    const solved = solve(ops, pass, ops.concat([bends, offset], 1), state, within);
    state = solved.state;
    offsets = ops.concat([offset, solved.offsets], 1);
    shape = shapeFrom(
      ops,
      centre.map((axis, at) => ops.add(axis, ops.mul(across[at], offsets))),
      drift,
    );
  });
  return { offsets, curvatures: ops.div(shape.turns, shape.spans), lengths: shape.lengths };
}

function solve(
  ops: Ops,
  pass: (typeof PASSES)[number],
  given: Tensor,
  state: Tensor,
  within: Corridor['within'],
): Tensors<'state' | 'offsets'> {
  const pull = ops.matMul(given, pass.fromGiven);
  const [fromState, fromHeld] = [ops.tensor(pass.fromState), ops.tensor(pass.fromHeld)];
  let [before, held] = [state, state];
  for (let round = 0; round < ADMM.rounds; round++) {
    [before, held] = [state, within(state)];
    state = ops.add(ops.matMul(held, fromHeld), ops.add(ops.matMul(state, fromState), pull));
  }
  return { state, offsets: ops.add(held, ops.div(ops.sub(state, before), ADMM.relaxation)) };
}

/** For a path that is entered the way the car is moving: each turn, the metres that it spans, and those that lead to it. */
function shapeFrom(ops: Ops, points: readonly Tensor[], drift: Tensor): Tensors<'turns' | 'spans' | 'lengths'> {
  const behind = [ops.mul(drift, RUN_UP), RUN_UP].map((step, at) => ops.sub(columnsOf(ops, points[at], 0), step));
  const { turns, lengths } = shapeOf(
    ops,
    points.map((axis, at) => ops.concat([behind[at], axis], 1)),
  );
  const [before, after] = neighboursOf(ops, lengths);
  return { turns, spans: ops.mul(ops.add(before, after), 0.5), lengths: before };
}
