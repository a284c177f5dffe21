import { readFile } from 'node:fs/promises';
import type { MatchPool } from '../match/pool.js';
import { Refusal } from './access.js';
import type { Shelved } from './shelf.js';

/** Making a recording simulates its whole match. */
const MAX_AT_ONCE = 8;

/** Turns replays into recordings, when they are asked for. */
export class Recorder {
  private underWay = 0;

  /** `arenas` has the module of each arena that the server offers, by its id. */
  constructor(
    private readonly pool: MatchPool,
    private readonly arenas: ReadonlyMap<string, string>,
  ) {}

  ofFile(file: string, arenaSource?: string): Shelved {
    return this.of(() => readFile(file), arenaSource);
  }

  ofBytes(replay: Uint8Array, arenaSource?: string): Shelved {
    return { ...this.of(async () => replay, arenaSource), isInMemory: true };
  }

  private of(replay: () => Promise<Uint8Array>, arenaSource?: string): Shelved {
    const arenas = arenaSource ?? this.arenas;
    const load = async (): Promise<Uint8Array> => {
      const release = this.claimPlace();
      try {
        return await this.pool.record(await replay(), arenas);
      } finally {
        release();
      }
    };
    return { replay, load, parts: () => this.partsOf(replay, arenas) };
  }

  private async *partsOf(
    replay: () => Promise<Uint8Array>,
    arenas: string | ReadonlyMap<string, string>,
  ): AsyncGenerator<Uint8Array> {
    const release = this.claimPlace();
    try {
      yield* this.pool.recordInParts(await replay(), arenas);
    } finally {
      release();
    }
  }

  /** Returns what gives the place back. */
  private claimPlace(): () => void {
    if (this.underWay >= MAX_AT_ONCE) throw new Refusal(503, 'The server is busy. Try again.');
    this.underWay++;
    return () => void this.underWay--;
  }
}
