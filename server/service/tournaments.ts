import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import type { Logger } from 'pino';
import { builtInAgents, resolveAgent, type AgentSpec } from '../../agents/resolve.js';
import { messageOf, unknownName } from '../../core/errors.js';
import { hidePaths } from '../../core/node/host-paths.js';
import type { Conditions } from '../match/spec.js';
import type { Catalogue } from '../rooms/catalogue.js';
import { ladderId } from '../rooms/names.js';
import { planAmong, type TournamentPlan, type TournamentRequest } from '../tournament/plan.js';
import type { Table } from '../tournament/standings.js';
import { holdsTournament, ResultStore, type StoredMatch } from '../tournament/store.js';
import { Tournament } from '../tournament/tournament.js';
import type { Player } from '../tournament/watch-inputs.js';
import type { TournamentListing } from '../wire.js';
import { tryLock } from './file-lock.js';
import type { Lanes } from './lanes.js';
import type { MatchIndex } from './match-index.js';
import type { BuildRecord, Records, TournamentRecord } from './records.js';
import type { Submissions } from './submissions.js';

const LOCK_FILE = 'tournaments.lock';
const MAX_SUMMARIES = 16;
/** While results come in, a summary is kept for this many times as long as it took to make. */
const KEPT_FOR = 20;

/** A request, with each submitted name tied to the build that it stood for at the time. */
interface Entry extends TournamentRequest {
  readonly builds: readonly BuildRecord[];
}

export interface Summary {
  readonly table: Table;
  readonly scheduled: number;
  /** The replays of the matches that count, in the order of the draw, and who played each. */
  readonly played: readonly { readonly replayFile: string; readonly agents: readonly string[] }[];
}

const UNSTARTED: Summary = { table: { matches: 0, standings: [], headToHead: [] }, scheduled: 0, played: [] };

interface Parts {
  readonly records: Records;
  readonly index: MatchIndex;
  readonly submissions: Pick<Submissions, 'agentOf'>;
  readonly catalogue: Catalogue;
  readonly lanesFor: (conditions: Conditions) => Lanes;
  readonly log: Logger;
  readonly onMatch: (match: StoredMatch) => void;
}

export const isLadder = ({ id, arena }: TournamentListing): boolean => id === ladderId(arena);

/** The tournaments of a data folder. One server plays them, one at a time, and they are taken up again after a restart. */
export class Tournaments {
  private current?: { readonly id: string; readonly stop: AbortController; tournament?: Tournament };
  private working?: Promise<void>;
  private closed = false;
  /** Why the next one cannot begin, as when Redis is down. */
  private delay?: { readonly id: string; readonly error: string };
  /** By id, the errors that could not be stored, as on a full disk. A restart takes those tournaments up again. */
  private readonly unstoredErrors = new Map<string, string>();
  private readonly summaries = new Map<string, Summary & { state: string; last: number; until: number }>();

  constructor(private readonly parts: Parts) {}

  /** With no `agents`, every submitted build is entered. */
  async enter(request: TournamentRequest): Promise<string> {
    const { catalogue, records } = this.parts;
    const { arena } = await catalogue.venue(request);
    const builds = records.builds().filter((build) => build.arena === arena.id);
    const agents = request.agents.length > 0 ? request.agents : builds.map(({ name }) => name);
    const entry: Entry = { ...request, arena: arena.id, agents, builds };
    await this.plan(entry);

    const id = randomBytes(6).toString('hex');
    records.putTournament({ id, arena: arena.id, state: 'queued', error: null, entry: JSON.stringify(entry) });
    this.resume();
    return id;
  }

  /** Plays those that are due. Call it now and then, in case another server or the workers were in the way. */
  resume(): void {
    this.working ??= this.playAll()
      .catch((error: unknown) => this.parts.log.error({ err: error }, 'tournaments not played'))
      .finally(() => (this.working = undefined));
  }

  /** A stored record, with what only this server knows of its state. */
  asOfNow(record: TournamentRecord): TournamentRecord {
    const error = this.unstoredErrors.get(record.id);
    if (error !== undefined) return { ...record, state: 'failed', error };
    if (record.state !== 'queued') return record;
    if (record.id === this.delay?.id) return { ...record, error: this.delay.error };
    return record.id === this.current?.id ? { ...record, state: 'running' } : record;
  }

  /** It is made again only when there are new results. */
  summaryOf({ id, state }: TournamentRecord): Summary {
    const { summaries } = this;
    const last = this.parts.index.lastNumber(id);
    const kept = summaries.get(id);
    const began = performance.now();
    if (kept?.state === state && (kept.last === last || began < kept.until)) return kept;

    const summary = this.summarise(id);
    if (!summary) return UNSTARTED;
    const made = { ...summary, state, last, until: began + KEPT_FOR * (performance.now() - began) };
    summaries.delete(id);
    if (summaries.set(id, made).size > MAX_SUMMARIES) summaries.delete(summaries.keys().next().value!);
    return made;
  }

