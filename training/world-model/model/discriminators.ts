// GameGAN's three discriminators (Kim et al., 2020, section 3.4.1), on one shared encoding of patches.
import { COLOURS } from '../../../core/camera/fields.js';
import {
  convolution,
  convolution3d,
  dense,
  parametersOf,
  tf,
  type ParameterSet,
  type Tensor,
  type Tensors,
} from '../../engine/index.js';
import { cut, flat, inRows, sumOf, type Grid } from './grid.js';

const WINDOW = [3, 3];

/** Higher is more like the real game. Each has a row for each clip. */
export interface Verdicts extends Tensors<'frame' | 'temporal'> {
  /** Of each pair of frames, supposing that this action led from one to the other. */
  action(actions: Tensor): Tensor;
}

export class Discriminators {
  readonly parameters: ParameterSet;
  private readonly layers;

  constructor({ area, cells }: Grid, width: number, actionSize: number) {
    const name = (part: string): string => `discriminator/${part}`;
    this.layers = {
      encoder: dense(name('encoder'), area * COLOURS, width),
      frame: convolution(name('frame'), WINDOW, width, width),
      patchScore: dense(name('patchScore'), width, 1),
      frameScore: dense(name('frameScore'), cells * width, 1),
      pair: convolution3d(name('pair'), [2, ...WINDOW], width, 2 * width),
      actionScore: dense(name('actionScore'), cells * 2 * width, actionSize + 1),
      near: convolution3d(name('near'), [2, ...WINDOW], width, width),
      far: convolution3d(name('far'), [2, ...WINDOW], width, width),
      nearScore: dense(name('nearScore'), cells * width, 1),
      farScore: dense(name('farScore'), cells * width, 1),
    };
    this.parameters = parametersOf(Object.values(this.layers));
  }

  /** `clips` are `[clips, frames, rows, columns, patch]`. The first frame of each is real, and only sets the scene. */
  judge(weights: Tensors, clips: Tensor): Verdicts {
    const { layers } = this;
    const [count, length] = clips.shape;
    const through = (name: keyof typeof layers, x: Tensor): Tensor => tf.leakyRelu(layers[name].apply(weights, x));
    const score = (name: keyof typeof layers, x: Tensor): Tensor =>
      tf.reshape(layers[name].apply(weights, x), [count, -1]);
    const encoded = through('encoder', clips);
    const single = through('frame', inRows(cut(encoded, 1, 1, length! - 1)));
    const pairs = layers.actionScore.apply(weights, flat(inRows(through('pair', encoded))));
    const near = through('near', encoded);
    return {
      frame: tf.concat([score('patchScore', single), score('frameScore', flat(single))], 1),
      temporal: tf.concat(
        [score('nearScore', flat(inRows(near))), score('farScore', flat(inRows(through('far', near))))],
        1,
      ),
      // A projection discriminator (Miyato and Koyama, 2018).
      action(actions) {
        const [plain, byAction] = tf.split(pairs, [1, actions.shape[1]!], 1);
        return tf.reshape(sumOf([plain, tf.sum(tf.mul(byAction, actions), 1, true)]), [count, -1]);
      },
    };
  }
}
