// The dynamics engine (Kim et al., 2020, section 3.1): from the last frame's codes and an action, to a prediction of the
// next frame's codes, the reward and the end.
import {
  dense,
  lstm,
  parametersOf,
  tf,
  type ParameterSet,
  type Shapes,
  type Tensor,
  type Tensors,
} from '../../engine/index.js';
import type { Sizes } from '../settings.js';
import type { Code } from './codes.js';
import { byStep, cut, flat, fromSteps, highest, type Grid } from './grid.js';
import type { BackgroundMemory } from './memory.js';
import { onAxes, scrolled, TAPS, type Axes } from './shift.js';

/** Memory is no use until the kernel and its gate are all but certain, and this gets them there in few updates. */
const SHARPNESS = 8;
/** What the LSTM tells each patch, and what it is told of the last read, as shares of `detail`. */
const [CONTEXT_SHARE, RECALL_SHARE] = [1 / 8, 1 / 2];
const SMALL_GAIN = 0.01;

/** Each has a row for every step of one sequence, and then for every step of the next. */
export type Steps = Tensors<'codes' | 'actions' | 'noise'>;

export interface Prediction extends Tensors<'prediction' | 'reward' | 'endLogit' | 'hidden' | 'context'> {
  /** What goes on to the step after the last. */
  readonly state: Tensors;
  /** How the view moved in each step. */
  readonly kernels: Axes;
  /** With a memory: where attention went in each step, and what it found there. */
  readonly attention?: Axes;
  readonly read?: Tensor;
}

interface Moment extends Tensors<'hidden'> {
  readonly kernels: Axes;
  readonly attention?: Axes;
  readonly read?: Tensor;
}

function layersOf({ cells }: Grid, sizes: Sizes, code: Code, actionSize: number, depth: number) {
  const { encoding, summary, hidden, noise, detail } = sizes;
  const [context, recall] = [CONTEXT_SHARE, RECALL_SHARE].map((share) => Math.ceil(share * detail));
  return {
    encoder: dense('game/encoding', code.size, encoding, 2),
    summary: dense('game/summary', cells * encoding, summary),
    urge: dense('game/urge', actionSize + noise, summary, 2),
    cell: lstm('game/lstm', summary + actionSize, hidden, depth > 0 ? recall : 0),
    recall: depth > 0 ? dense('game/recall', cells * depth, recall) : undefined,
    kernel: dense('game/kernel', actionSize, 2 * TAPS, SMALL_GAIN),
    gate: dense('game/gate', hidden, actionSize, SMALL_GAIN),
    // Checkpoints and builds store it under this name.
    context: dense('game/advice', hidden, cells * context),
    near: dense('game/near', TAPS * TAPS * encoding + context + depth, detail, Math.SQRT2),
    detail: dense('game/detail', detail, detail, Math.SQRT2),
    prediction: dense('game/prediction', detail, code.predictionSize),
    outcome: dense('game/outcome', cells * detail, 2, SMALL_GAIN),
  };
}

export class Dynamics {
  readonly parameters: ParameterSet;
  /** Without the first axis. A game starts with zeros. */
  readonly stateShapes: Shapes;
  readonly contextSize: number;
  private readonly layers: ReturnType<typeof layersOf>;

  constructor(
    private readonly grid: Grid,
    sizes: Sizes,
    code: Code,
    actionSize: number,
    private readonly memory?: BackgroundMemory,
  ) {
    this.layers = layersOf(grid, sizes, code, actionSize, memory?.depth ?? 0);
    this.parameters = parametersOf([...Object.values(this.layers), memory]);
    this.contextSize = Math.ceil(CONTEXT_SHARE * sizes.detail);
    this.stateShapes = {
      hidden: [sizes.hidden],
      cell: [sizes.hidden],
      ...(memory && { map: [memory.side, memory.side, memory.depth], row: [memory.side], column: [memory.side] }),
    };
  }

