import { Client, type Room } from '@colyseus/sdk';
import type { Upload } from '../../agents/bundles/extract.js';
import { InputError, messageOf } from '../../common/errors.js';
import { unpack } from '../../common/message-pack.js';
import type { BuildListing, JoinOptions, Lobby, NewMatch, OpenedMatch, ServerMessages } from '../wire.js';
import { linkOf } from './names.js';
import { ownServerAt } from './own-servers.js';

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

  /** The address of a page. For the user's own server it signs the browser in. */
  linkTo(page: string): string {
    return linkOf(this.url, page, this.token ? undefined : ownServerAt(this.url)?.token);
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
    const room = await client.joinById(encodeURIComponent(roomId), options).catch((error: unknown) => {
      throw new InputError(`Cannot join room ${roomId} at ${this.url}: ${messageOf(error)}`);
    });
    // A seat is taken back by its token, which also works from a new process, and prints nothing on stdout.
    room.reconnection.enabled = false;
    room.onMessage('*', (type, bytes) => handlers[type as keyof Handlers]?.(unpack<never>(bytes)));
    return room;
  }

  /** The user's own server is looked up each time, since it has a new token after a restart. */
  private route(): { url: string; headers: Record<string, string> } {
    const { url, token } = (!this.token && ownServerAt(this.url)) || { url: this.url, token: this.token };
    return { url, headers: token ? { authorization: `Bearer ${token}` } : {} };
  }

  async call<Body>(path: string, request?: RequestInit): Promise<Body> {
    const route = this.route();
    const headers = { ...route.headers, ...request?.headers };
    const response = await fetch(`${route.url}/api/${path}`, { ...request, headers }).catch((error: Error) => {
      throw new InputError(
        `Cannot reach ${this.url}: ${messageOf(error.cause ?? error)}. Is "touchline serve" running?`,
      );
    });
    const body = await response.json().catch(() => {
      throw new InputError(`${this.url} is not a Touchline server.`);
    });
    if (!response.ok) throw new InputError((body as { error: string }).error);
    return body as Body;
  }
}
