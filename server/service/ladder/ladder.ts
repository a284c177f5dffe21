import { setImmediate, setTimeout as delay } from 'node:timers/promises';
import type { Logger } from 'pino';
import { messageOf } from '../../../core/errors.js';
import { hidePaths } from '../../../core/node/host-paths.js';
import type { Threads } from '../../../core/node/threads.js';
import type { Executor } from '../../match/executor.js';
import type { Venue } from '../../match/spec.js';
import { ladderId } from '../../rooms/names.js';
import { ResultStore, type StoredMatch } from '../../tournament/store.js';
import type { TournamentReport } from '../../wire.js';
import type { Lanes } from '../lanes.js';
import { buildHashOf, type IndexedMatch, type MatchIndex } from '../match-index.js';
import type { Records } from '../records.js';
import type { Submissions } from '../submissions.js';
import type { LadderReport, MatchRecord } from '../wire.js';
import { Field, type Contender } from './field.js';
import { Fixtures } from './fixtures.js';
import { History } from './history.js';
import { Schedule, type Slot } from './schedule.js';
import { Scoreboard } from './scoreboard.js';

/** A rating is provisional until its build has played this many matches under the present conditions, or all that it is due. */
const PROVISIONAL_GAMES = 20;
/** After a match that could not be played at all, as on a full disk. */
const PAUSE_MS = 250;
const TRY_AGAIN_AFTER_MS = 60_000;

export interface LadderParts {
  readonly records: Records;
  readonly index: MatchIndex;
  readonly submissions: Pick<Submissions, 'agentOf'>;
  readonly lanes: Lanes;
  readonly fits: Threads;
  readonly log: Logger;
  readonly onMatch: (match: StoredMatch) => void;
}

/** One arena's ladder. It plays whatever is due, and keeps a report ready, so that reading it costs nothing. */
export class Ladder {
  /** As of the last `update`. */
  report?: LadderReport & Pick<TournamentReport, 'headToHead'>;
  readonly history: History;
  private readonly id: string;
  private readonly isSolo: boolean;
  private readonly store: ResultStore;
  private readonly field: Field;
  private readonly fixtures: Fixtures;
  private readonly schedule: Schedule<Contender>;
  private readonly scoreboard: Scoreboard;
  private byName = new Map<string, Contender>();
  /** Booked, but not yet begun. */
  private upcoming: Slot<Contender>[] = [];
  private underWay = 0;
  private isAskingForTurn = false;
  private readonly setBacks = new Set<{ slot: Slot<Contender>; error: string; at: number }>();
  private lastNumber: number;
  private hasChanged = true;
  private updating: Promise<unknown> = Promise.resolve();
  private closed = false;

  constructor(
    private readonly venue: Venue,
    private readonly parts: LadderParts,
  ) {
    this.id = ladderId(venue.arena.id);
    this.isSolo = venue.seats.length !== 2;
    this.fixtures = new Fixtures(venue);
    this.store = ResultStore.at(parts.records.folderOf(this.id));
    this.field = new Field(venue, this.store, parts.submissions);
    this.schedule = new Schedule(this.isSolo);
    this.scoreboard = new Scoreboard(this.isSolo, parts.fits);
    this.history = new History(parts.records, venue.arena.id);
    this.lastNumber = parts.index.lastNumber(this.id);
  }

  /** Takes in changes of builds and new results, and renews the report if there were any. Matches under way go on. */
  update(): Promise<void> {
    const updated = this.updating.then(async () => {
      if (this.closed) return;
      await this.renewField();
      this.catchUp();
      this.releaseSetBacks();
      if (!this.hasChanged) return;
      await this.renewReport();
      this.askForTurn();
    });
    this.updating = updated.catch(() => (this.hasChanged = true));
    return updated;
  }

  /** Those that count, oldest first. */
  matches(): MatchRecord[] {
    return this.scoreboard.matches().map(({ record }) => record);
  }

  async close(): Promise<void> {
    this.closed = true;
    await this.updating;
    this.store.close();
  }

  private async renewField(): Promise<void> {
    const { field, parts } = this;
    const { id: arena } = this.venue.arena;
    const members = await field.membersFor(parts.records.builds().filter((build) => build.arena === arena));
    const joined = members.filter((member) => this.byName.get(member.name) !== member);
    const left = field.members.filter((member) => !members.includes(member));
    if (joined.length + left.length === 0) return;

    if (!this.isSolo) this.store.replacePlan(this.fixtures.planAmong(members.flatMap(({ agent }) => agent ?? [])));
    for (const member of left) {
      this.byName.delete(member.name);
      this.schedule.remove(member);
    }
    this.scoreboard.seat((field.members = members));
    this.hasChanged = true;
    // A member gets no new match until its stored ones are known.
    for (const member of joined) {
      await setImmediate();
      this.byName.set(member.name, member);
      for (const match of parts.index.ofBuild(this.id, arena, member)) this.count(match);
    }
  }

