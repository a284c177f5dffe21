import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Logger } from 'pino';
import { builtInAgents, resolveAgent, type AgentSpec } from '../../agents/resolve.js';
import { messageOf, unknownName } from '../../core/errors.js';
import { hidePaths } from '../../core/node/host-paths.js';
import type { Executor } from '../match/executor.js';
import { Refusal } from '../rooms/access.js';
import { shelver } from '../rooms/exhibit.js';
import type { MatchServer } from '../rooms/server.js';
import { planAmong, type TournamentPlan, type TournamentRequest } from '../tournament/plan.js';
import { Tournament } from '../tournament/tournament.js';
import type { BuildRecord, Records, TournamentRecord } from './records.js';
import type { Submissions } from './submissions.js';

const LADDER_GAMES = 4;
const LADDER = 'ladder-';

/** A request, with each submitted name tied to the build that it stood for at the time. */
interface Entry extends TournamentRequest {
  readonly builds: readonly BuildRecord[];
}

/** A server's tournaments. They are played one at a time, and taken up again after a restart. */
export class League {
  private current?: { readonly id: string; readonly stop: AbortController; tournament?: Tournament };
  private working?: Promise<void>;
  private executor?: Executor;
  private closed = false;
  /** Those played to their end since the server started. Their crashes are not tried again at each submission. */
  private readonly completed = new Set<string>();

  constructor(
    private readonly parts: { records: Records; submissions: Submissions; server: MatchServer; log: Logger },
    private readonly openExecutor: () => Promise<Executor>,
  ) {}

  /** With no `agents`, every submitted build is entered. */
  async enter(request: TournamentRequest, id = randomBytes(6).toString('hex')): Promise<TournamentRecord> {
    const { arena } = await this.parts.server.catalogue.venue(request);
    const builds = this.parts.records.builds().filter((build) => build.arena === arena.id);
    const agents = request.agents.length > 0 ? request.agents : builds.map(({ name }) => name);
    const entry: Entry = { ...request, arena: arena.id, agents, builds };
    // A ladder holds nothing that has not been checked, and must not be overtaken by an older state of itself.
    if (!id.startsWith(LADDER)) await this.plan(entry);

    const record = { id, arena: arena.id, state: 'queued', error: null, entry: JSON.stringify(entry) } as const;
    this.parts.records.putTournament(record);
    if (this.current?.id.startsWith(LADDER)) this.current.stop.abort();
    this.resume();
    return record;
  }

  /** A ladder is a round robin of the latest builds and the built-in bots, in which only new pairings need playing. */
  async updateLadder(arena: string): Promise<void> {
    const builtIn = builtInAgents(arena);
    const names = this.parts.records.builds().flatMap((build) => (build.arena === arena ? build.name : []));
    await this.enter({ arena, agents: [...names, ...builtIn], games: LADDER_GAMES }, LADDER + arena);
  }

  /** Ladders are gone over again too, since an upgrade or a new package may have mended a bot or changed a built-in one. */
  start(): void {
    const { records } = this.parts;
    for (const record of records.tournaments()) {
      if (record.id.startsWith(LADDER) || this.holdsFalseForfeits(record))
        records.putTournament({ ...record, state: 'queued', error: null });
    }
    this.resume();
  }

  /** The first release had every submitted network forfeit as changed. A submitted build never changes. */
  private holdsFalseForfeits({ id }: TournamentRecord): boolean {
    try {
      const teams = this.read(id, (_, tournament) => tournament?.played().flatMap(({ result }) => result.teams) ?? []);
      return teams.some(({ message }) => message?.endsWith('changed after it was entered. Enter a copy of it.'));
    } catch {
      // One damaged folder must not keep the server down. Its own page says what is wrong with it.
      return false;
    }
  }

  private resume(): void {
    this.working ??= this.work().finally(() => {
      this.working = undefined;
      if (this.nextDue()) this.resume();
    });
  }

  records(): TournamentRecord[] {
    return this.parts.records
      .tournaments()
      .map((record) =>
        record.id === this.current?.id && record.state === 'queued' ? { ...record, state: 'running' } : record,
      );
  }

  /** Lends out a tournament's results. There are none until it has started. */
  read<Result>(id: string, reader: (record: TournamentRecord, tournament?: Tournament) => Result): Result {
    const record = this.records().find((candidate) => candidate.id === id);
    if (!record) throw new Refusal(404, 'There is no such tournament.');
    if (this.current?.id === id && this.current.tournament) return reader(record, this.current.tournament);
    const tournament = existsSync(this.folderOf(id)) ? Tournament.open(this.folderOf(id)) : undefined;
    try {
      return reader(record, tournament);
    } finally {
      tournament?.close();
    }
  }

  async close(): Promise<void> {
    this.closed = true;
    this.current?.stop.abort();
    await this.working;
    await this.executor?.close();
  }

  /** Ladders wait for whatever else there is. */
  private nextDue(): TournamentRecord | undefined {
    const due = this.closed ? [] : this.parts.records.tournaments().filter(({ state }) => state === 'queued');
    return due.find(({ id }) => !id.startsWith(LADDER)) ?? due[0];
  }

  private async work(): Promise<void> {
    const record = this.nextDue();
    if (!record) return;
    const { records, server, log } = this.parts;
    const current: League['current'] = (this.current = { id: record.id, stop: new AbortController() });
    const { signal } = current.stop;
    try {
      const plan = await this.plan(JSON.parse(record.entry));
      this.executor ??= await this.openExecutor();
      const retryCrashes = !this.completed.has(record.id);
      current.tournament = Tournament.create(plan, this.folderOf(record.id), { retryCrashes });
      const shelve = shelver(server, plan);
      await current.tournament.run(this.executor, {
        signal,
        onMatch: (match) => (shelve(match), server.emit('match', match.result)),
      });
      if (signal.aborted) return;
      this.completed.add(record.id);
      records.putTournament({ ...record, state: 'finished' });
      log.info({ tournament: record.id }, 'tournament finished');
    } catch (error) {
      if (!signal.aborted) records.putTournament({ ...record, state: 'failed', error: hidePaths(messageOf(error)) });
      log.error({ tournament: record.id, err: error }, 'tournament failed');
    } finally {
      this.current = undefined;
      current.tournament?.close();
    }
  }

  /** Names are looked up among submitted and built-in bots only. None is taken as a path. */
  private async plan(entry: Entry): Promise<TournamentPlan> {
    const venue = await this.parts.server.catalogue.venue(entry);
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

  private folderOf(id: string): string {
    return join(this.parts.records.folder, 'tournaments', id);
  }
}
