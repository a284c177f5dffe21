// Who may talk to a server.
import { randomBytes } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import type { Request, RequestHandler, Response } from 'express';
import { rateLimit } from 'express-rate-limit';
import type { Role } from '../wire.js';
import { ROLES } from './names.js';

const RATE = { windowMs: 10_000, admin: 10_000, polls: 3000, others: 300 };
/** Reads that simulate a match, or send a file or many results. */
const COSTLY_READS = /\/(recordings|replays|matches)\b/i;

/** A class may have all its pages open on one token, or behind one address. Their polls have an allowance of their own. */
const isPoll = ({ method, path }: Request): boolean => method === 'GET' && !COSTLY_READS.test(path);

export type { Role };

export interface Caller {
  readonly name: string;
  readonly role: Role;
  /** Of its token, if that is a stored one, which may be revoked. */
  readonly digest?: string;
}

/** The user who started the server. */
export const OWNER: Caller = { name: '', role: 'admin' };

/** Whoever follows a link that is made to be shared. */
export const ONLOOKER: Caller = { name: '', role: 'spectator' };

export const newToken = (): string => randomBytes(24).toString('hex');
export const TOKEN_PATTERN = /^[0-9a-f]{48}$/;

export interface AccessRules {
  readonly identify: (token: string) => Caller | undefined;
  /** What the owner's browser keeps in place of the token in its link. */
  readonly browserToken: string;
  /** Lets anybody watch and read without a token. */
  readonly isPublic?: boolean;
  /** Where pages are served from, which a proxy may hide. */
  readonly publicUrl: URL;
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

/** Another page in the same browser must not reach a server that needs no token. */
export function refusalOfStranger({ headers }: IncomingMessage, { publicUrl }: AccessRules): Refusal | undefined {
  // The browser's own word holds behind a proxy too, where Host may be changed.
  if (headers.origin === undefined || headers['sec-fetch-site'] === 'same-origin') return undefined;
  const origin = URL.parse(headers.origin)?.host;
  if (origin && (origin === publicUrl.host || origin === URL.parse(`http://${headers.host}`)?.host)) return undefined;
  return new Refusal(403, 'Pages from other origins may not use this server. Behind a proxy, give it --public-url.');
}

/** Middleware that finds out who is calling, and turns away floods and strangers. The `pages` hold nothing private. */
export function gate(policy: AccessRules, pages: RequestHandler): RequestHandler[] {
  const identify: RequestHandler = (request, response, next) => {
    response.locals.caller = callerOf(request, policy);
    next();
  };
  const admit: RequestHandler = (request, _response, next) => {
    // A page's own loads, such as of an image, carry no Origin.
    const isForeignLoad = /^(cross|same)-site$/.test(request.get('sec-fetch-site') ?? '');
    if (isForeignLoad) throw new Refusal(403, 'Pages from other origins may not use this server.');
    next(refusalOfStranger(request, policy));
  };
  const limit = rateLimit({
    windowMs: RATE.windowMs,
    limit: (request, { locals }) =>
      RATE[locals.caller?.role === 'admin' ? 'admin' : isPoll(request) ? 'polls' : 'others'],
    keyGenerator: (request, { locals: { caller } }) =>
      `${isPoll(request)} ${caller?.name ? `name ${caller.name}` : `${caller?.role} ${request.ip}`}`,
    handler: (_request, _response, next) => next(new Refusal(429, 'Too many requests. Wait ten seconds.')),
    validate: false,
  });
  return [identify, limit, pages, admit, signIn(policy)];
}

/** A token never travels in a cookie, which a browser would send to every port of the host. */
function callerOf({ headers }: IncomingMessage, policy: AccessRules): Caller | undefined {
  const token = /^Bearer (.+)/i.exec(headers.authorization ?? '')?.[1];
  return (token && policy.identify(token)) || (policy.isPublic ? ONLOOKER : undefined);
}

/** Tells a page which token to keep, if any, for the one in its link. */
function signIn(policy: AccessRules): RequestHandler {
  return ({ path, query: { token } }, response, next) => {
    if (path !== '/api/sign-in' || typeof token !== 'string') return next();
    const caller = policy.identify(token);
    // Neither a stale link nor one for watching may sign anybody out.
    const isSignedIn = (response.locals.caller ?? ONLOOKER) !== ONLOOKER;
    const keeps = caller && !(caller === ONLOOKER && isSignedIn);
    response.set('cache-control', 'no-store');
    response.json(keeps ? { token: caller === OWNER ? policy.browserToken : token } : { isUnknown: !caller });
  };
}

/** The caller of a request, who must have at least this role. */
export function requireRole(response: Response, role: Role): Caller {
  const caller: Caller | undefined = response.locals.caller;
  if (caller && ROLES.indexOf(caller.role) >= ROLES.indexOf(role)) return caller;
  if (caller?.name) throw new Refusal(403, `This needs the token of an ${role}.`);
  throw new Refusal(
    401,
    'This server needs a valid token. In a browser, open the link that it printed, or /?token=TOKEN. Give a command --token.',
  );
}

/** Entrants act under their own name only. */
export function requireName(response: Response, name: unknown): Caller {
  const caller = requireRole(response, 'entrant');
  if (caller.role !== 'admin' && caller.name !== name) throw new Refusal(403, `This token is for "${caller.name}".`);
  return caller;
}
