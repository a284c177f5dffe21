import { createServer, type IncomingMessage, type RequestListener, type Server as HttpServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { matchMaker, Server } from '@colyseus/core';
import { WebSocketTransport } from '@colyseus/ws-transport';
import type { Application } from 'express';
import { InputError } from '../../common/errors.js';
import { EntrantsRoom } from './entrants-room.js';
import { isLoopback, refusalFor } from './guard.js';
import { MatchRoom } from './match-room.js';
import { ENTRANTS_ROOM } from './names.js';

export const DEFAULT_PORT = 2567;
const MAX_FRAME_BYTES = 64 * 1024;

/** Colyseus logs a stack for every refused client, and to stdout, which belongs to `--json`. */
const SILENT = Object.fromEntries(['debug', 'error', 'info', 'trace', 'warn'].map((level) => [level, () => {}]));

export interface Address {
  /** By default 2567, or any free port if that is taken. */
  readonly port?: number;
  readonly host?: string;
}

export interface Listener {
  readonly url: string;
  readonly entrants: EntrantsRoom;
  createRoom(): Promise<MatchRoom>;
  close(): Promise<void>;
}

/** Starts Colyseus with its defaults made safe. Its matchmaker is module state, so a process has one at a time. */
export async function listen(
  { port, host = '127.0.0.1' }: Address,
  addRoutes: (app: Application) => void,
): Promise<Listener> {
  const http = createServer();
  const refusal = (request: IncomingMessage): ReturnType<typeof refusalFor> => refusalFor(request, isLoopback(host));
  const verifyClient = ({ req }: { req: IncomingMessage }): boolean => !refusal(req);
  const transport = new WebSocketTransport({ server: http, maxPayload: MAX_FRAME_BYTES, verifyClient });
  const colyseus = new Server({
    transport,
    express: addRoutes,
    logger: SILENT,
    greet: false,
    gracefullyShutdown: false,
  });
  colyseus.define('match', MatchRoom);
  colyseus.define(ENTRANTS_ROOM, EntrantsRoom);
  matchMaker.controller.exposedMethods = ['joinById'];

  const close = async (): Promise<void> => {
    await colyseus.gracefullyShutdown(false);
    http.closeAllConnections();
  };
  await new Promise<void>((resolve, reject) => {
    http.on('error', (error: NodeJS.ErrnoException) => {
      if (error.code === 'EADDRINUSE' && port === undefined) return void http.listen(0, host);
      void close().then(() => reject(new InputError(`Cannot listen on ${host}, port ${port}: ${error.message}`)));
    });
    colyseus.listen(port ?? DEFAULT_PORT, host, undefined, () => screenRequests(http, refusal)).then(resolve, reject);
  });

  const create = async <Kind>(name: string): Promise<Kind> =>
    matchMaker.getLocalRoomById((await matchMaker.handleCreateRoom(name, {})).roomId) as Kind;
  const shownHost = ['0.0.0.0', '::'].includes(host) ? 'localhost' : host.includes(':') ? `[${host}]` : host;
  return {
    url: `http://${shownHost}:${(http.address() as AddressInfo).port}`,
    entrants: await create<EntrantsRoom>(ENTRANTS_ROOM),
    createRoom: () => create<MatchRoom>('match'),
    close,
  };
}

/** Colyseus puts its own routes ahead of any middleware, so the check has to wrap its listener. */
function screenRequests(http: HttpServer, refusal: (request: IncomingMessage) => ReturnType<typeof refusalFor>): void {
  const listeners = http.listeners('request') as RequestListener[];
  http.removeAllListeners('request').on('request', (request, response) => {
    const refused = refusal(request);
    if (!refused) return listeners.forEach((listener) => listener(request, response));
    response.writeHead(refused.status, { 'content-type': 'application/json', connection: 'close' });
    response.end(JSON.stringify({ error: refused.error }));
  });
}
