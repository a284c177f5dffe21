import { expect, test } from '@jest/globals';
import { Random } from '../../dist/index.js';
import { shuffledRows } from '../../dist/training/algorithms/fitter.js';
import { ReplayBuffer } from '../../dist/training/algorithms/replay-buffer.js';
import { advantagesOf, lookAheadOf, standardisedInBands } from '../../dist/training/algorithms/returns.js';

/** Three steps of three players. The middle step terminates the first's episode and truncates the second's. */
const rollout = {
  players: 3,
  rewards: Float32Array.of(1, 1, 1, 2, 2, 2, 4, 4, 4),
  terminated: Uint8Array.of(0, 0, 0, 1, 0, 0, 0, 0, 0),
  truncated: Uint8Array.of(0, 0, 0, 0, 1, 0, 0, 0, 0),
  columns: { value: new Float32Array(9).fill(8) },
  next: { value: Float32Array.of(8, 8, 8, 16, 16, 8, 8, 8, 8) },
};

test('with a lambda of 1, targets are discounted returns that look past a time limit but not past a termination', () => {
  const { target, advantage } = advantagesOf(rollout, 0.5, 1);
  expect([...target]).toEqual([2, 6, 4, 2, 10, 6, 8, 8, 8]);
  expect([...advantage]).toEqual([...target].map((value) => value - 8));
});

test('with a lambda of 0, a target looks one step ahead', () => {
  expect([...advantagesOf(rollout, 0.5, 0).target]).toEqual([5, 5, 5, 2, 10, 6, 8, 8, 8]);
});

test('a look-ahead counts only where the rollout shows all of it, or the episode terminates', () => {
  const { rows, sums } = lookAheadOf(rollout, 2);
  expect(rows.map((row) => [row, sums[row]])).toEqual([
    [0, 3],
    [1, 3],
    [2, 3],
    [3, 2],
    [5, 6],
  ]);
});

test('in bands of value, a crash does not drown the advantages of quiet steps, and counts less for the critic', () => {
  const values = Float32Array.of(0.1, -30, 0.2, -20);
  const { advantage, weight } = standardisedInBands(Float32Array.of(-1, 12, 1, -6), values, 2);
  expect([...advantage]).toEqual([-1, 1, 1, -1].map((value) => expect.closeTo(value)));
  expect([...weight]).toEqual([1.8, 0.2, 1.8, 0.2].map((value) => expect.closeTo(value)));
});

test.each([2, 3, 9])('of %i bands, one with no variance or no steps leaves the others some weight', (bands) => {
  const { advantage, weight } = standardisedInBands(Float32Array.of(0, 0, -5, 5), Float32Array.of(1, 2, 3, 4), bands);
  expect([...advantage].every(Number.isFinite)).toBe(true);
  expect(Math.min(...weight)).toBeGreaterThan(0.005);
});

test('each epoch has every row once, in an order of its own', () => {
  const rows = shuffledRows(20, 2, new Random(1));
  const epochs = [rows.slice(0, 20), rows.slice(20)];
  expect(epochs[0]).not.toEqual(epochs[1]);
  for (const epoch of epochs) expect([...epoch.sort()]).toEqual([...Array(20).keys()]);
});

test('a full memory replaces its oldest rows, and goes on the same from its state', () => {
  const [memory, resumed] = [new ReplayBuffer(3, { x: 2 }), new ReplayBuffer(3, { x: 2 })];
  const source = { x: Float32Array.of(0, 0, 1, 1, 2, 2, 3, 3, 4, 4) };
  memory.add(source, [0, 1, 2, 3]);
  resumed.state = memory.state;
  resumed.add(source, [4]);
  expect([...resumed.columns.x]).toEqual([3, 3, 4, 4, 2, 2]);
});
