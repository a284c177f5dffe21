import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { refuse } from '../../core/errors.js';

const DEFAULT_PORT = 2567;
const DEFAULT_HOST = '127.0.0.1';

export interface Address {
  /** By default 2567, or any free port if that is taken. */
  readonly port?: number;
  readonly host?: string;
}

export const isLoopback = ({ host = DEFAULT_HOST }: Address): boolean => /^(localhost|127(\.\d+){3}|::1)$/i.test(host);

export interface Listening {
  readonly http: Server;
  /** For people to read. */
  readonly url: string;
  /** By number, so that it can lead to no other listener. */
  readonly directUrl: string;
  readonly localhostUrl: string;
}

export async function listen({ port, host = DEFAULT_HOST }: Address): Promise<Listening> {
  const http = createServer();
  const bind = async (to: number): Promise<unknown> => once(http.listen(to, host), 'listening');
  await (port === undefined ? bind(DEFAULT_PORT).catch(() => bind(0)) : bind(port)).catch(refuse('Cannot listen'));
  const bound = http.address() as AddressInfo;
  const urlOf = (name: string): string => `http://${name.includes(':') ? `[${name}]` : name}:${bound.port}`;
  const isEverywhere = ['0.0.0.0', '::'].includes(bound.address);
  return {
    http,
    url: urlOf(isEverywhere ? 'localhost' : host),
    directUrl: urlOf(isEverywhere ? DEFAULT_HOST : bound.address),
    localhostUrl: urlOf('localhost'),
  };
}