  /** Results are read back from the index, where another server on the same data folder puts its own too. */
  private catchUp(): void {
    for (const match of this.parts.index.after(this.id, this.lastNumber)) {
      this.lastNumber = match.number;
      this.count(match);
    }
  }

  private count(match: IndexedMatch): void {
    const teams = match.record.teams.slice(0, this.isSolo ? 1 : 2);
    if (teams.some((team) => this.byName.get(team.agent)?.hash !== buildHashOf(team))) return;
    const slot = { sides: teams.map(({ agent }) => this.byName.get(agent)!), pair: JSON.parse(match.key)[2] };
    const isCurrent = this.fixtures.isCurrent(slot, match);
    if (isCurrent) this.schedule.book(slot);
    this.scoreboard.add({ ...slot, number: match.number, record: match.record, isCurrent });
    this.hasChanged = true;
  }

  private chooseNext(): Slot<Contender>[] {
    return this.schedule.next(this.field.members.filter((member) => member.agent && this.isSeated(member)));
  }

  private isAnyDue(): boolean {
    return this.upcoming.length > 0 || this.chooseNext().length > 0;
  }

  private readonly isSeated = (member: Contender): boolean => this.byName.get(member.name) === member;

  /** It waits for one turn at a time, which leaves a tournament its share of them. */
  private askForTurn(): void {
    if (this.isAskingForTurn || this.closed || !this.isAnyDue()) return;
    this.isAskingForTurn = true;
    this.parts.lanes
      .inTurn((executor) => this.takeTurn(executor))
      .catch((error: unknown) => {
        this.isAskingForTurn = false;
        this.setBack({ sides: [], pair: 0 }, error);
      });
  }

  private async takeTurn(executor: Executor): Promise<void> {
    this.isAskingForTurn = false;
    this.upcoming = this.upcoming.filter(({ sides }) => sides.every(this.isSeated));
    if (this.upcoming.length === 0) this.upcoming = this.chooseNext();
    for (const slot of this.upcoming) this.schedule.book(slot);
    const slot = this.upcoming.shift();
    this.hasChanged = true;
    if (!slot || this.closed) return;
    this.underWay++;
    this.askForTurn();
    try {
      await this.play(slot, executor);
    } catch (error) {
      if (this.closed) return;
      this.setBack(slot, error);
      await delay(PAUSE_MS);
    } finally {
      this.underWay--;
      this.hasChanged = true;
    }
  }

  private async play(slot: Slot<Contender>, executor: Executor): Promise<void> {
    const played = await executor.play(await this.fixtures.specOf(slot));
    if (this.closed) return;
    const key = this.fixtures.keyOf(slot);
    const stored = this.store.add(key, played, true);
    this.parts.index.add(this.id, this.venue.conditions, [{ ...stored, key, result: played.result }]);
    this.catchUp();
    this.parts.onMatch(stored);
  }

  /** The slot stays booked for a while, so that the other matches go on. */
  private setBack(slot: Slot<Contender>, cause: unknown): void {
    const error = hidePaths(messageOf(cause));
    if (![...this.setBacks].some((earlier) => earlier.error === error))
      this.parts.log.error({ tournament: this.id, err: cause }, 'match not played');
    this.setBacks.add({ slot, error, at: Date.now() });
    this.hasChanged = true;
  }

  private releaseSetBacks(): void {
    for (const setBack of this.setBacks) {
      if (Date.now() - setBack.at < TRY_AGAIN_AFTER_MS) return;
      this.setBacks.delete(setBack);
      this.schedule.cancel(setBack.slot);
      this.hasChanged = true;
    }
  }

  private async renewReport(): Promise<void> {
    const { members } = this.field;
    this.hasChanged = false;
    const isFinished = this.underWay + this.setBacks.size === 0 && !this.isAnyDue();
    const table = await this.scoreboard.table(isFinished);
    const due = this.schedule.gamesOfEach(members.length);
    const standings = table.standings.map((standing) => ({
      ...standing,
      provisional: this.scoreboard.currentGamesOf(members[standing.entrant]) < (isFinished ? 1 : PROVISIONAL_GAMES),
    }));
    this.report = {
      id: this.id,
      arena: this.venue.arena.id,
      state: isFinished ? 'finished' : 'running',
      error: [...this.setBacks].at(-1)?.error ?? null,
      rankedBy: this.isSolo ? 'score' : 'rating',
      scheduled: (members.length * due) / (this.isSolo ? 1 : 2),
      notEntered: members.flatMap(({ name, failure }) => (failure ? { agent: name, reason: failure.reason } : [])),
      ...table,
      standings,
    };
    this.history.note(standings);
  }
}
