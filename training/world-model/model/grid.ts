// The model sees a frame as a grid of square patches. Maps are `[frames, rows, columns, channels]`, so most layers are
// plain matrix products over their last axis.
import { COLOURS } from '../../../core/camera/fields.js';
import { tf, type Tensor } from '../../engine/index.js';

const HALF_RANGE = 255 / 2;

export class Grid {
  readonly rows: number;
  readonly columns: number;
  readonly cells: number;
  /** The pixels of one patch. */
  readonly area: number;

  constructor(
    readonly width: number,
    readonly height: number,
    readonly patch: number,
  ) {
    this.rows = height / patch;
    this.columns = width / patch;
    this.cells = this.rows * this.columns;
    this.area = patch * patch;
  }

  /** From frames of 0 to 255, to a map of their patches from -1 to 1. */
  patchesOf(frames: Tensor): Tensor {
    const { rows, columns, patch, area } = this;
    const cut = tf.transpose(tf.reshape(frames, [-1, patch, columns, patch * COLOURS]), [0, 2, 1, 3]);
    return tf.sub(tf.div(tf.reshape(cut, [-1, rows, columns, area * COLOURS]), HALF_RANGE), 1);
  }

  /** Back again, to one flat picture in each row. A pixel may have any number of channels. */
  pictureOf(patches: Tensor): Tensor {
    const { columns, patch, cells } = this;
    const depth = patches.shape[3]!;
    const joined = tf.transpose(tf.reshape(patches, [-1, columns, patch, depth / patch]), [0, 2, 1, 3]);
    return tf.mul(tf.add(tf.clipByValue(tf.reshape(joined, [-1, cells * depth]), -1, 1), 1), HALF_RANGE);
  }

  /** One patch of a frame's bytes, as `patchesOf` has it. */
  patchAt(frame: Uint8Array, cell: number): Float32Array {
    const { patch, columns, width, area } = this;
    const corner = (Math.floor(cell / columns) * width + (cell % columns)) * patch * COLOURS;
    const line = patch * COLOURS;
    const byteOf = (at: number): number => frame[corner + Math.floor(at / line) * width * COLOURS + (at % line)];
    return new Float32Array(area * COLOURS).map((_, at) => byteOf(at) / HALF_RANGE - 1);
  }
}

export const flat = (maps: Tensor): Tensor => tf.reshape(maps, [-1, maps.size / maps.shape[0]]);

/** The first axis holds one sequence after another. This gives it an axis for their steps. */
export const inSequences = (rows: Tensor, steps: number): Tensor =>
  tf.reshape(rows, [-1, steps, ...rows.shape.slice(1)]);

export const inRows = (sequences: Tensor): Tensor => tf.reshape(sequences, [-1, ...sequences.shape.slice(2)]);

// tfjs has no gradient for unstacking into one.
export const byStep = (rows: Tensor, steps: number): Tensor[] =>
  steps === 1 ? [rows] : tf.unstack(inSequences(rows, steps), 1);

export const fromSteps = (steps: readonly Tensor[]): Tensor =>
  steps.length === 1 ? steps[0] : inRows(tf.stack([...steps], 1));

/** `count` entries along one axis. */
export const cut = (x: Tensor, axis: number, first: number, count: number): Tensor =>
  tf.slice(x, Array<number>(x.rank).fill(0).with(axis, first), Array<number>(x.rank).fill(-1).with(axis, count));

export const sumOf = (terms: readonly Tensor[]): Tensor => terms.reduce((sum, term) => tf.add(sum, term));

/** A constant matrix. */
export const matrix = (rows: number, columns: number, isOne: (row: number, column: number) => boolean): Tensor =>
  tf.tensor(
    new Float32Array(rows * columns).map((_, at) => Number(isOne(Math.floor(at / columns), at % columns))),
    [rows, columns],
  );

/** Multiplies the last axis by a matrix. */
export const times = (x: Tensor, by: Tensor): Tensor =>
  tf.reshape(tf.matMul(tf.reshape(x, [-1, x.shape.at(-1)!]), by), x.shape.with(-1, by.shape[1]!));

/** 1 where the last axis is highest, and 0 elsewhere. */
export const highest = (scores: Tensor): Tensor =>
  tf.cast(tf.oneHot(tf.argMax(scores, -1), scores.shape.at(-1)!), 'float32');
