// Who may talk to a server.
import type { IncomingMessage } from 'node:http';
import { parseCookie } from 'cookie';
import type { RequestHandler, Response } from 'express';
import { rateLimit } from 'express-rate-limit';

const ROLES = ['spectator', 'entrant', 'admin'] as const;
const COOKIE = 'touchline';
const RATE = { windowMs: 10_000, admin: 10_000, others: 300 };

/** Each may do all that those before it may. */
export type Role = (typeof ROLES)[number];

export interface Caller {
  readonly name: string;
  readonly role: Role;
  /** Of its token, if that is a stored one, which may be revoked. */
  readonly digest?: string;
}

export const LOCAL_ADMIN: Caller = { name: '', role: 'admin' };

export interface Policy {
  /** Absent on loopback, where whoever can connect is the administrator. */
  readonly identify?: (token: string) => Caller | undefined;
  /** Lets anybody watch and read without a token. */
  readonly isPublic?: boolean;
  /** The host that pages are served from, where a proxy may hide it. */
  readonly publicHost?: string;
}

/** An error with the HTTP status that it deserves. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export const isLoopback = (host: string): boolean => /^(localhost|127(\.\d+){3}|::1|\[::1\])$/i.test(host);

/**
 * Any web page that the user has open can send requests to loopback, directly or through a DNS name of its own.
 * Its Origin gives away the first, and its Host the second. A proxy would pass off strangers as local.
 */
export function refusalOfStranger({ headers }: IncomingMessage, { identify, publicHost }: Policy): Refusal | undefined {
  const own = URL.parse(`http://${headers.host}`);
  const proxied = headers.forwarded ?? headers['x-forwarded-for'] ?? headers['x-real-ip'];
  if (!own || (!identify && (!isLoopback(own.hostname) || proxied))) {
    return new Refusal(403, 'This server answers only to localhost. Behind a proxy, start it with --public-url.');
  }
  const origin = headers.origin === undefined ? own.host : URL.parse(headers.origin)?.host;
  if (!origin || (origin !== own.host && origin !== publicHost)) {
    return new Refusal(403, 'Pages from other origins may not use this server.');
  }
}

/** Middleware that turns away strangers and floods, and finds out who the rest are. */
export function gate(policy: Policy): RequestHandler[] {
  const admit: RequestHandler = (request, response, next) => {
    // A page's own loads, such as of an image, carry no Origin. Following a link to the lobby is fine.
    const isForeignLoad = request.path !== '/' && /^(cross|same)-site$/.test(request.get('sec-fetch-site') ?? '');
    if (isForeignLoad) throw new Refusal(403, 'Pages from other origins may not use this server.');
    response.locals.caller = callerOf(request, policy);
    next(refusalOfStranger(request, policy));
  };
  const limit = rateLimit({
    windowMs: RATE.windowMs,
    limit: (_, { locals }) => (locals.caller?.role === 'admin' ? RATE.admin : RATE.others),
    keyGenerator: ({ ip }, { locals }) => (locals.caller?.name ? `name ${locals.caller.name}` : `address ${ip}`),
    handler: (_request, _response, next) => next(new Refusal(429, 'Too many requests. Wait ten seconds.')),
    validate: false,
  });
  return [admit, limit, keepTokenOfLink];
}

function callerOf({ headers }: IncomingMessage, { identify, isPublic }: Policy): Caller | undefined {
  if (!identify) return LOCAL_ADMIN;
  const token = /^Bearer (.+)/i.exec(headers.authorization ?? '')?.[1] ?? parseCookie(headers.cookie ?? '')[COOKIE];
  return (token && identify(token)) || (isPublic ? { name: '', role: 'spectator' } : undefined);
}

/** A browser gets its token once, from a link, and keeps it where scripts cannot read it. */
const keepTokenOfLink: RequestHandler = (request, response, next) => {
  const { token } = request.query;
  if (request.path !== '/' || typeof token !== 'string') return next();
  response.cookie(COOKIE, token, { httpOnly: true, sameSite: 'strict', secure: request.secure }).redirect('./');
};

/** The caller of a request, who must have at least this role. */
export function requireRole(response: Response, role: Role): Caller {
  const caller: Caller | undefined = response.locals.caller;
  if (caller && ROLES.indexOf(caller.role) >= ROLES.indexOf(role)) return caller;
  if (caller?.name) throw new Refusal(403, `This needs the token of an ${role}.`);
  throw new Refusal(
    401,
    'This server needs a valid token: in a browser open /?token=TOKEN, and to "connect" give --token.',
  );
}

/** Entrants act under their own name only. */
export function requireName(response: Response, name: unknown): void {
  const caller = requireRole(response, 'entrant');
  if (caller.role !== 'admin' && caller.name !== name) throw new Refusal(403, `This token is for "${caller.name}".`);
}
