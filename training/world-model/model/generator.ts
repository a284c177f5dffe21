import { COLOURS } from '../../../core/camera/fields.js';
import { rangesOf, type ActionLayout, type Range } from '../../../core/layout.js';
import { parametersOf, stopGradient, tf, type ParameterSet, type Tensor, type Tensors } from '../../engine/index.js';
import { MODELS, type WorldModelSettings } from '../settings.js';
import { CODES, type Code } from './codes.js';
import { Dynamics, type Prediction } from './dynamics.js';
import { cut, matrix, times, type Grid } from './grid.js';
import { BackgroundMemory } from './memory.js';
import { layer, type Layer } from './renderer.js';

/** A discrete action with more values than this counts as a quantity. */
const MAX_CHOICES = 32;

const choicesOf = ({ min, max, discrete }: Range): number[] | undefined =>
  discrete && max - min < MAX_CHOICES ? Array.from({ length: max - min + 1 }, (_, index) => min + index) : undefined;

/** Just past black and white, so that both are in reach. Were there no bound, a faint mask could draw anything. */
const bounded = (colours: Tensor): Tensor => tf.mul(tf.tanh(colours), 1.05);

/** Maps of patches. A model with a memory also has its two layers, and the share of each pixel that is the moving one's. */
export type Drawing = Tensors<'frame'> & Partial<Tensors<'still' | 'moving' | 'mask'>>;

/** What drawing a frame needs, beside its codes. */
export type RenderInputs = Pick<Prediction, 'hidden' | 'context' | 'read'>;

/** The network that is the game. The baselines are this with parts left out or exchanged. */
export class Generator {
  readonly parameters: ParameterSet;
  readonly code: Code;
  readonly memory?: BackgroundMemory;
  readonly dynamics: Dynamics;
  /** The width of what `featuresOf` gives. */
  readonly actionSize: number;
  private readonly ranges: readonly Range[];
  private readonly moving?: Layer;
  private readonly still?: Layer;

  constructor(
    readonly grid: Grid,
    action: ActionLayout,
    { model, sizes }: Pick<WorldModelSettings, 'model' | 'sizes'>,
  ) {
    const kind = MODELS[model];
    this.ranges = rangesOf(action);
    this.actionSize = this.ranges.reduce((size, range) => size + (choicesOf(range)?.length ?? 1), 0);
    const code = (this.code = CODES[kind.code](grid, sizes));
    const memory = (this.memory = kind.hasMemory ? new BackgroundMemory(grid, sizes, code.size) : undefined);
    this.dynamics = new Dynamics(grid, sizes, code, this.actionSize, memory);

    const [width, colours] = [sizes.renderer, grid.area * COLOURS];
    const content = code.size + this.dynamics.contextSize;
    const outputs = colours + (memory ? grid.area : 0);
    if (kind.code !== 'pixels') this.moving = layer('game/moving', { content, context: sizes.hidden, width, outputs });
    this.still =
      memory && layer('game/still', { content: memory.depth, context: memory.depth, width, outputs: colours });
    this.parameters = parametersOf([code, this.dynamics, this.moving, this.still]);
  }

  /** Each choice one-hot, and each quantity from -1 to 1. */
  featuresOf(actions: Tensor): Tensor {
    const features = this.ranges.map((range, at) => {
      const [value, choices] = [cut(actions, 1, at, 1), choicesOf(range)];
      if (choices) return tf.cast(tf.equal(value, choices), 'float32');
      return tf.div(tf.sub(value, (range.max + range.min) / 2), (range.max - range.min) / 2 || 1);
    });
    return tf.concat(features, 1);
  }

  /** The moving layer comes from the hidden state and the codes, and the still one from the memory once it holds them. */
  draw(weights: Tensors, { hidden, context, read }: RenderInputs, codes: Tensor): Drawing {
    const { memory, grid } = this;
    if (!this.moving) return { frame: codes };
    const painted = this.moving.draw(weights, tf.concat([codes, context], 3), hidden);
    if (!memory) return { frame: bounded(painted) };
    const still = this.drawStill(weights, tf.add(read!, memory.change(weights, read!, codes)));
    const [colours, logits] = tf.split(painted, [grid.area * COLOURS, grid.area], 3);
    const [moving, mask] = [bounded(colours), tf.sigmoid(logits)];
    const onColours = matrix(grid.area, grid.area * COLOURS, (pixel, at) => Math.floor(at / COLOURS) === pixel);
    // The frame's losses would teach the still layer to draw what moves, and the moving one to cover that up elsewhere.
    const below = stopGradient(still);
    return { frame: tf.add(below, tf.mul(times(mask, onColours), tf.sub(moving, below))), still, moving, mask };
  }

  drawStill(weights: Tensors, read: Tensor): Tensor {
    return bounded(this.still!.draw(weights, read, tf.mean(read, [1, 2])));
  }
}
