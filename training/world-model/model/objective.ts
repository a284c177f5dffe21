// All of a model's losses, on one minibatch. The generator and its discriminators learn in the same update.
import { mapValues } from '../../engine/tf.js';
import {
  parametersOf,
  stopGradient,
  tf,
  type ParameterSet,
  type Shapes,
  type Tensor,
  type Tensors,
} from '../../engine/index.js';
import { MODELS, type WorldModelSettings } from '../settings.js';
import { PALETTE } from './codes.js';
import { Discriminators, type Verdicts } from './discriminators.js';
import type { Prediction } from './dynamics.js';
import type { Generator, RenderInputs } from './generator.js';
import { byStep, cut, flat, fromSteps, inRows, inSequences, sumOf } from './grid.js';
import { onAxes, shiftLoss } from './shift.js';

const meanSquare = (a: Tensor, b: Tensor): Tensor => tf.mean(tf.square(tf.sub(a, b)));
/** The hinge loss of scores that should be above 1, or with a `sign` of -1 below -1. */
const hinge = (scores: Tensor, sign: number): Tensor => tf.relu(tf.sub(1, tf.mul(scores, sign)));

/**
 * The generator follows `unroll` real frames of every sequence. Pixels cost the most, so it draws only the first
 * `drawn` sequences. From their ends it then runs free for `freeRun` steps, and that is what the discriminators judge.
 */
export class WorldModelLoss {
  readonly parameters: ParameterSet;
  /** The steps in a sequence, which has one more frame. */
  readonly steps: number;
  /** The inputs that are to be filled with uniform noise. */
  readonly noise: Shapes;
  private readonly discriminators?: Discriminators;

  constructor(
    private readonly generator: Generator,
    private readonly settings: WorldModelSettings,
  ) {
    const { model, sizes, losses, sequences, unroll, drawn, freeRun } = settings;
    const { grid, code } = generator;
    const isAdversarial = MODELS[model].isAdversarial && losses.adversarial > 0;
    this.discriminators = isAdversarial
      ? new Discriminators(grid, sizes.discriminator, generator.actionSize)
      : undefined;
    this.parameters = parametersOf([generator, this.discriminators]);
    this.steps = unroll + (isAdversarial ? freeRun : 0);
    const onPatches = (frames: number, size: number): number[] => [frames, grid.rows, grid.columns, size];
    this.noise = {
      noise: [sequences, this.steps, sizes.noise],
      ...(code.encodingNoise > 0 && { encodingNoise: onPatches(sequences * (unroll + 1), code.encodingNoise) }),
      ...(isAdversarial && { drawingNoise: onPatches(drawn * freeRun, code.drawingNoise) }),
    };
  }

  /** `batch` has the noise, the palette if any, and what `EpisodeDataset.fill` writes. */
  loss(learned: Tensors, batch: Tensors): Tensors<'loss'> & Tensors {
    const { generator, settings } = this;
    const { sequences, unroll, drawn, losses } = settings;
    const weights = { ...learned, [PALETTE]: batch[PALETTE] };
    const followed = (name: string, count = unroll): Tensor => inRows(cut(batch[name], 1, 0, count));
    const patches = generator.grid.patchesOf(followed('frames', unroll + 1));
    const { code, penalty } = generator.code.encode(weights, patches, batch.encodingNoise);
    const from = (first: number, rows: Tensor): Tensor => inRows(cut(inSequences(rows, unroll + 1), 1, first, unroll));

    const fixed = stopGradient(code);
    // A latent's noise would blur which shift fits best.
    const clean = batch.encodingNoise ? stopGradient(generator.code.encode(weights, patches).code) : fixed;
    const given = {
      codes: from(0, fixed),
      actions: generator.featuresOf(followed('actions')),
      noise: followed('noise'),
    };
    const start = mapValues(generator.dynamics.stateShapes, (shape) => tf.zeros([sequences, ...shape]));
    const predicted = generator.dynamics.foresee(weights, start, given, unroll);

    const isPlayed = followed('played');
    const overPlayed = (each: Tensor): Tensor => tf.div(tf.sum(tf.mul(each, isPlayed)), tf.sum(isPlayed));
    const { prediction, reward, endLogit } = predicted;
    const [codes, frames] = [code, patches].map((rows) => from(1, cut(rows, 0, 0, drawn * (unroll + 1))));

    const terms: Tensors = {
      prediction: overPlayed(tf.mean(flat(generator.code.loss(prediction, from(1, fixed))), 1)),
      shift: overPlayed(shiftLoss(predicted.kernels, from(0, clean), from(1, clean))),
      reward: overPlayed(tf.square(tf.sub(reward, followed('rewards')))),
      end: overPlayed(tf.softplus(tf.mul(endLogit, tf.sub(1, tf.mul(followed('ends'), 2))))),
      ...(penalty && { prior: tf.mean(penalty) }),
      ...this.onPixels(weights, batch, predicted, codes, frames),
    };
    const scales: Readonly<Record<string, number>> = { ...losses, discriminator: losses.adversarial };
    return { ...terms, loss: sumOf(Object.entries(terms).map(([name, term]) => tf.mul(term, scales[name] ?? 1))) };
  }

