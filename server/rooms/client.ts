import { Client, CloseCode, type Room } from '@colyseus/sdk';
import type { Upload } from '../../agents/bundles/extract.js';
import { InputError, messageOf } from '../../core/errors.js';
import { unpack } from '../../core/message-pack.js';
import type { BuildListing, JoinOptions, Lobby, NewMatch, OpenedMatch, ServerMessages } from '../wire.js';
import { linkOf } from './names.js';
import { ownServerAt } from './own-servers.js';

const JOIN_WITHIN_MS = 20_000;
const PING_EVERY_MS = 3000;
const MAX_UNANSWERED_PINGS = 3;

export type Handlers = { [Type in keyof ServerMessages]?: (message: ServerMessages[Type]) => void };

/** A Touchline server, as seen from outside. Its token is the one given, the one in its link, or that of the user's own server. */
export class ServerClient {
  readonly url: string;
  private readonly token?: string;

  constructor(address: string, token?: string) {
    const url = URL.parse(address.includes('://') ? address.replace(/^ws/, 'http') : `http://${address}`);
    if (!url?.protocol.startsWith('http')) throw new InputError(`"${address}" is not the http:// address of a server.`);
    this.url = url.origin + url.pathname.replace(/\/$/, '');
    this.token = token || (url.searchParams.get('token') ?? undefined);
  }

  /** The address of a page. For the user's own server it has a token, which is only for watching, as it may be shared. */
  linkTo(page: string): string {
    return linkOf(this.url, page, this.token ? undefined : ownServerAt(this.url)?.watchToken);
  }

  lobby(): Promise<Lobby> {
    return this.call('lobby');
  }

  open(match: NewMatch): Promise<OpenedMatch> {
    const headers = { 'content-type': 'application/json' };
    return this.call('matches', { method: 'POST', headers, body: JSON.stringify(match) });
  }

  submit(arena: string, name: string, upload: Upload): Promise<BuildListing> {
    const path = [arena, name, upload.name].map(encodeURIComponent).join('/');
    const query = upload.entry ? `?${new URLSearchParams({ entry: upload.entry })}` : '';
    return this.call(`builds/${path}${query}`, { method: 'PUT', body: upload.bytes as Uint8Array<ArrayBuffer> });
  }

  /** Resolves with the room once joined. Its `onLeave` tells when the connection has ended. */
  async join(roomId: string, options: JoinOptions, handlers: Handlers): Promise<Room> {
    const { url, headers } = this.route();
    const client = new Client(url, { headers });
    const room = await inTime(client.joinById(encodeURIComponent(roomId), options)).catch((error: unknown) => {
      const reason = messageOf(error) || 'The connection dropped.';
      throw new InputError(`Cannot join room ${roomId} at ${this.url}: ${reason}`, { cause: error });
    });
    // A seat is taken back by its token, which also works from a new process, and prints nothing on stdout.
    room.reconnection.enabled = false;
    dropWhenSilent(room);
    room.onMessage('*', (type, bytes) => handlers[type as keyof Handlers]?.(unpack<never>(bytes)));
    return room;
  }

  /** The user's own server is looked up each time, since it has a new token after a restart. */
  private route(): { url: string; headers: Record<string, string> } {
    const { url, token } = (!this.token && ownServerAt(this.url)) || { url: this.url, token: this.token };
    return { url, headers: token ? { authorization: `Bearer ${token}` } : {} };
  }

  /** The replay of a match that has ended. */
  async replay(roomId: string): Promise<Uint8Array | undefined> {
    const response = await this.fetch(`recordings/${encodeURIComponent(roomId)}/replay`);
    return response.ok ? new Uint8Array(await response.arrayBuffer()) : undefined;
  }

  async call<Body>(path: string, request?: RequestInit): Promise<Body> {
    const response = await this.fetch(path, request);
    const body = await response.json().catch(() => {
      throw new InputError(`${this.url} is not a Touchline server.`);
    });
    if (!response.ok) throw new InputError((body as { error: string }).error);
    return body as Body;
  }

  private fetch(path: string, request?: RequestInit): Promise<Response> {
    const { url, headers } = this.route();
    return fetch(`${url}/api/${path}`, { ...request, headers: { ...headers, ...request?.headers } }).catch(
      (error: Error) => {
        throw new InputError(
          `Cannot reach ${this.url}: ${messageOf(error.cause ?? error)}. Is "touchline serve" running?`,
        );
      },
    );
  }
}

/** The SDK would wait for ever. A room that is joined too late is dropped again, so that it holds no name or seat. */
function inTime(joining: Promise<Room>): Promise<Room> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => {
      reject(new Error('The server does not answer.'));
      joining.then((room) => room.connection.close(CloseCode.WITH_ERROR)).catch(() => {});
    }, JOIN_WITHIN_MS);
    void joining.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** A connection can die without a word, as when a laptop changes networks. Only a ping finds that out. */
function dropWhenSilent(room: Room): void {
  let unanswered = 0;
  const pinging = setInterval(() => {
    if (unanswered++ < MAX_UNANSWERED_PINGS) room.ping(() => (unanswered = 0));
    // With this code the SDK reports the end at once, and does not wait for the server to agree.
    else room.connection.close(CloseCode.MAY_TRY_RECONNECT);
  }, PING_EVERY_MS).unref();
  room.onLeave(() => clearInterval(pinging));
}
