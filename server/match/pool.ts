import { on } from 'node:events';
import { availableParallelism } from 'node:os';
import { MessageChannel, type MessagePort } from 'node:worker_threads';
import { Threads } from '../../core/node/threads.js';
import type { Executor } from './executor.js';
import type { Bookmark, Inspected } from './inspection.js';
import type { PlayedMatch } from './play.js';
import type { MatchSpec } from './spec.js';

export const ALL_CORES = availableParallelism();

/** Plays matches on worker threads, so that neither physics nor bots hold up the caller's thread. */
export class MatchPool implements Executor {
  private readonly threads: Threads;

  /** The caller decides how many matches run at once. They spread over the workers, which start when needed. */
  constructor(readonly capacity = ALL_CORES) {
    this.threads = new Threads('dist/server/match/worker.js', capacity);
  }

  play(spec: MatchSpec): Promise<PlayedMatch> {
    return this.threads.run(spec);
  }

  /** Plays with remote seats and spectators at the other end of `port`. */
  playLive(spec: MatchSpec, realTime: boolean, port: MessagePort): Promise<PlayedMatch> {
    return this.threads.run({ spec, realTime, port }, { name: 'playLive', transferList: [port] as never });
  }

  /** A replay's Recording, as MessagePack. `arenas` is its arena's module, or a choice of modules by id. */
  record(replay: Uint8Array, arenas?: string | ReadonlyMap<string, string>): Promise<Uint8Array> {
    return this.threads.run({ replay, arenas }, { name: 'record' });
  }

  /** The same in parts, as it is simulated. The simulation stops when its reader does. */
  async *recordInParts(replay: Uint8Array, arenas?: string | ReadonlyMap<string, string>): AsyncGenerator<Uint8Array> {
    const { port1: own, port2: port } = new MessageChannel();
    const done = this.threads.run({ replay, arenas, port }, { name: 'recordInParts', transferList: [port] as never });
    // A job that never reaches a thread leaves its end of the channel open.
    done.catch(() => port.close());
    try {
      for await (const [part] of on(own, 'message', { close: ['close'] })) yield part;
      await done;
    } finally {
      own.close();
    }
  }

  inspect(
    replay: Uint8Array,
    arenas: string | ReadonlyMap<string, string>,
    step: number,
    from?: Bookmark,
  ): Promise<Inspected> {
    return this.threads.run({ replay, arenas, step, from }, { name: 'inspectAt' });
  }

  /** Abandons running matches. Their bots end with the threads. */
  close(): Promise<void> {
    return this.threads.destroy();
  }
}
