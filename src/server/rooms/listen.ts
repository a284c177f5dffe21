import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { InputError, messageOf } from '../../common/errors.js';

const DEFAULT_PORT = 2567;
export const DEFAULT_HOST = '127.0.0.1';

export interface Address {
  /** By default 2567, or any free port if that is taken. */
  readonly port?: number;
  readonly host?: string;
}

export async function listen({ port, host = DEFAULT_HOST }: Address): Promise<{ http: Server; url: string }> {
  const http = createServer();
  const bind = (to: number): Promise<unknown> => once(http.listen(to, host), 'listening');
  try {
    await (port === undefined ? bind(DEFAULT_PORT).catch(() => bind(0)) : bind(port));
  } catch (error) {
    throw new InputError(`Cannot listen: ${messageOf(error)}`);
  }
  const shownHost = ['0.0.0.0', '::'].includes(host) ? 'localhost' : host.includes(':') ? `[${host}]` : host;
  return { http, url: `http://${shownHost}:${(http.address() as AddressInfo).port}` };
}
