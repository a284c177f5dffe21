// Statistics and filters for a quantity that has one value in each frame.
import { clamp } from '../core/math/index.js';

export const mean = (values: readonly number[]): number =>
  values.reduce((sum, value) => sum + value, 0) / Math.max(1, values.length);

export const quantile = (values: readonly number[], share: number): number =>
  Float64Array.from(values).sort()[Math.round(share * (values.length - 1))];

/** The first item with the lowest cost. */
export function cheapest<Item>(items: readonly Item[], cost: (item: Item) => number): Item {
  const costs = items.map((item) => cost(item));
  return items[costs.reduce((best, value, index) => (value < costs[best] ? index : best), 0)];
}

/** At most `count` items, evenly spaced. */
export function spread<Item>(items: readonly Item[], count: number): readonly Item[] {
  if (items.length <= count) return items;
  return Array.from({ length: count }, (_, index) => items[Math.floor((index * items.length) / count)]);
}

/** Rises smoothly from 0 at `from` to 1 at `to`. */
export function smoothstep(from: number, to: number, value: number): number {
  const share = clamp((value - from) / (to - from), 0, 1);
  return share * share * (3 - 2 * share);
}

/** Joins known values by straight lines and holds them to either end. With none known, all are `otherwise`. */
export function fillGaps(values: readonly (number | undefined)[], otherwise: number): number[] {
  const filled: number[] = [];
  for (const [index, value] of values.entries()) {
    if (value === undefined) continue;
    const from = filled.at(-1) ?? value;
    const steps = index + 1 - filled.length;
    for (let step = 1; step <= steps; step++) filled.push(from + ((value - from) * step) / steps);
  }
  while (filled.length < values.length) filled.push(filled.at(-1) ?? otherwise);
  return filled;
}

/** A triangular average of the values within `radius` frames. */
export function smooth(values: readonly number[], radius: number): number[] {
  return values.map((_, index) => {
    let sum = 0;
    for (let step = -radius; step <= radius; step++) {
      sum += (radius + 1 - Math.abs(step)) * values[clamp(index + step, 0, values.length - 1)];
    }
    return sum / (radius + 1) ** 2;
  });
}

/** The whole steps in a span of that many, allowing for rounding that leaves it a hair short. */
export const stepsWithin = (span: number): number => Math.floor(span + 1e-6);
