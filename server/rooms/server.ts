import { createHash } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import express, { Router } from 'express';
import { messageOf } from '../../core/errors.js';
import type { Executor } from '../match/executor.js';
import { loadArena } from '../match/load-arena.js';
import type { PlayedMatch } from '../match/play.js';
import { MatchPool } from '../match/pool.js';
import type { MatchSpec } from '../match/spec.js';
import type { Lobby, MatchResult, NewMatch, OpenedMatch } from '../wire.js';
import {
  gate,
  newToken,
  ONLOOKER,
  OWNER,
  Refusal,
  refusalOfStranger,
  type Caller,
  type AccessRules,
} from './access.js';
import { Catalogue, type Offer } from './catalogue.js';
import { Invitations } from './invitations.js';
import { isLoopback, listen, type Address, type Listening } from './listen.js';
import { LiveMatch, type Admission } from './live-match.js';
import { linkOf } from './names.js';
import { announce } from './own-servers.js';
import { Recorder } from './recorder.js';
import type { Rooms } from './rooms.js';
import { pages, roomRoutes, sendError, type Desk } from './routes.js';
import { labelOf, Shelf, type Shelved } from './shelf.js';

const MAX_MATCHES = 256;
const MAX_MATCHES_OF_AN_ENTRANT = 8;
const FAREWELL_MS = 100;
const NO_RECORDING =
  'There is no such recording. A match leaves none if it was cancelled, or was still waiting or under way when the server stopped.';

/** What `MatchServer.start` takes. */
export interface ServeOptions extends Address, Offer, Partial<Pick<AccessRules, 'identify' | 'isPublic'>> {
  /** An administrator's token that lasts from one start to the next. */
  readonly ownerToken?: string;
  readonly workers?: number;
  /** Where clients reach this server, if through a proxy or by another name. */
  readonly publicUrl?: string;
  /** Share rooms with the other servers on this Redis. */
  readonly redis?: string;
  readonly notify?: (text: string) => void;
}

/** Stores the matches of rooms, so that they outlast the server. */
export interface Keeper {
  /** Throws if this caller may add no more. */
  requireSpace(host: Caller): void;
  /** Returns the file, if it could be written. */
  keep(id: string, replay: Uint8Array, host: Caller): string | undefined;
}

interface Events {
  /** A real-time step has reached the socket thread, this many seconds after it was due. */
  tick: [late: number];
  match: [result: MatchResult];
  response: [response: express.Response];
}

/** Hosts matches in rooms, and serves the spectator. */
export class MatchServer extends EventEmitter<Events> implements Desk {
  readonly url: string;
  readonly recordings = new Shelf();
  readonly invitations = new Invitations();
  /** For more routes, which come behind the gate. */
  readonly router = Router();
  /** Supplies the standings that the lobby shows. */
  tournament?: () => Lobby['tournament'];
  hasLadder = false;
  keeper?: Keeper;
  readonly recorder: Recorder;
  private readonly passes = new Map<string, Caller>();
  /** The owner's, for as long as this server runs. */
  readonly token = this.passFor(OWNER);
  readonly watchToken = this.passFor(ONLOOKER);
  private withdraw?: () => void;
  private readonly openedBy = new Map<string, number>();
  private readonly pool: MatchPool;
  rooms!: Rooms;
  private closing = false;

  private constructor(
    readonly catalogue: Catalogue,
    private readonly options: ServeOptions,
    private readonly listening: Listening,
  ) {
    super();
    this.url = options.publicUrl?.replace(/\/$/, '') ?? listening.url;
    this.pool = new MatchPool(options.workers);
    this.recorder = new Recorder(this.pool, catalogue.sources);
  }

  static async start(options: ServeOptions = {}): Promise<MatchServer> {
    const catalogue = await Catalogue.of(options);
    const listening = await listen(options);
    const server = new MatchServer(catalogue, options, listening);
    await server.attach().catch((error: unknown) => {
      listening.http.close();
      throw error;
    });
    server.admitOwnCommands();
    return server;
  }

  /** Whether it listens on loopback alone. */
  get isLocal(): boolean {
    return isLoopback(this.options);
  }

  get matches(): LiveMatch[] {
    return [...this.rooms.local.values()].map(({ match }) => match);
  }

  /** Throws if no match could be opened now. */
  requireHealth(): void {
    if (this.closing) throw new Refusal(503, 'The server is shutting down.');
    this.rooms.requireUp();
  }

