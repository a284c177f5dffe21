import type { Executor } from '../match/executor.js';
import { Semaphore } from '../semaphore.js';
import type { Player } from '../tournament/watch-inputs.js';

/** Shares an executor among ladders and tournaments. They get their turns in the order in which they asked. */
export class Lanes {
  private opening?: Promise<Executor>;
  private turns?: Semaphore;

  /** `open` is called when the first match is due, and again if it failed. */
  constructor(private readonly open: () => Promise<Executor>) {}

  /** Runs `work`, which plays one match, as soon as there is room. So it can leave its choice of match until then. */
  async inTurn<Result>(work: (executor: Executor) => Promise<Result>): Promise<Result> {
    const executor = await this.executor();
    return (this.turns ??= new Semaphore(() => executor.capacity)).run(() => work(executor));
  }

  /** For a tournament. */
  async player(): Promise<Player> {
    const executor = await this.executor();
    return {
      get capacity() {
        return executor.capacity;
      },
      play: (spec) => this.inTurn(() => executor.play(spec)),
    };
  }

  /** Those who still wait get no turn. */
  async close(): Promise<void> {
    this.turns?.abandon();
    await (await this.opening?.catch(() => undefined))?.close();
  }

  private executor(): Promise<Executor> {
    return (this.opening ??= this.open().catch((error: unknown) => {
      this.opening = undefined;
      throw error;
    }));
  }
}
