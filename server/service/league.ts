import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Logger } from 'pino';
import { arenaIds } from '../../agents/games/registry.js';
import { messageOf } from '../../core/errors.js';
import { hidePaths } from '../../core/node/host-paths.js';
import { Threads } from '../../core/node/threads.js';
import type { Executor } from '../match/executor.js';
import { MatchPool } from '../match/pool.js';
import type { Conditions } from '../match/spec.js';
import { Refusal } from '../rooms/access.js';
import { ladderId } from '../rooms/names.js';
import type { MatchServer } from '../rooms/server.js';
import { labelOf, recordingIdOf } from '../rooms/shelf.js';
import type { TournamentRequest } from '../tournament/plan.js';
import { ResultStore, type StoredMatch } from '../tournament/store.js';
import type { TournamentReport } from '../wire.js';
import { Ladder } from './ladder/ladder.js';
import { Lanes } from './lanes.js';
import { MatchIndex, type Page } from './match-index.js';
import type { Records, TournamentRecord } from './records.js';
import type { Submissions } from './submissions.js';
import { isLadder, Tournaments, type Summary } from './tournaments.js';
import type { MatchRecord, RatingPoint } from './wire.js';

/** Ladders renew their reports this often, and a server notices what another on the same data folder has done. */
const UPDATE_EVERY_MS = 1000;
/** The first release had every submitted network forfeit like this. A submitted build never changes. */
const FALSE_FORFEIT = 'changed after it was entered. Enter a copy of it.';

interface Parts {
  readonly records: Records;
  readonly submissions: Pick<Submissions, 'agentOf'>;
  readonly server: MatchServer;
  readonly log: Logger;
}

interface Workers {
  readonly openExecutor: () => Promise<Executor>;
  /** The executor sends its matches through this Redis. */
  readonly redis?: string;
  readonly workers?: number;
}

/** A server's ladders and tournaments, which play side by side, and their results. */
export class League {
  /** Settles once every stored ladder has its report. */
  ready: Promise<unknown> = Promise.resolve();
  private readonly index: MatchIndex;
  private readonly tournaments: Tournaments;
  /** Each of these is by arena. */
  private readonly ladders = new Map<string, Ladder>();
  private readonly failures = new Map<string, string>();
  private readonly lanes: Lanes;
  private readonly localLanes: Lanes;
  private readonly fits = new Threads('dist/server/service/ladder/worker.js', 1);
  private timer?: NodeJS.Timeout;
  private closed = false;

  constructor(
    private readonly parts: Parts,
    { openExecutor, redis, workers }: Workers,
  ) {
    this.lanes = new Lanes(openExecutor);
    this.localLanes = redis === undefined ? this.lanes : new Lanes(async () => new MatchPool(workers));
    this.index = new MatchIndex(parts.records);
    const { index, lanesFor, onMatch } = this;
    this.tournaments = new Tournaments({ ...parts, catalogue: parts.server.catalogue, index, lanesFor, onMatch });
  }

  start(): void {
    const { records, server } = this.parts;
    for (const record of records.tournaments()) if (this.index.lastNumber(record.id) === 0) this.adopt(record);
    server.recordings.findElsewhere = (id) => {
      const match = this.match(id);
      return match && server.recorder.ofFile(join(records.folderOf(match.tournament), 'replays', match.replay));
    };
    this.ready = this.keepUpdating();
  }

  /** Starts a tournament. With no `agents`, every submitted build is entered. */
  async enter(request: TournamentRequest): Promise<TournamentRecord> {
    return { ...this.recordOf(await this.tournaments.enter(request)), state: 'queued' };
  }

  /** Has an arena's ladder take in a change of its builds. A failure shows as the ladder's `error` until it is over. */
  async updateLadder(arena: string): Promise<void> {
    try {
      await (this.ladders.get(arena) ?? (await this.openLadder(arena)))?.update();
      this.failures.delete(arena);
    } catch (error) {
      const message = hidePaths(messageOf(error));
      if (this.failures.get(arena) !== message)
        this.parts.log.error({ tournament: ladderId(arena), err: error }, 'ladder failed');
      this.failures.set(arena, message);
    }
  }

  /** Of ladders and tournaments, oldest first. */
  records(): TournamentRecord[] {
    return this.parts.records.tournaments().map((record) => {
      if (!isLadder(record)) return this.tournaments.asOfNow(record);
      const failure = this.failures.get(record.arena);
      if (failure) return { ...record, state: 'failed', error: failure };
      const { state = 'queued', error = null } = this.ladders.get(record.arena)?.report ?? {};
      return { ...record, state, error };
    });
  }

  /** A ladder's is also a LadderReport. Its `headToHead` is the same object for as long as its results are the same. */
  report(id: string): TournamentReport {
    const record = this.recordOf(id);
    const { entry: _entry, ...listing } = record;
    const report = this.ladderOf(record)?.report;
    if (report) return { ...report, ...listing };
    // A ladder that cannot be opened, as when its arena is no longer offered, is still read as the round robin that it is.
    const { table, scheduled } = this.tournaments.summaryOf(record);
    return { ...listing, scheduled, ...table };
  }

