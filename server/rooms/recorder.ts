import { readFile } from 'node:fs/promises';
import { bookmarking, type Inspector } from '../match/inspection.js';
import type { MatchPool } from '../match/pool.js';
import { Semaphore } from '../semaphore.js';
import type { Inspection } from '../wire.js';
import { Refusal } from './access.js';
import type { Shelved } from './shelf.js';

/** Making a recording simulates its whole match. */
const MAX_AT_ONCE = 8;
/** A whole class may open a replay at the same moment. */
const MAX_WAITING = 256;
/** The replays whose bookmarks are kept. */
const MAX_INSPECTED = 4;

/** A replay's file, or its bytes. */
type Key = string | Uint8Array;

/** Turns replays into recordings, when they are asked for. */
export class Recorder {
  private readonly places = new Semaphore(() => MAX_AT_ONCE);
  /** With the least recently used first. */
  private readonly inspectors = new Map<Key, Inspector>();

  /** `arenas` has the module of each arena that the server offers, by its id. */
  constructor(
    private readonly pool: MatchPool,
    private readonly arenas: ReadonlyMap<string, string>,
  ) {}

  ofFile(file: string, arenaSource?: string): Shelved {
    return this.of(file, () => readFile(file), arenaSource);
  }

  ofBytes(replay: Uint8Array, arenaSource?: string): Shelved {
    return { ...this.of(replay, async () => replay, arenaSource), isInMemory: true };
  }

  private of(key: Key, replay: () => Promise<Uint8Array>, arenaSource?: string): Shelved {
    const arenas = arenaSource ?? this.arenas;
    const load = (): Promise<Uint8Array> => this.inPlace(async () => this.pool.record(await replay(), arenas));
    const inspect = (step: number): Promise<Inspection> =>
      this.inPlace(() => this.inspectorOf(key, replay, arenas)(step));
    return { replay, load, inspect, parts: () => this.partsOf(replay, arenas) };
  }

  private inspectorOf(
    key: Key,
    replay: () => Promise<Uint8Array>,
    arenas: string | ReadonlyMap<string, string>,
  ): Inspector {
    const { inspectors, pool } = this;
    const inspector =
      inspectors.get(key) ?? bookmarking(async (step, from) => pool.inspect(await replay(), arenas, step, from));
    inspectors.delete(key);
    inspectors.set(key, inspector);
    if (inspectors.size > MAX_INSPECTED) inspectors.delete(inspectors.keys().next().value!);
    return inspector;
  }

  private async inPlace<Result>(work: () => Promise<Result>): Promise<Result> {
    const release = await this.claimPlace();
    return work().finally(release);
  }

  private async *partsOf(
    replay: () => Promise<Uint8Array>,
    arenas: string | ReadonlyMap<string, string>,
  ): AsyncGenerator<Uint8Array> {
    const release = await this.claimPlace();
    try {
      yield* this.pool.recordInParts(await replay(), arenas);
    } finally {
      release();
    }
  }

  /** Returns what gives the place back. */
  private claimPlace(): Promise<() => void> {
    if (this.places.waiting >= MAX_WAITING) throw new Refusal(503, 'The server is busy. Try again.');
    return this.places.acquire();
  }
}
