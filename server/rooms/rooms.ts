import type { IncomingMessage, Server as HttpServer } from 'node:http';
import { CloseCode, matchMaker, Server, type ServerOptions } from '@colyseus/core';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { messageOf } from '../../core/errors.js';
import { replaySeenBy } from '../match/replay.js';
import type { JoinOptions, MatchListing } from '../wire.js';
import { Refusal } from './access.js';
import { EntrantsRoom } from './entrants-room.js';
import type { LiveMatch } from './live-match.js';
import { MatchRoom } from './match-room.js';
import { ENTRANTS_ROOM } from './names.js';

const MAX_FRAME_BYTES = 64 * 1024;
/** A server that shares its rooms lists them anew this often. A listing much older is that of a dead server. */
const SHARE_EVERY_MS = 1000;
const STALE_AFTER_MS = 10_000;
const SHARE_REPLAY_SECONDS = 3600;

/** Colyseus logs a stack for every refused client, and to stdout, which belongs to `--json`. */
const SILENT = Object.fromEntries(['debug', 'error', 'info', 'trace', 'warn'].map((level) => [level, () => {}]));

/** Takes WebSocket upgrades only. Colyseus's own HTTP routes would let any page create rooms, with bodies of any size. */
class SocketsOnly extends WebSocketTransport {
  constructor(http: HttpServer, admits: (request: IncomingMessage) => boolean) {
    super({
      noServer: true,
      maxPayload: MAX_FRAME_BYTES,
      verifyClient: ({ req }: { req: IncomingMessage }) => admits(req),
    });
    this.attachToServer(http);
    this.server = undefined;
  }

  override listen(_port: number, _host?: string, _backlog?: number, listening?: () => void): this {
    listening?.();
    return this;
  }

  override bindRouter(): void {}
}

export type Sharing = Pick<ServerOptions, 'presence' | 'driver' | 'publicAddress'> & { isUp(): boolean };

/** This server's Colyseus rooms, and those of the servers that it shares with. A process has one at a time. */
export class Rooms {
  readonly local = new Map<string, { readonly room: MatchRoom; readonly match: LiveMatch }>();
  private readonly heartbeat?: NodeJS.Timeout;

  private constructor(
    private readonly colyseus: Server,
    readonly entrants: EntrantsRoom,
    private readonly sharing?: Sharing,
  ) {
    if (sharing) this.heartbeat = setInterval(() => this.isShared && void this.share().catch(() => {}), SHARE_EVERY_MS);
  }

  /** Without its Redis, Colyseus can neither open nor join a room. Matches under way go on. */
  private get isUp(): boolean {
    return this.sharing?.isUp() ?? true;
  }

  private get isShared(): boolean {
    return this.sharing?.isUp() ?? false;
  }

  requireUp(): void {
    if (!this.isUp) throw new Refusal(503, 'The server has lost its Redis.');
  }

  static async attach(
    http: HttpServer,
    admits: (request: IncomingMessage) => boolean,
    sharing?: Sharing,
  ): Promise<Rooms> {
    const transport = new SocketsOnly(http, admits);
    const colyseus = new Server({ ...sharing, transport, logger: SILENT, greet: false, gracefullyShutdown: false });
    colyseus.define('match', MatchRoom);
    colyseus.define(ENTRANTS_ROOM, EntrantsRoom);
    await colyseus.listen(0);
    return new Rooms(colyseus, await createRoom<EntrantsRoom>(ENTRANTS_ROOM), sharing);
  }

  /** Returns the room's id. */
  async host(match: LiveMatch): Promise<string> {
    const room = await createRoom<MatchRoom>('match');
    room.host(match);
    this.local.set(room.roomId, { room, match });
    const forget = (): void => void this.local.delete(room.roomId);
    match.finished.then(forget, forget);
    return room.roomId;
  }

  /** What a Colyseus client needs in order to open its socket, to this server or to another. */
  async reserveSeat(roomId: string, options: JoinOptions, digest?: string): Promise<unknown> {
    this.requireUp();
    const isEntrants = roomId === ENTRANTS_ROOM;
    const room = await matchMaker.getRoomById(isEntrants ? this.entrants.roomId : roomId);
    // Entrants' names are checked for the alias alone, so their room does not answer to its real id.
    if (!room || (room.name === ENTRANTS_ROOM) !== isEntrants)
      throw new Refusal(404, 'There is no such room, or no longer.');
    return matchMaker.reserveSeatFor(room, options, { digest }).catch((error: unknown) => {
      throw new Refusal(503, messageOf(error));
    });
  }

  /** Closes the sockets of stored tokens that are not among these. Such a player has left, and so forfeits at once. */
  keepOnly(digests: ReadonlySet<string>): void {
    const rooms = [this.entrants, ...[...this.local.values()].map(({ room }) => room)];
    for (const client of rooms.flatMap(({ clients }) => [...clients])) {
      if (client.auth.digest && !digests.has(client.auth.digest)) client.leave(CloseCode.CONSENTED);
    }
  }

  async listings(): Promise<MatchListing[]> {
    const own = [...this.local].map(([roomId, { match }]) => ({ roomId, ...match.listing() }));
    const shared = this.isShared ? await matchMaker.query({ name: 'match' }) : [];
    const others = shared.filter(
      ({ processId, metadata }) => processId !== matchMaker.processId && Date.now() - metadata?.at < STALE_AFTER_MS,
    );
    return [...own, ...others.map(({ roomId, metadata }) => ({ roomId, ...metadata.listing }))];
  }

  /** So that a spectator who came through another server finds the replay there. */
  shareReplay(id: string, replay: Uint8Array): void {
    if (!this.isShared) return;
    const stored = matchMaker.presence.setex(
      `replay:${id}`,
      Buffer.from(replaySeenBy(replay)).toString('base64'),
      SHARE_REPLAY_SECONDS,
    );
    Promise.resolve(stored).catch(() => {});
  }

  async sharedReplay(id: string): Promise<Uint8Array | undefined> {
    const stored: string | null = this.isShared && (await matchMaker.presence.get(`replay:${id}`));
    return stored ? Buffer.from(stored, 'base64') : undefined;
  }

  async close(): Promise<void> {
    clearInterval(this.heartbeat);
    // Colyseus tells clients of a shutdown only while it has its Redis.
    for (const client of [...this.entrants.clients]) client.leave(CloseCode.SERVER_SHUTDOWN);
    if (this.isUp) await this.colyseus.gracefullyShutdown(false);
  }

  /** Writing whole listings also brings them back after Redis has lost its data. */
  private share(): Promise<unknown> {
    const at = Date.now();
    const matches = [...this.local.values()].map(({ room, match }) =>
      room.setMetadata({ at, listing: match.listing() }),
    );
    return Promise.all([this.entrants.setMetadata({ at }), ...matches]);
  }
}

const createRoom = async <Kind>(name: string): Promise<Kind> =>
  matchMaker.getLocalRoomById((await matchMaker.handleCreateRoom(name, {})).roomId) as Kind;
