import type { Executor } from '../match/executor.js';
import { loadArena } from '../match/load-arena.js';
import type { PlayedMatch } from '../match/play.js';
import { MatchPool } from '../match/pool.js';
import type { MatchSpec } from '../match/spec.js';
import type { Lobby, NewMatch, OpenedMatch } from '../wire.js';
import { Catalogue, type Offer } from './catalogue.js';
import { listen, type Address, type Listener } from './listen.js';
import { LiveMatch, type Admission } from './live-match.js';
import { addRoutes } from './routes.js';
import { labelOf, Shelf } from './shelf.js';

const MAX_MATCHES = 256;

export interface ServeOptions extends Address, Offer {
  readonly workers?: number;
}

/** Hosts matches in rooms, and serves the spectator. */
export class MatchServer {
  readonly recordings = new Shelf();
  /** Supplies the standings that the lobby shows. */
  tournament?: () => Lobby['tournament'];
  private readonly matches = new Map<string, LiveMatch>();
  private listener!: Listener;
  private closing = false;

  private constructor(
    private readonly catalogue: Catalogue,
    private readonly pool: MatchPool,
  ) {}

  static async start(options: ServeOptions = {}): Promise<MatchServer> {
    const server = new MatchServer(await Catalogue.of(options), new MatchPool(options.workers));
    server.listener = await listen(options, (app) => addRoutes(app, server));
    return server;
  }

  get url(): string {
    return this.listener.url;
  }

  /** Resolves when a bot has joined with `connect --as NAME`. */
  arrival(name: string): Promise<void> {
    return this.listener.entrants.arrival(name);
  }

  /** Plays a match in a room. Its remote bots are invited. */
  async play(spec: MatchSpec, realTime = false): Promise<PlayedMatch> {
    const { match } = await this.open(
      spec,
      realTime,
      spec.agents.map(() => 'invited'),
    );
    return match.finished;
  }

  /** Sends the matches of remote bots to rooms, and the rest to the executor. */
  withRemoteSeats(executor: Executor): Pick<Executor, 'capacity' | 'play'> {
    return {
      capacity: executor.capacity,
      play: (spec) => (spec.agents.some(({ kind }) => kind === 'remote') ? this.play(spec) : executor.play(spec)),
    };
  }

  /** Opens a match that a client asked for. */
  async request(request: NewMatch): Promise<OpenedMatch> {
    const { spec, admissions } = await this.catalogue.plan(request);
    if (this.matches.size >= MAX_MATCHES) {
      throw Object.assign(new Error(`The server is full: it hosts at most ${MAX_MATCHES} matches.`), { status: 503 });
    }
    const { roomId, match } = await this.open(spec, request.realTime ?? false, admissions);
    return {
      roomId,
      tokens: admissions.map((admission, team) => (admission === 'guest' ? match.tokenOf(team)! : null)),
    };
  }

  /** Lets a replay be loaded as a recording. */
  recorder(read: () => Uint8Array | Promise<Uint8Array>, arenaSource?: string): () => Promise<Uint8Array> {
    return async () => this.pool.record(await read(), arenaSource);
  }

  async lobby(): Promise<Lobby> {
    const remote = this.listener.entrants.names.map((name) => `remote:${name}`);
    const arenas = await this.catalogue.arenas();
    return {
      arenas: arenas.map((arena) => ({ ...arena, agents: [...new Set([...arena.agents, ...remote])] })),
      matches: [...this.matches].map(([roomId, match]) => ({ roomId, ...match.listing() })),
      recordings: this.recordings.listing(),
      tournament: this.tournament?.(),
    };
  }

  async close(): Promise<void> {
    this.closing = true;
    await this.pool.close();
    await this.listener.close();
  }

  private async open(
    spec: MatchSpec,
    realTime: boolean,
    admissions: readonly Admission[],
  ): Promise<{ roomId: string; match: LiveMatch }> {
    const { id: arena } = await loadArena(spec.arena);
    const room = await this.listener.createRoom();
    const { roomId } = room;
    const match = new LiveMatch(spec, { arena, realTime }, admissions, {
      play: (seated, port) =>
        this.pool.playLive(seated, realTime, port).catch((error: unknown) => {
          throw this.closing ? new Error('The server has stopped.') : error;
        }),
      shelve: ({ result, replay }) =>
        this.recordings.addRecent({ ...labelOf(result), load: this.recorder(() => replay, spec.arena) }),
    });
    room.host(match);
    this.matches.set(roomId, match);
    const forget = (): void => void this.matches.delete(roomId);
    match.finished.then(forget, forget);

    spec.agents.forEach((agent, team) => {
      if (agent.kind !== 'remote' || admissions[team] !== 'invited') return;
      this.listener.entrants.invite(agent.name, { roomId, token: match.tokenOf(team)! }, match.finished);
    });
    return { roomId, match };
  }
}
