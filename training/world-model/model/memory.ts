// GameGAN's external memory (Kim et al., 2020, section 3.2): a map of the world that wraps round at its edges. Attention
// says where on it the view's top left corner lies, and a read or a write covers the whole view from there.
import { dense, tf, type Network, type ParameterSet, type Tensor, type Tensors } from '../../engine/index.js';
import type { Sizes } from '../settings.js';
import { matrix, type Grid } from './grid.js';
import { banded, mixColumns, mixRows, onAxes, TAPS, type Axes } from './shift.js';

export class BackgroundMemory {
  readonly parameters: ParameterSet;
  readonly side: number;
  readonly depth: number;
  private readonly writer: Network;

  constructor(
    private readonly grid: Grid,
    { memorySide, memoryDepth }: Sizes,
    codeSize: number,
  ) {
    this.side = memorySide;
    this.depth = memoryDepth;
    this.writer = dense('game/memory/writer', codeSize, 2 * memoryDepth, 2);
    this.parameters = this.writer.parameters;
  }

  /** A new game's state is all zeros, and its attention then starts in the corner. */
  settled(attention: Tensor): Tensor {
    const corner = matrix(1, this.side, (_, place) => place === 0);
    return tf.add(attention, tf.mul(tf.sub(1, tf.sum(attention, 1, true)), corner));
  }

  moved(attention: Tensor, kernel: Tensor): Tensor {
    const choices = banded(attention, TAPS, this.side, (tap, place) => this.wrapped(place - tap + 1));
    return tf.reshape(tf.matMul(tf.reshape(kernel, [-1, 1, TAPS]), choices), [-1, this.side]);
  }

  /** The matrices that take the view out of the map. */
  window(attention: Axes): Axes {
    const lengths = [this.grid.rows, this.grid.columns];
    return onAxes((axis) =>
      banded(attention[axis], lengths[axis], this.side, (cell, place) => this.wrapped(place - cell)),
    );
  }

  read(map: Tensor, [rows, columns]: Axes): Tensor {
    return mixColumns(mixRows(map, rows), columns);
  }

  /** How seeing these codes changes what was read: each erases a share, and puts its own content there. */
  change(weights: Tensors, read: Tensor, code: Tensor): Tensor {
    const [erased, content] = tf.split(this.writer.apply(weights, code), 2, -1);
    return tf.mul(tf.sigmoid(tf.add(erased, 2)), tf.sub(tf.tanh(content), read));
  }

  write(map: Tensor, [rows, columns]: Axes, change: Tensor): Tensor {
    return tf.add(map, mixRows(mixColumns(change, columns, true), rows, true));
  }

  private wrapped(place: number): number {
    return (place + this.side) % this.side;
  }
}
