import { Threads } from '../../core/node/threads.js';
import { ALL_CORES } from '../../server/match/pool.js';
import type { Ending } from './order.js';
import { hasCome, type Runner, type Stop, type SweepRun } from './runner.js';
import type { ThreadTask } from './worker.js';

const CHECK_EVERY_MS = 100;

/** Trains each run on a thread of this process. */
export class ThreadRunner implements Runner {
  private readonly idle: Threads[] = [];

  constructor(readonly capacity = ALL_CORES) {}

  async train({ order, folder, onProgress }: SweepRun, stop: Stop): Promise<Ending> {
    // Each is a pool of one, so that its messages are those of one run.
    const thread = this.idle.pop() ?? new Threads('dist/training/sweeps/worker.js', 1);
    const stopped = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
    const timer = setInterval(() => Atomics.store(stopped, 0, Number(hasCome(stop))), CHECK_EVERY_MS);
    try {
      return await thread.on('message', onProgress).run({ order, folder, stopped } satisfies ThreadTask);
    } finally {
      clearInterval(timer);
      this.idle.push(thread.off('message', onProgress));
    }
  }

  async close(): Promise<void> {
    await Promise.all(this.idle.map((thread) => thread.destroy()));
  }
}
