import { expect, test } from '@jest/globals';
import { Random } from '../../dist/index.js';
import { CODES } from '../../dist/training/world-model/model/codes.js';
import { Grid } from '../../dist/training/world-model/model/grid.js';
import { BackgroundMemory } from '../../dist/training/world-model/model/memory.js';
import { fitPalette } from '../../dist/training/world-model/model/palette.js';
import { scrolled, shiftLoss } from '../../dist/training/world-model/model/shift.js';
import { withGradients } from '../../dist/training/engine/gradients.js';
import { convolution3d, lstm, shapesOf, tf } from '../../dist/training/engine/index.js';
import { engine, largestDifference, randomArrays, runOnce } from '../engine/support.js';

const [BACK, NONE, FORWARD] = [0, 1, 2].map((tap) => () => tf.tensor([[0, 0, 0].with(tap, 1)]));
const counting = (rows, columns) =>
  tf.tensor(
    [...Array(rows * columns).keys()].map((n) => n + 1),
    [1, rows, columns, 1],
  );

async function valuesOf(compute) {
  const { values } = await runOnce(engine, {}, () => ({ values: compute() }), {});
  return [...values];
}

test('a frame is cut into patches and joined again', async () => {
  const grid = new Grid(6, 4, 2);
  const frame = Uint8Array.from({ length: 72 }, (_, at) => 3 * at);
  const patches = () => grid.patchesOf(tf.tensor([...frame], [1, 72]));
  const oneByOne = [0, 1, 2, 3, 4, 5].flatMap((cell) => [...grid.patchAt(frame, cell)]);
  expect(largestDifference(await valuesOf(patches), oneByOne)).toBeLessThan(1e-6);
  expect(largestDifference(await valuesOf(() => grid.pictureOf(patches())), frame)).toBeLessThan(1e-4);
});

test('scrolling forward brings the next cell to each place, and zeros from beyond the view', async () => {
  // prettier-ignore
  expect(await valuesOf(() => scrolled(counting(2, 3), [NONE(), FORWARD()]))).toEqual([
    0, 0, 0, 0, 0,
    1, 2, 3, 0, 0,
    4, 5, 6, 0, 0,
    0, 0, 0, 0, 0,
  ]);
});

test('only the kernel that explains a pair of maps costs nothing', async () => {
  const view = (top) => tf.slice(counting(5, 4), [0, top, 0, 0], [1, 4, 4, 1]);
  const costOf = async (kernel) => (await valuesOf(() => shiftLoss([kernel(), NONE()], view(0), view(1))))[0];
  expect(await costOf(FORWARD)).toBeCloseTo(0);
  expect(Math.min(await costOf(NONE), await costOf(BACK))).toBeGreaterThan(1);
});

test('memory gives back what was written, shifted as attention has moved, and also round its edge', async () => {
  const memory = new BackgroundMemory(new Grid(3, 2, 1), { memorySide: 5, memoryDepth: 1 }, 1);
  const readAfter = (...kernels) =>
    valuesOf(() => {
      const start = memory.settled(tf.zeros([1, 5]));
      const map = memory.write(tf.zeros([1, 5, 5, 1]), memory.window([start, start]), counting(2, 3));
      const column = kernels.reduce((attention, kernel) => memory.moved(attention, kernel()), start);
      return memory.read(map, memory.window([start, column]));
    });
  expect(await readAfter(FORWARD)).toEqual([2, 3, 0, 5, 6, 0]);
  expect(await readAfter(BACK)).toEqual([0, 1, 2, 0, 4, 5]);
  expect(await readAfter(BACK, BACK, NONE, FORWARD, FORWARD)).toEqual([1, 2, 3, 4, 5, 6]);
});

test('a palette gives a rare patch a tile of its own', () => {
  const patches = [...Array(500).fill([0, 0]), ...Array(500).fill([0.5, 0]), [-1, 1]].map((patch) =>
    Float32Array.from(patch),
  );
  const palette = fitPalette(patches, 4, new Random(0));
  const tiles = [0, 2, 4].map((at) => palette.subarray(at, at + 2).join());
  expect(tiles.sort()).toEqual(['-1,1', '0,0', '0.5,0']);
});

test('noise picks one tile by its chance, and never a very unlikely one', async () => {
  const { draw } = CODES.tiles(undefined, { tiles: 4 });
  const noise = () => tf.tensor(Array.from({ length: 1000 }, (_, at) => [(at + 0.5) / 1000]));
  const logits = () => tf.tile(tf.log([[0.002, 0.2495, 0, 0.7485]]), [1000, 1]);
  expect(await valuesOf(() => tf.sum(draw(logits(), noise()), 0))).toEqual([0, 250, 0, 750]);
});

test('a 3-D convolution sums over time, height and width', async () => {
  const layer = convolution3d('c', [2, 3, 3], 1, 1);
  const shapes = { ...shapesOf(layer.parameters), clip: [1, 3, 2, 2, 1] };
  const arrays = randomArrays(shapes, 1);
  const { maps } = await runOnce(engine, shapes, (all) => ({ maps: layer.apply(all, all.clip) }), arrays);
  const placeOf = (at) => [at >> 2, (at >> 1) & 1, at & 1];
  const expected = Array.from({ length: 8 }, (_, output) =>
    arrays.clip.reduce((sum, value, input) => {
      const [time, down, right] = placeOf(input).map((place, axis) => place - placeOf(output)[axis]);
      return time === 0 || time === 1 ? sum + value * arrays['c/weight'][2 * (3 * down + right + 4) + time] : sum;
    }, arrays['c/bias'][0]),
  );
  expect(largestDifference(maps, expected)).toBeLessThan(1e-5);
});

test('gradients through an LSTM, a kernel and the memory are those that finite differences give', async () => {
  const cell = lstm('l', 2, 3);
  const memory = new BackgroundMemory(new Grid(2, 2, 1), { memorySide: 4, memoryDepth: 1 }, 1);
  const shapes = { ...shapesOf(cell.parameters), input: [1, 2], map: [1, 4, 4, 1] };
  const loss = (all) => {
    let state = { hidden: tf.zeros([1, 3]), cell: tf.zeros([1, 3]) };
    for (let step = 0; step < 2; step++) state = cell.step(all, cell.project(all, all.input), state);
    const attention = memory.moved(memory.settled(tf.zeros([1, 4])), tf.softmax(state.hidden));
    const window = memory.window([attention, attention]);
    return { loss: tf.sum(tf.square(memory.read(memory.write(all.map, window, counting(2, 2)), window))) };
  };
  const program = await engine.compile(shapes, (all) => {
    const { outputs, gradients } = withGradients(all, () => loss(all));
    return {
      ...outputs,
      ...Object.fromEntries(Object.entries(gradients).map(([name, slope]) => [`d ${name}`, slope])),
    };
  });
  const arrays = randomArrays(shapes, 2);
  const exact = await program.run(arrays);
  for (const [name, values] of Object.entries(arrays)) {
    const at = async (index, nudge) =>
      (await program.run({ ...arrays, [name]: values.with(index, values[index] + nudge) })).loss[0];
    const slopes = [];
    for (const index of values.keys()) slopes.push(((await at(index, 0.01)) - (await at(index, -0.01))) / 0.02);
    expect(largestDifference(exact[`d ${name}`], slopes)).toBeLessThan(2e-3);
  }
  await program.dispose();
});
