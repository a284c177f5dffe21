import type { Random } from '../../core/math/index.js';
import { InputError } from '../../core/errors.js';
import { mapValues } from '../../core/records.js';
import type { Policy } from '../policy/policy.js';
import type { Columns } from '../rollouts/rollout.js';
import { count } from '../settings.js';

const MAX_CAPACITY = 4_000_000;
export const MAX_BUFFER_NUMBERS = 2 ** 28;

/** How many steps the replay buffer holds. */
export const capacity = count.refine(
  (steps) => steps <= MAX_CAPACITY,
  `A replay buffer holds at most ${MAX_CAPACITY} steps`,
);

export function checkImageCapacity({ settings, featureSize }: Policy, steps: number): void {
  if (settings.camera && steps * featureSize > MAX_BUFFER_NUMBERS)
    throw new InputError(`A replay buffer of ${steps} steps of these images would pass 1 GiB. Lower "memory".`);
}

interface BufferState<Name extends string> {
  readonly added: number;
  readonly columns: Columns<Name>;
}

/** The latest rows of experience. Once it is full, each new row replaces the oldest. */
export class ReplayBuffer<Name extends string> {
  readonly columns: Columns<Name>;
  private added = 0;

  constructor(
    readonly capacity: number,
    private readonly widths: Readonly<Record<Name, number>>,
    allocate = (width: number, _: Name): Float32Array => new Float32Array(capacity * width),
  ) {
    this.columns = mapValues(widths, allocate);
  }

  get size(): number {
    return Math.min(this.added, this.capacity);
  }

  get state(): BufferState<Name> {
    const columns = mapValues(this.widths, (width, name) => this.columns[name].subarray(0, this.size * width));
    return { added: this.added, columns };
  }

  set state({ added, columns }: BufferState<Name>) {
    this.added = added;
    for (const name in columns) this.columns[name].set(columns[name]);
  }

  add(source: Columns<Name>, rows: Iterable<number>): void {
    for (const row of rows) {
      const slot = this.added++ % this.capacity;
      for (const name in this.widths) {
        const width = this.widths[name];
        this.columns[name].set(source[name].subarray(row * width, (row + 1) * width), slot * width);
      }
    }
  }

  /** Rows drawn at random, with replacement. */
  draw(count: number, random: Random): Uint32Array {
    return new Uint32Array(count).map(() => random.below(this.size));
  }
}

/**
 * A replay buffer for each kind of episode, with a fixed share of the room and of every draw. So a kind whose episodes are
 * short or rare is learned from as much as it was meant to be (Wurman et al., 2022).
 */
export class StratifiedBuffer<Name extends string> {
  /** The strata lie end to end in these. */
  readonly columns: Columns<Name>;
  private readonly strata: readonly { buffer: ReplayBuffer<Name>; weight: number; firstRow: number }[];

  constructor(capacity: number, widths: Readonly<Record<Name, number>>, weights: readonly number[]) {
    const total = weights.reduce((sum, weight) => sum + weight);
    const sizes = weights.map((weight) => Math.ceil((capacity * weight) / total));
    const rows = sizes.reduce((sum, size) => sum + size);
    this.columns = new ReplayBuffer(rows, widths).columns;
    let end = 0;
    this.strata = sizes.map((size, index) => {
      const firstRow = (end += size) - size;
      const part = (width: number, name: Name): Float32Array =>
        this.columns[name].subarray(firstRow * width, (firstRow + size) * width);
      return { buffer: new ReplayBuffer(size, widths, part), weight: weights[index], firstRow };
    });
  }

  get size(): number {
    return this.strata.reduce((sum, { buffer }) => sum + buffer.size, 0);
  }

  get state(): BufferState<Name>[] {
    return this.strata.map(({ buffer }) => buffer.state);
  }

  set state(states: BufferState<Name>[]) {
    this.strata.forEach(({ buffer }, index) => (buffer.state = states[index]));
  }

  /** Adds every row, each to the stratum that `strata` gives for it. */
  add(source: Columns<Name>, strata: Uint8Array): void {
    const rows = this.strata.map((): number[] => []);
    strata.forEach((stratum, row) => rows[stratum].push(row));
    this.strata.forEach(({ buffer }, stratum) => buffer.add(source, rows[stratum]));
  }

  /** Rows of `columns`. A stratum that is still empty leaves its share to the others. */
  draw(count: number, random: Random): Uint32Array {
    const filled = this.strata.filter(({ buffer }) => buffer.size > 0);
    const total = filled.reduce((sum, { weight }) => sum + weight, 0);
    const rows = new Uint32Array(count);
    // The random start gives a share of less than one row its chance.
    let [at, end] = [0, random.next()];
    for (const { buffer, weight, firstRow } of filled) {
      end += (count * weight) / total;
      while (at < Math.min(count, Math.floor(end))) rows[at++] = firstRow + random.below(buffer.size);
    }
    return rows;
  }
}