  /** Until somebody enters an arena that the server offers, its ladder is empty. */
  ladder(arena: string): TournamentReport {
    const id = ladderId(arena);
    const { records, server } = this.parts;
    const isEmpty = server.catalogue.sources.has(arena) && !records.tournaments().some((record) => record.id === id);
    if (!isEmpty) return this.report(id);
    return { id, arena, state: 'queued', error: null, matches: 0, scheduled: 0, standings: [], headToHead: [] };
  }

  /** The recordings of the matches that count in a ladder or a tournament, and who played each. */
  countedIn(id: string): Summary['played'] {
    const record = this.recordOf(id);
    const ladder = this.ladderOf(record);
    if (!ladder) return this.tournaments.summaryOf(record).played;
    return ladder
      .matches()
      .map(({ replay, teams }) => ({ replayFile: `${id}/replays/${replay}`, agents: teams.map(({ agent }) => agent) }));
  }

  history(arena: string, name: string): RatingPoint[] {
    return this.ladders.get(arena)?.history.of(name) ?? [];
  }

  /** Of all its builds, on the ladder and in tournaments. They come newest first, without logs. */
  matchesOf(arena: string, name: string, page: Page): { total: number; matches: MatchRecord[] } {
    return this.index.ofName(arena, name, page);
  }

  /** With its logs. */
  match(recordingId: string): MatchRecord | undefined {
    return this.index.get(recordingId);
  }

  async close(): Promise<void> {
    this.closed = true;
    clearTimeout(this.timer);
    await Promise.all([this.tournaments, ...this.ladders.values()].map((part) => part.close()));
    await Promise.all([
      this.fits.destroy(),
      ...[...new Set([this.lanes, this.localLanes])].map((lanes) => lanes.close()),
    ]);
  }

  /** Workers play only the shipped arenas. */
  private readonly lanesFor = ({ arena }: Conditions): Lanes =>
    arenaIds.includes(arena) ? this.lanes : this.localLanes;

  private readonly onMatch = ({ result, replayFile }: StoredMatch): void => {
    const { server } = this.parts;
    const entry = {
      ...labelOf(result, { counted: true }),
      ...server.recorder.ofFile(replayFile),
      isFoundElsewhere: true,
    };
    server.recordings.add(entry, recordingIdOf(replayFile));
    server.emit('match', result);
  };

  private recordOf(id: string): TournamentRecord {
    const record = this.records().find((candidate) => candidate.id === id);
    if (!record) throw new Refusal(404, 'There is no such ladder or tournament.');
    return record;
  }

  private ladderOf(record: TournamentRecord): Ladder | undefined {
    return isLadder(record) ? this.ladders.get(record.arena) : undefined;
  }

  private async keepUpdating(): Promise<void> {
    const { records, log } = this.parts;
    this.tournaments.resume();
    try {
      const arenas = [...records.tournaments().filter(isLadder), ...records.builds()].map(({ arena }) => arena);
      await Promise.all([...new Set(arenas)].map((arena) => this.updateLadder(arena)));
    } catch (error) {
      log.error({ err: error }, 'ladders not updated');
    }
    if (!this.closed) this.timer = setTimeout(() => void this.keepUpdating(), UPDATE_EVERY_MS);
  }

  private async openLadder(arena: string): Promise<Ladder | undefined> {
    const { parts, index, fits, onMatch, ladders } = this;
    const venue = await parts.server.catalogue.venue({ arena });
    if (this.closed || ladders.has(arena)) return ladders.get(arena);
    const id = ladderId(arena);
    if (!parts.records.tournaments().some((record) => record.id === id))
      parts.records.putTournament({ id, arena, state: 'queued', error: null, entry: '{}' });
    const lanes = this.lanesFor(venue.conditions);
    return ladders.set(arena, new Ladder(venue, { ...parts, index, lanes, fits, onMatch })).get(arena);
  }

  /** Indexes the matches of data in version 1. One damaged folder must not keep the server down. */
  private adopt(record: TournamentRecord): void {
    const { records, log } = this.parts;
    let store: ResultStore | undefined;
    try {
      if (!existsSync(records.folderOf(record.id))) return;
      store = ResultStore.open(records.folderOf(record.id));
      const teams = [...store.matches().values()].flatMap(({ result }) => result.teams);
      if (teams.some(({ message }) => message?.endsWith(FALSE_FORFEIT)))
        records.putTournament({ ...record, state: 'queued', error: null });
      this.index.adopt(record.id, store);
    } catch (error) {
      log.error({ tournament: record.id, err: error }, 'results not read');
    } finally {
      store?.close();
    }
  }
}