  /** With `isExact`, attention moves by whole cells, and so stays as sharp after a thousand steps as after one. */
  foresee(weights: Tensors, before: Tensors, given: Steps, steps: number, isExact = false): Prediction {
    const { layers, grid } = this;
    const encoding = layers.encoder.apply(weights, given.codes);
    const { moments, state } = this.recur(weights, before, given, encoding, steps, isExact);
    const all = (pick: (moment: Moment) => Tensor): Tensor => fromSteps(moments.map(pick));
    const hidden = all((moment) => moment.hidden);
    const read = this.memory && all((moment) => moment.read!);

    const context = tf.reshape(layers.context.apply(weights, hidden), [-1, grid.rows, grid.columns, this.contextSize]);
    const kernels = onAxes((axis) => all((moment) => moment.kernels[axis]));
    const known = tf.concat([...neighbours(scrolled(encoding, kernels)), context, ...(read ? [read] : [])], 3);
    const detail = tf.relu(layers.detail.apply(weights, tf.relu(layers.near.apply(weights, known))));
    const [reward, endLogit] = tf.unstack(layers.outcome.apply(weights, flat(detail)), 1);
    const attention = this.memory && onAxes((axis) => all((moment) => moment.attention![axis]));
    return {
      prediction: layers.prediction.apply(weights, detail),
      reward,
      endLogit,
      hidden,
      context,
      state,
      kernels,
      attention,
      read,
    };
  }

  /** The part that has to go step by step. */
  private recur(
    weights: Tensors,
    before: Tensors,
    { codes, actions, noise }: Steps,
    encoding: Tensor,
    steps: number,
    isExact: boolean,
  ): { moments: Moment[]; state: Tensors } {
    const { layers, memory } = this;
    const urge = layers.urge.apply(weights, tf.concat([actions, noise], 1));
    const summary = tf.relu(tf.add(layers.summary.apply(weights, flat(encoding)), urge));
    const projected = layers.cell.project(weights, tf.concat([summary, actions], 1));
    const wanted = tf.softmax(tf.reshape(tf.mul(layers.kernel.apply(weights, actions), SHARPNESS), [-1, 2, TAPS]));
    const [inputs, moves, wishes, seen] = [projected, actions, wanted, codes].map((rows) => byStep(rows, steps));

    let { hidden, cell, map } = before;
    let attention = memory && onAxes((axis) => memory.settled([before.row, before.column][axis]));
    let window = attention && memory!.window(attention);
    let read = window && memory!.read(map, window);
    const moments = inputs.map((input, step): Moment => {
      ({ hidden, cell } = layers.cell.step(
        weights,
        input,
        { hidden, cell },
        read && layers.recall!.apply(weights, flat(read)),
      ));
      const kernels = this.gated(weights, wishes[step], hidden, moves[step]);
      if (!memory) return { hidden, kernels };
      map = memory.write(map, window!, memory.change(weights, read!, seen[step]));
      attention = onAxes((axis) => memory.moved(attention![axis], isExact ? highest(kernels[axis]) : kernels[axis]));
      window = memory.window(attention);
      read = memory.read(map, window);
      return { hidden, kernels, attention, read };
    });
    return { moments, state: { hidden, cell, ...(attention && { map, row: attention[0], column: attention[1] }) } };
  }

  /** The shift that an action asks for, or none where the hidden state says that the way is blocked. */
  private gated(weights: Tensors, wanted: Tensor, hidden: Tensor, action: Tensor): Axes {
    const logit = tf.sum(tf.mul(this.layers.gate.apply(weights, hidden), action), 1);
    const isFree = tf.reshape(tf.sigmoid(tf.mul(logit, SHARPNESS)), [-1, 1, 1]);
    const still = tf.tensor([0, 1, 0]);
    const [vertical, horizontal] = tf.unstack(tf.add(tf.mul(isFree, tf.sub(wanted, still)), still), 1);
    return [vertical, horizontal];
  }
}

/** Of maps with a margin of one cell: each cell's three rows of three neighbours. */
function neighbours(maps: Tensor): Tensor[] {
  const along = (axis: number, x: Tensor): Tensor[] =>
    Array.from({ length: TAPS }, (_, tap) => cut(x, axis, tap, x.shape[axis] - 2));
  return along(1, tf.concat(along(2, maps), 3));
}
