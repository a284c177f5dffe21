import type { Random } from '../../arenas/math/random.js';
import type { Columns } from '../rollouts/rollout.js';
import { count } from '../settings.js';

const MAX_CAPACITY = 4_000_000;

/** How many steps a memory holds. */
export const capacity = count.refine((steps) => steps <= MAX_CAPACITY, `A memory holds at most ${MAX_CAPACITY} steps`);

interface MemoryState<Name extends string> {
  readonly added: number;
  readonly columns: Columns<Name>;
}

/** The latest rows of experience. Once it is full, each new row replaces the oldest. */
export class Memory<Name extends string> {
  readonly columns: Columns<Name>;
  private added = 0;

  constructor(
    private readonly capacity: number,
    private readonly widths: Readonly<Record<Name, number>>,
  ) {
    this.columns = this.eachColumn((_, width) => new Float32Array(capacity * width));
  }

  get size(): number {
    return Math.min(this.added, this.capacity);
  }

  get state(): MemoryState<Name> {
    const columns = this.eachColumn((name, width) => this.columns[name].subarray(0, this.size * width));
    return { added: this.added, columns };
  }

  set state({ added, columns }: MemoryState<Name>) {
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

  private eachColumn(make: (name: Name, width: number) => Float32Array): Columns<Name> {
    const entries = Object.entries<number>(this.widths).map(([name, width]) => [name, make(name as Name, width)]);
    return Object.fromEntries(entries);
  }
}