  async close(): Promise<void> {
    this.closed = true;
    this.current?.stop.abort();
    await this.working;
  }

  private summarise(id: string): Summary | undefined {
    const running = this.current?.id === id ? this.current.tournament : undefined;
    if (!running && !this.storedPlan(id)) return undefined;
    const tournament = running ?? Tournament.open(this.parts.records.folderOf(id));
    try {
      const played = tournament
        .played()
        .map(({ replayFile, result }) => ({ replayFile, agents: result.teams.map(({ agent }) => agent) }));
      return { table: tournament.table(), scheduled: tournament.scheduled, played };
    } finally {
      if (!running) tournament.close();
    }
  }

  private nextDue(): TournamentRecord | undefined {
    if (this.closed) return undefined;
    return this.parts.records
      .tournaments()
      .find((record) => this.asOfNow(record).state === 'queued' && !isLadder(record));
  }

  private async playAll(): Promise<void> {
    const unlock = this.nextDue() && tryLock(join(this.parts.records.folder, LOCK_FILE));
    if (!unlock) return;
    try {
      for (let record = this.nextDue(); record; record = this.delay ? undefined : this.nextDue())
        await this.play(record);
    } finally {
      unlock();
    }
  }

  private async playerFor(id: string, { conditions }: TournamentPlan): Promise<Player | undefined> {
    const { lanesFor, log } = this.parts;
    try {
      const player = await lanesFor(conditions).player();
      this.delay = undefined;
      return player;
    } catch (error) {
      if (!this.delay) log.error({ tournament: id, err: error }, 'tournament delayed');
      this.delay = { id, error: hidePaths(messageOf(error)) };
    }
  }

  private async play(record: TournamentRecord): Promise<void> {
    const { id } = record;
    const { records, index, log } = this.parts;
    const current: Tournaments['current'] = (this.current = { id, stop: new AbortController() });
    const { signal } = current.stop;
    try {
      // A tournament ends under the time control with which it began, whatever the server's has become.
      const timeControl = this.storedPlan(id)?.conditions.timeControl;
      const plan = await this.plan({ ...JSON.parse(record.entry), timeControl });
      const player = await this.playerFor(id, plan);
      if (!player) return;
      const tournament = (current.tournament = Tournament.create(plan, records.folderOf(id)));
      // A kill may have come between storing a match and indexing it.
      index.adopt(id, tournament.store);
      await tournament.run(player, {
        signal,
        onMatch: (match) => {
          index.add(id, plan.conditions, [{ ...match, result: tournament.store.resultWithLogs(match.key) }]);
          this.parts.onMatch(match);
        },
      });
      if (signal.aborted) return;
      records.putTournament({ ...record, state: 'finished' });
      log.info({ tournament: id }, 'tournament finished');
    } catch (error) {
      if (!signal.aborted) this.fail(record, hidePaths(messageOf(error)));
      log.error({ tournament: id, err: error }, 'tournament failed');
    } finally {
      this.current = undefined;
      current.tournament?.close();
    }
  }

  private fail(record: TournamentRecord, error: string): void {
    try {
      this.parts.records.putTournament({ ...record, state: 'failed', error });
    } catch {
      this.unstoredErrors.set(record.id, error);
    }
  }

  /** A folder is there before its plan is, and a ladder that is ranked by score never has one. */
  private storedPlan(id: string): TournamentPlan | undefined {
    const folder = this.parts.records.folderOf(id);
    const store = holdsTournament(folder) ? ResultStore.open(folder) : undefined;
    try {
      return store?.plan();
    } finally {
      store?.close();
    }
  }

  /** Names are looked up among submitted and built-in bots only. None is taken as a path. */
  private async plan(entry: Entry): Promise<TournamentPlan> {
    const venue = await this.parts.catalogue.venue(entry);
    const [seat] = venue.seats;
    const builds = new Map(entry.builds.map((build) => [build.name, build]));
    const builtIn = builtInAgents(entry.arena);
    const resolve = (name: string): Promise<AgentSpec> => {
      if (builds.has(name)) return this.parts.submissions.agentOf(builds.get(name)!, seat);
      if (builtIn.includes(name)) return resolveAgent(name, seat);
      return Promise.reject(unknownName('bot', name, [...builds.keys(), ...builtIn]));
    };
    const [agents, opponents] = await Promise.all(
      [entry.agents, entry.against ?? []].map((names) => Promise.all(names.map(resolve))),
    );
    return planAmong(venue, agents, opponents, entry);
  }
}
