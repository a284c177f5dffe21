import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { scramble } from './hash.js';

export const MAX_SEED = 0xffffffff;

/** An independent seed for each path of whole numbers below `seed`. */
export const deriveSeed = (seed: number, ...path: readonly number[]): number =>
  path.reduce((derived, step) => scramble(derived + scramble(step + 0x9e3779b9)), scramble(seed ^ 0x6a09e667));

/** Seeded random numbers, which are the same on every machine. */
export class Random {
  private readonly generator: { next(): number };

  constructor(seed: number) {
    this.generator = xoroshiro128plus(deriveSeed(seed) | 0);
  }

  /** Uniform in 0..1, never 1. */
  next(): number {
    // The generator's first outputs follow its seed closely, hence the scramble.
    return scramble(this.generator.next()) / (MAX_SEED + 1);
  }

  between(min: number, max: number): number {
    return min + (max - min) * this.next();
  }

  /** A whole number in 0..count-1. */
  below(count: number): number {
    return Math.floor(count * this.next());
  }
}
