import { COLOURS, frameSizeOf } from '../../../core/camera/fields.js';
import { BATCH, constants, exportOnnx, tf, type Arrays, type Tensor, type Tensors } from '../../engine/index.js';
import { mapValues, sizeOf } from '../../engine/tf.js';
import type { Sizes } from '../settings.js';
import { PALETTE } from './codes.js';
import type { Generator } from './generator.js';
import { cut, flat } from './grid.js';

/** One step of the game, for any number of games at once. docs/formats.md lists its inputs and outputs. */
export function exportGame(generator: Generator, sizes: Sizes, actionSize: number, arrays: Arrays): Uint8Array {
  const { grid, code, dynamics } = generator;
  const parts = Object.entries(dynamics.stateShapes);
  const lengths = parts.map(([, shape]) => sizeOf(shape));
  const widths = {
    lastFrame: frameSizeOf(grid),
    action: actionSize,
    noise: sizes.noise + grid.cells * code.drawingNoise,
    state: lengths.reduce((sum, length) => sum + length),
  };
  const step = ({ lastFrame, action, noise, state }: Tensors): Tensors => {
    const palette: Tensors = arrays[PALETTE]
      ? { [PALETTE]: tf.tensor(arrays[PALETTE], [code.size, grid.area * COLOURS]) }
      : {};
    const weights = { ...constants(generator.parameters, arrays), ...palette };
    const pieces = tf.split(state, lengths, 1);
    const before = Object.fromEntries(parts.map(([name, shape], at) => [name, tf.reshape(pieces[at], [-1, ...shape])]));
    const codes = code.encode(weights, grid.patchesOf(lastFrame)).code;
    const given = { codes, actions: generator.featuresOf(action), noise: cut(noise, 1, 0, sizes.noise) };
    const predicted = dynamics.foresee(weights, before, given, 1, true);
    const onPatches = (): Tensor =>
      tf.reshape(cut(noise, 1, sizes.noise, -1), [-1, grid.rows, grid.columns, code.drawingNoise]);
    const drawn = code.drawingNoise > 0 ? code.draw(predicted.prediction, onPatches()) : predicted.prediction;
    const { mask, ...pictures } = generator.draw(weights, predicted, drawn);
    return {
      ...mapValues(pictures as Tensors, (patches) => grid.pictureOf(patches)),
      ...(mask && { mask: grid.pictureOf(tf.sub(tf.mul(mask, 2), 1)) }),
      reward: predicted.reward,
      end: tf.sigmoid(predicted.endLogit),
      nextState: tf.concat(
        parts.map(([name]) => flat(predicted.state[name])),
        1,
      ),
    };
  };
  return exportOnnx(
    mapValues(widths, (width) => [BATCH, width]),
    step,
  );
}