  /** A token that lasts as long as this server. */
  passFor(caller: Caller): string {
    const token = newToken();
    this.passes.set(token, caller);
    return token;
  }

  /** The address of a page, which signs a browser in, by default as the owner. */
  linkTo(page = '', token = this.token): string {
    return linkOf(this.url, page, token);
  }

  /** Resolves when a bot has joined with `connect --as NAME`. */
  arrival(name: string): Promise<void> {
    return this.rooms.entrants.arrival(name);
  }

  /** Plays a match in a room. Its remote bots are invited. */
  async play(spec: MatchSpec, realTime = false, { isListed = true } = {}): Promise<PlayedMatch> {
    const admissions = spec.agents.map((): Admission => 'invited');
    return (await this.open(spec, realTime, admissions, OWNER, isListed)).match.finished;
  }

  /** Plays a match of hosted bots in a room, and keeps its replay in the host's share of the disk. */
  async playFor(host: Caller, spec: MatchSpec): Promise<PlayedMatch & { readonly roomId: string }> {
    this.keeper?.requireSpace(host);
    const { roomId, match } = await this.open(spec, false, [], host);
    return { ...(await match.finished), roomId };
  }

  /** Opens a real-time match whose remote seats anyone may take. Returns its room. */
  async openToAnyone(spec: MatchSpec): Promise<string> {
    const admissions = spec.agents.map((): Admission => 'open');
    return (await this.open(spec, true, admissions)).roomId;
  }

  /** Sends the matches of remote bots to rooms, and the rest to the executor. Their tournament lists them all. */
  withRemoteSeats(executor: Executor): Pick<Executor, 'capacity' | 'play'> {
    return {
      capacity: executor.capacity,
      play: (spec) =>
        spec.agents.some(({ kind }) => kind === 'remote')
          ? this.play(spec, false, { isListed: false })
          : executor.play(spec),
    };
  }

  async request(request: NewMatch, caller = OWNER): Promise<OpenedMatch> {
    this.keeper?.requireSpace(caller);
    const release = this.claimPlace(caller);
    try {
      const { spec, admissions } = await this.catalogue.plan(request);
      const { roomId, match } = await this.open(spec, request.realTime ?? false, admissions, caller);
      match.finished.then(release, release);
      return {
        roomId,
        tokens: admissions.map((admission, team) => (admission === 'guest' ? match.tokenOf(team)! : null)),
        ...(admissions.includes('open') && {
          invitation: this.invitations.issue(caller, roomId, match.finished, request.invitation),
          hostKey: match.hostKey,
        }),
      };
    } catch (error) {
      release();
      throw error;
    }
  }

  async recording(id: string): Promise<Shelved> {
    const shelved = this.recordings.get(id);
    if (shelved) return shelved;
    const replay = await this.rooms.sharedReplay(id);
    if (!replay) throw new Refusal(404, NO_RECORDING);
    return this.recorder.ofBytes(replay);
  }

  async lobby(): Promise<Lobby> {
    const remote = this.rooms.entrants.names.map((name) => `remote:${name}`);
    const arenas = await this.catalogue.arenas();
    return {
      arenas: arenas.map((arena) => ({ ...arena, agents: [...new Set([...arena.agents, ...remote])] })),
      matches: await this.rooms.listings(),
      recordings: this.recordings.listing(),
      tournament: this.tournament?.(),
      hasLadder: this.hasLadder,
    };
  }

  /** Opens no more matches, gives those under way some time to end, and tells the rest that they are cancelled. */
  async close(graceSeconds = 0): Promise<void> {
    this.closing = true;
    const playing = this.matches.filter((match) => match.listing().state === 'playing');
    const ended = Promise.allSettled(playing.map(({ finished }) => finished));
    await Promise.race([ended, setTimeout(1000 * graceSeconds, undefined, { ref: false })]);

    const unfinished = this.matches;
    for (const match of unfinished) match.cancel('The server is shutting down.');
    await this.pool.close();
    if (unfinished.length > 0) await setTimeout(FAREWELL_MS);
    await this.rooms.close();
    this.withdraw?.();
    this.listening.http.close().closeAllConnections();
  }

  /** The printed link works even for a user with no home folder, so that is no reason to stop. */
  private admitOwnCommands(): void {
    const { url, directUrl, localhostUrl } = this.listening;
    const { token, watchToken } = this;
    try {
      this.withdraw = announce({ url: directUrl, token, watchToken }, [this.url, url, directUrl, localhostUrl]);
    } catch (error) {
      (this.options.notify ?? console.error)(`Your own commands will need the token in the link: ${messageOf(error)}`);
    }
  }

