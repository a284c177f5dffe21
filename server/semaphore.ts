/** Lets only so many pieces of work run at once. The rest start in the order in which they asked. */
export class Semaphore {
  private running = 0;
  private readonly waiters: (() => void)[] = [];

  constructor(private readonly capacity: () => number) {}

  get waiting(): number {
    return this.waiters.length;
  }

  /** Resolves to the function that gives the place back. */
  async acquire(): Promise<() => void> {
    await new Promise<void>((start) => (this.waiters.push(start), this.admit()));
    return () => (this.running--, this.admit());
  }

  async run<Result>(work: () => Promise<Result>): Promise<Result> {
    const release = await this.acquire();
    try {
      return await work();
    } finally {
      release();
    }
  }

  /** Those who still wait get no turn. */
  abandon(): void {
    this.waiters.length = 0;
  }

  private admit(): void {
    for (; this.running < this.capacity() && this.waiters.length > 0; this.running++) this.waiters.shift()!();
  }
}
