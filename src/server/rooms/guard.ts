import type { IncomingMessage } from 'node:http';

export const MAX_BODY_BYTES = 16 * 1024;

export const isLoopback = (host: string): boolean => /^(localhost|127(\.\d+){3}|::1|\[::1\])$/i.test(host);

export interface Refusal {
  readonly status: number;
  readonly error: string;
}

/**
 * Any web page that the user has open can send requests to loopback, directly or through a DNS name of its own.
 * Its Origin gives away the first, and its Host the second.
 */
export function refusalFor({ headers }: IncomingMessage, loopbackOnly: boolean): Refusal | undefined {
  const own = URL.parse(`http://${headers.host}`);
  if (!own || (loopbackOnly && !isLoopback(own.hostname))) {
    return { status: 403, error: 'This server answers only to localhost.' };
  }
  if (headers.origin !== undefined && URL.parse(headers.origin)?.host !== own.host) {
    return { status: 403, error: 'Pages from other origins may not use this server.' };
  }
  if (headers['transfer-encoding']) return { status: 411, error: 'A request body needs a Content-Length.' };
  if (Number(headers['content-length']) > MAX_BODY_BYTES) {
    return { status: 413, error: `A request body may have at most ${MAX_BODY_BYTES} bytes.` };
  }
}