  private async attach(): Promise<void> {
    const { options, url } = this;
    const { http } = this.listening;
    const { ownerToken = this.token, isPublic } = options;
    // A browser shows what it keeps to the port's next holder. So only its first half outlasts the server, and that can only watch.
    const lasting = createHash('sha256').update(ownerToken).digest('hex');
    const browserToken = `${lasting}.${newToken()}`;
    const passes = this.passes.set(ownerToken, OWNER).set(browserToken, OWNER).set(lasting, ONLOOKER);
    const identify: AccessRules['identify'] = (token) =>
      passes.get(token) ?? passes.get(token.split('.')[0]) ?? options.identify?.(token);
    const policy: AccessRules = { identify, browserToken, isPublic, publicUrl: new URL(url) };
    const app = express().disable('x-powered-by').set('trust proxy', 'loopback');
    const isShared = options.redis !== undefined;
    let ready!: () => void;
    const attached = new Promise<void>((resolve) => (ready = resolve));
    app.use((_request, response, next) => {
      response.on('finish', () => this.emit('response', response));
      void attached.then(() => next());
    });
    app.use(gate(policy, pages(isShared)), this.router, roomRoutes(this), notFound, sendError);
    http.on('request', app);

    // A socket is of no use without a reservation, which only the gate gives. It may have come from a sister server.
    const admits = (request: Parameters<typeof refusalOfStranger>[0]): boolean =>
      isShared || !refusalOfStranger(request, policy);
    const sharing = isShared
      ? await (await import('./sharing.js')).shareThrough(options.redis!, url, options.notify ?? console.error)
      : undefined;
    // Colyseus is slow to load, and most users of the library never serve.
    const { Rooms } = await import('./rooms.js');
    this.rooms = await Rooms.attach(http, admits, sharing);
    // The caller adds its own routes first.
    setImmediate(ready);
  }

  /** Counts a match against the limits. Returns what gives the place back. */
  private claimPlace({ name, role }: Caller): () => void {
    const { openedBy } = this;
    const total = [...openedBy.values()].reduce((sum, count) => sum + count, 0);
    const own = openedBy.get(name) ?? 0;
    if (total >= MAX_MATCHES) throw new Refusal(503, `The server is full: it hosts at most ${MAX_MATCHES} matches.`);
    if (role !== 'admin' && own >= MAX_MATCHES_OF_AN_ENTRANT) {
      throw new Refusal(429, `An entrant may have at most ${MAX_MATCHES_OF_AN_ENTRANT} matches open.`);
    }
    openedBy.set(name, own + 1);
    return () => void openedBy.set(name, openedBy.get(name)! - 1);
  }

  private async open(
    spec: MatchSpec,
    realTime: boolean,
    admissions: readonly Admission[],
    host = OWNER,
    isListed = true,
  ): Promise<{ roomId: string; match: LiveMatch }> {
    this.requireHealth();
    const { id: arena } = await loadArena(spec.arena);
    const match = new LiveMatch(spec, { arena, realTime }, admissions, {
      play: (seated, port) => this.pool.playLive(seated, realTime, port),
      ticked: (late) => this.emit('tick', late),
      // A recording has its room's id, so that a match's address leads to it afterwards.
      shelve: async ({ result, replay }) => {
        const id = await hosted;
        const file = this.keeper?.keep(id, replay, host);
        const entry = file ? this.recorder.ofFile(file, spec.arena) : this.recorder.ofBytes(replay, spec.arena);
        this.recordings.add({ ...labelOf(result, { counted: false }), ...entry, isListed }, id, 'room');
        this.rooms.shareReplay(id, replay);
        this.emit('match', result);
        return id;
      },
    });
    match.finished.catch(() => {});
    const hosted: Promise<string> = this.rooms.host(match);
    const roomId = await hosted;
    spec.agents.forEach((agent, team) => {
      if (agent.kind !== 'remote' || admissions[team] !== 'invited') return;
      this.rooms.entrants.invite(agent.name, { roomId, token: match.tokenOf(team)! }, match.finished);
    });
    return { roomId, match };
  }
}

const notFound: express.RequestHandler = ({ method, path }) => {
  throw new Refusal(404, `There is no ${method} ${path} here.`);
};