  /** The terms of the sequences that are drawn, whose true next `codes` and `frames` these are. */
  private onPixels(weights: Tensors, batch: Tensors, predicted: Prediction, codes: Tensor, frames: Tensor): Tensors {
    const { unroll, drawn } = this.settings;
    const ofDrawn = (rows: Tensor): Tensor => cut(rows, 0, 0, drawn * unroll);
    const { hidden, context, read } = predicted;
    const renderInputs = { hidden: ofDrawn(hidden), context: ofDrawn(context), read: read && ofDrawn(read) };
    const { frame, still, moving, mask } = this.generator.draw(weights, renderInputs, codes);
    const state = mapValues(predicted.state, (rows) => cut(rows, 0, 0, drawn));
    const lastCode = byStep(codes, unroll).at(-1)!;
    return {
      reconstruction: meanSquare(frame, frames),
      ...(still && {
        mask: tf.mean(mask!),
        layers: tf.add(meanSquare(still, frames), meanSquare(moving!, frames)),
        cycle: meanSquare(still, this.revisited(weights, predicted, state, lastCode)),
      }),
      ...(this.discriminators && this.adversarialLosses(weights, batch, state, lastCode)),
    };
  }

  /**
   * For the cycle loss (section 3.4.2): the still layer at each place that a sequence passed, drawn from the memory as it
   * ended up. What changed in between costs, and so is left to the moving layer.
   */
  private revisited(weights: Tensors, { attention }: Prediction, state: Tensors, lastCode: Tensor): Tensor {
    const { unroll, drawn } = this.settings;
    const memory = this.generator.memory!;
    const here = memory.window([state.row, state.column]);
    const map = memory.write(state.map, here, memory.change(weights, memory.read(state.map, here), lastCode));
    const places = memory.window(onAxes((axis) => stopGradient(cut(attention![axis], 0, 0, drawn * unroll))));
    const maps = inRows(tf.mul(tf.reshape(map, [drawn, 1, -1]), tf.ones([1, unroll, 1])));
    return this.generator.drawStill(weights, memory.read(tf.reshape(maps, [-1, ...map.shape.slice(1)]), places));
  }

  private adversarialLosses(weights: Tensors, batch: Tensors, state: Tensors, lastCode: Tensor): Tensors {
    const { generator, settings } = this;
    const { unroll, drawn, freeRun } = settings;
    const later = (name: string, count: number): Tensor => inRows(cut(cut(batch[name], 0, 0, drawn), 1, unroll, count));
    const actions = generator.featuresOf(later('actions', freeRun));
    const real = inSequences(generator.grid.patchesOf(later('frames', freeRun + 1)), freeRun + 1);
    const imagined = this.runFree(weights, state, lastCode, {
      actions,
      noise: later('noise', freeRun),
      drawingNoise: batch.drawingNoise,
    });
    const fake = tf.concat([cut(real, 1, 0, 1), inSequences(imagined, freeRun)], 1);

    const judge = (judges: Tensors, clips: Tensor): Verdicts => this.discriminators!.judge(judges, clips);
    const overAll = (verdicts: Verdicts, cost: (scores: Tensor) => Tensor): Tensor =>
      sumOf([verdicts.frame, verdicts.action(actions), verdicts.temporal].map((scores) => tf.mean(cost(scores))));
    const ofReal = judge(weights, real);
    // Another step's action is the wrong one, unless it happens to be the same.
    const others = tf.concat([cut(actions, 0, 1, drawn * freeRun - 1), cut(actions, 0, 0, 1)]);
    const isWrong = tf.reshape(tf.step(tf.sum(tf.abs(tf.sub(others, actions)), 1)), [drawn, freeRun]);
    const held = mapValues(this.discriminators!.parameters, (_, name) => stopGradient(weights[name]));
    return {
      adversarial: overAll(judge(held, fake), (scores) => hinge(scores, 1)),
      discriminator: sumOf([
        overAll(ofReal, (scores) => hinge(scores, 1)),
        overAll(judge(weights, stopGradient(fake)), (scores) => hinge(scores, -1)),
        tf.mean(tf.mul(hinge(ofReal.action(others), -1), isWrong)),
      ]),
    };
  }

  /** The frames that the generator makes when each step is given what the last one drew. */
  private runFree(weights: Tensors, state: Tensors, codes: Tensor, inputs: Tensors): Tensor {
    const { generator } = this;
    const { actions, noise, drawingNoise } = mapValues(inputs, (rows) => byStep(rows, this.settings.freeRun));
    const steps = actions.map((action, step) => {
      const predicted = generator.dynamics.foresee(weights, state, { codes, actions: action, noise: noise[step] }, 1);
      state = predicted.state;
      codes = generator.code.draw(predicted.prediction, drawingNoise[step]);
      return { ...predicted, codes };
    });
    const all = (name: keyof RenderInputs | 'codes'): Tensor => fromSteps(steps.map((step) => step[name]!));
    const renderInputs = { hidden: all('hidden'), context: all('context'), read: generator.memory && all('read') };
    return generator.draw(weights, renderInputs, all('codes')).frame;
  }
}
