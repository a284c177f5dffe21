// What a step turned out to be worth. These are pure functions of a rollout.
import type { RolloutBuffers } from '../rollouts/rollout.js';

/**
 * Generalised advantage estimation (Schulman et al., 2016, equation 16), from a rollout with a `value` column.
 * Only termination makes the future worthless: a time limit or the rollout's end leaves the next value standing.
 */
export function advantagesOf(
  { players, rewards, terminated, truncated, columns, next }: RolloutBuffers,
  gamma: number,
  lambda: number,
): { advantage: Float32Array; target: Float32Array } {
  const advantage = new Float32Array(rewards.length);
  for (let row = rewards.length - 1; row >= 0; row--) {
    const tdError = rewards[row] + (terminated[row] ? 0 : gamma * next.value[row]) - columns.value[row];
    const goesOn = !terminated[row] && !truncated[row] && row + players < rewards.length;
    advantage[row] = tdError + (goesOn ? gamma * lambda * advantage[row + players] : 0);
  }
  return { advantage, target: advantage.map((value, row) => value + columns.value[row]) };
}

/**
 * The plain sum of each step's reward and those of the `steps - 1` after it, or up to the episode's termination.
 * `rows` are those for which the rollout shows that much.
 */
export function lookAheadOf(
  { players, rewards, terminated, truncated }: RolloutBuffers,
  steps: number,
): { rows: number[]; sums: Float32Array } {
  const rows = [];
  const sums = new Float32Array(rewards.length);
  for (let first = 0; first < rewards.length; first++) {
    for (let row = first, seen = 1; row < rewards.length; row += players, seen++) {
      sums[first] += rewards[row];
      const complete = seen === steps || terminated[row];
      if (complete) rows.push(first);
      if (complete || truncated[row]) break;
    }
  }
  return { rows, sums };
}

/**
 * For each step: the discounted sum of up to `steps` rewards from it on, the row of the last of them, and the discount
 * on whatever follows that. A sum stops short at the end of its episode or of the rollout.
 */
export function nStepReturnsOf(
  { players, rewards, terminated, truncated }: RolloutBuffers,
  steps: number,
  gamma: number,
): { reward: Float32Array; discount: Float32Array; lastRows: Uint32Array } {
  const [reward, discount] = [new Float32Array(rewards.length), new Float32Array(rewards.length)];
  const lastRows = new Uint32Array(rewards.length);
  for (let first = 0; first < rewards.length; first++) {
    for (let row = first, seen = 0, weight = 1; row < rewards.length && seen < steps; row += players, seen++) {
      reward[first] += weight * rewards[row];
      weight *= gamma;
      discount[first] = terminated[row] ? 0 : weight;
      lastRows[first] = row;
      if (terminated[row] || truncated[row]) break;
    }
  }
  return { reward, discount, lastRows };
}

function momentsOf(values: Float32Array): { mean: number; variance: number } {
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  return { mean, variance: values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / values.length };
}

const TINY = 1e-12;
/** A band counts as having at least this share of the whole variance. One with none would take all the weight. */
const QUIETEST_BAND = 1e-4;

/** With a mean of 0 and a standard deviation of 1, so that the size of rewards does not set the size of updates. */
export function standardised(values: Float32Array): Float32Array {
  const { mean, variance } = momentsOf(values);
  const scale = 1 / Math.sqrt(variance + TINY);
  return values.map((value) => (value - mean) * scale);
}

/**
 * Standardises advantages within equal bands of the critic's `values`, so that a few states with noisy returns do not
 * drown the rest. A step's `weight`, 1 on average, is the inverse of its band's standard deviation.
 */
export function standardisedInBands(
  advantages: Float32Array,
  values: Float32Array,
  bands: number,
): { advantage: Float32Array; weight: Float32Array } {
  const order = Uint32Array.from(values.keys()).sort((a, b) => values[a] - values[b]);
  const [advantage, scales] = [new Float32Array(order.length), new Float32Array(order.length)];
  const least = QUIETEST_BAND * momentsOf(advantages).variance;
  for (let band = 0; band < bands; band++) {
    const rows = order.subarray((band * order.length) / bands, ((band + 1) * order.length) / bands);
    const { mean, variance } = momentsOf(Float32Array.from(rows, (row) => advantages[row]));
    const scale = 1 / Math.sqrt(Math.max(variance, least) + TINY);
    for (const row of rows) [advantage[row], scales[row]] = [(advantages[row] - mean) * scale, scale];
  }
  const { mean } = momentsOf(scales);
  return { advantage, weight: scales.map((scale) => scale / mean) };
}

/** The share of the targets' variance that the critic foresaw: 1 at best, and 0 for a constant guess. */
export const explainedVariance = (advantage: Float32Array, target: Float32Array): number =>
  1 - momentsOf(advantage).variance / (momentsOf(target).variance + TINY);
