import { Inputs } from '../../agents/inputs.js';
import { InputError } from '../../core/errors.js';
import { MatchPool } from '../match/pool.js';
import type { MatchResult } from '../match/result.js';
import { Draw, type Fixture } from './draw.js';
import type { Rounds } from './formats/format.js';
import { FORMATS } from './formats/registry.js';
import { gradesOf } from './grades.js';
import { plannedMatches, planTournament, type TournamentPlan, type TournamentRequest } from './plan.js';
import { playFixtures } from './play-fixtures.js';
import { tabulate, withNashAverages, type Marks, type Table } from './standings.js';
import { ResultStore, type StoredMatch } from './store.js';
import { watchingInputs, type Player } from './watch-inputs.js';

export interface RunOptions {
  /** Stops at once. Finished matches are kept, and the others are played when the tournament is resumed. */
  readonly signal?: AbortSignal;
  readonly onMatch?: (match: StoredMatch & Pick<Fixture, 'key'>) => void;
}

/** A crash, or a failure to start, may be the fault of the machine, as when it lacks a package. */
export const mayBeMended = ({ seconds, teams }: MatchResult): boolean =>
  teams.some(({ status }) => status === 'crashed' || (status !== 'ok' && seconds === 0));

/** A plan, and as much of it as its folder shows to have been played. */
export class Tournament {
  isFinished = false;
  private readonly stored: Map<string, StoredMatch>;
  /** The keys of stored matches that are to be played again. */
  private readonly outdated = new Set<string>();
  private readonly marks: (Marks | undefined)[] = [];
  private readonly rounds: Rounds;
  /** Those of the rounds so far. Later rounds may depend on their results. */
  private readonly drawn: (readonly Fixture[])[] = [];
  private latestTable?: Table;

  private constructor(
    readonly plan: TournamentPlan,
    readonly store: ResultStore,
    readonly inputs: readonly Inputs[] = [],
    private readonly isOutdated: (result: MatchResult, labels: readonly string[]) => boolean = () => false,
  ) {
    this.stored = store.matches();
    this.rounds = FORMATS[plan.format].rounds(new Draw(plan), this.marks);
    this.advance();
  }

  /**
   * Starts a tournament in a folder, or takes up the one that is there. A match that an identical bot played under
   * another name is played again, since its replay and its logs carry that name.
   */
  static create(plan: TournamentPlan, folder: string, { reuse = false } = {}): Tournament {
    const inputs = plan.entrants.map((agent) => new Inputs(agent, folder));
    const [store, revised] = ResultStore.create(folder, plan, inputs, reuse);
    const isOutdated = (result: MatchResult, labels: readonly string[]): boolean =>
      result.teams.some(({ agent }, side) => agent !== labels[side]) || mayBeMended(result);
    return new Tournament(revised, store, inputs, isOutdated);
  }

  /** The tournament that was last run in a folder. */
  static open(folder: string): Tournament {
    const store = ResultStore.open(folder);
    const plan = store.plan();
    if (!plan) throw new InputError(`The tournament in ${folder} never started.`);
    return new Tournament(plan, store);
  }

  /** How many matches there will be, as far as is known. */
  get scheduled(): number {
    return Math.max(
      plannedMatches(this.plan),
      this.drawn.reduce((sum, { length }) => sum + length, 0),
    );
  }

  /** The folder may also hold matches of bots that are no longer entered. Those stay there, and do not count. */
  played(): (StoredMatch & Fixture)[] {
    return this.drawn.flatMap((round) => this.playedOf(round));
  }

  table(): Table {
    if (this.latestTable) return this.latestTable;
    const played = this.played();
    const table = tabulate(this.plan.entrants, played, this.plan.fullMarks ? gradesOf(this.plan, played) : this.marks);
    return (this.latestTable = this.isFinished ? withNashAverages(table) : table);
  }

  /** Plays what is still to be played. */
  run(executor: Player, options: RunOptions = {}): Promise<Table> {
    return watchingInputs(
      this.inputs,
      executor,
      (watched) => this.playRounds(watched, options),
      (entrant, news) => this.store.noteInputs(this.plan.entrants[entrant], news),
    );
  }

  private async playRounds(executor: Player, { signal, onMatch }: RunOptions): Promise<Table> {
    let stop!: () => void;
    const stopped = new Promise<void>((resolve) => (stop = resolve));
    signal?.addEventListener('abort', stop);
    const play: Player['play'] = async (spec) => (signal?.throwIfAborted(), executor.play(spec));
    const entered = { ...this.plan, entrants: this.inputs.map(({ agent }) => agent) };
    try {
      while (!this.isFinished && !signal?.aborted) {
        const due = this.drawn.at(-1)!.filter(({ key }) => !this.stored.has(key));
        const round = playFixtures(entered, due, { capacity: executor.capacity, play }, ({ key }, played) => {
          if (signal?.aborted) return;
          const match = this.store.add(key, played, this.outdated.has(key));
          this.stored.set(key, match);
          this.latestTable = undefined;
          onMatch?.({ ...match, key });
        });
        await Promise.race([round, stopped]);
        this.advance();
      }
    } finally {
      signal?.removeEventListener('abort', stop);
    }
    return this.table();
  }

  close(): void {
    this.store.close();
  }

  private playedOf(round: readonly Fixture[]): (StoredMatch & Fixture)[] {
    return round.flatMap((fixture) => {
      const match = this.stored.get(fixture.key);
      return match ? [{ ...fixture, ...match }] : [];
    });
  }

  /** Draws further rounds for as long as the last one is complete. */
  private advance(): void {
    this.latestTable = undefined;
    while (!this.isFinished) {
      const round = this.drawn.at(-1) ?? [];
      const outcomes = this.playedOf(round);
      if (outcomes.length < round.length) return;
      const next = this.rounds.next(outcomes);
      if (next.done) this.isFinished = true;
      else this.takeUp(next.value);
    }
  }

  /** Adds a round, with those of its stored matches that still stand, under the names that their entrants have. */
  private takeUp(round: readonly Fixture[]): void {
    this.drawn.push(round);
    for (const { key, entrants, result, replayFile } of this.playedOf(round)) {
      const labels = entrants.map((entrant) => this.plan.entrants[entrant].label);
      if (this.isOutdated(result, labels)) {
        this.stored.delete(key);
        this.outdated.add(key);
      } else {
        const teams = result.teams.map((team, side) => ({ ...team, agent: labels[side] }));
        this.stored.set(key, { result: { ...result, teams }, replayFile });
      }
    }
  }
}

/** Plays a tournament on this machine's cores, or what is left of the one in the folder `out`. */
export async function runTournament(
  request: TournamentRequest &
    RunOptions & { readonly out: string; readonly workers?: number; readonly reuse?: boolean },
): Promise<Table> {
  const tournament = Tournament.create(await planTournament(request), request.out, request);
  const pool = new MatchPool(request.workers);
  try {
    return await tournament.run(pool, request);
  } finally {
    tournament.close();
    await pool.close();
  }
}
