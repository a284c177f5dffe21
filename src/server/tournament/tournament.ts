import type { PlayedMatch } from '../match/play.js';
import { ALL_CORES, MatchPool } from '../match/pool.js';
import type { MatchSpec } from '../match/spec.js';
import {
  planTournament,
  roundRobin,
  specOf,
  type Fixture,
  type TournamentPlan,
  type TournamentRequest,
} from './plan.js';
import { tabulate, type Table } from './standings.js';
import { ResultStore, type StoredMatch } from './store.js';

export interface RunOptions {
  /** How many matches run at once. By default, one for each core. */
  readonly workers?: number;
  /** Stops at once. Finished matches are kept, and the others are played when the tournament is resumed. */
  readonly signal?: AbortSignal;
  /** Takes over the matches that worker threads alone cannot play, such as those of remote bots. */
  readonly playElsewhere?: (spec: MatchSpec) => Promise<PlayedMatch> | undefined;
  readonly onMatch?: (match: StoredMatch) => void;
}

/** A plan, and as much of it as its folder shows to have been played. */
export class Tournament {
  readonly fixtures: readonly Fixture[];
  private readonly store: ResultStore;
  private readonly stored: Map<string, StoredMatch>;
  private latestTable?: Table;

  constructor(
    readonly plan: TournamentPlan,
    folder: string,
  ) {
    this.fixtures = roundRobin(plan);
    this.store = new ResultStore(folder, plan);
    this.stored = this.store.matches();
  }

  /** The folder may also hold matches of bots that are no longer entered. Those stay there, and do not count. */
  played(): (StoredMatch & Fixture)[] {
    return this.fixtures.flatMap((fixture) => {
      const match = this.stored.get(fixture.key);
      return match ? [{ ...fixture, ...match }] : [];
    });
  }

  table(): Table {
    return (this.latestTable ??= tabulate(this.plan.entrants, this.played()));
  }

  /** Plays what is still to be played. Call it once. */
  async run({ workers = ALL_CORES, signal, playElsewhere, onMatch }: RunOptions = {}): Promise<Table> {
    const pool = new MatchPool(workers);
    const queue = this.fixtures.filter(({ key }) => !this.stored.has(key)).reverse();
    let running = true;
    const lane = async (): Promise<void> => {
      for (let fixture = queue.pop(); fixture; fixture = queue.pop()) {
        const spec = specOf(this.plan, fixture);
        const played = await (playElsewhere?.(spec) ?? pool.play(spec));
        if (!running) return;
        const match = this.store.add(fixture.key, played);
        this.stored.set(fixture.key, match);
        this.latestTable = undefined;
        onMatch?.(match);
      }
    };
    try {
      const stopped = new Promise((resolve) => signal?.addEventListener('abort', resolve));
      if (!signal?.aborted) await Promise.race([Promise.all(Array.from({ length: workers }, lane)), stopped]);
    } finally {
      running = false;
      this.store.close();
      await pool.close();
    }
    return this.table();
  }
}

/** Plays a round robin, or what is left of the one in the folder `out`. */
export async function runTournament(
  request: TournamentRequest & RunOptions & { readonly out: string },
): Promise<Table> {
  return new Tournament(await planTournament(request), request.out).run(request);
}
