// Who may talk to a server.
import { randomBytes } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { parseCookie } from 'cookie';
import type { RequestHandler, Response } from 'express';
import { rateLimit } from 'express-rate-limit';

const ROLES = ['spectator', 'entrant', 'admin'] as const;
const RATE = { windowMs: 10_000, admin: 10_000, others: 300 };

/** Each may do all that those before it may. */
export type Role = (typeof ROLES)[number];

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

export interface AccessRules {
  readonly identify: (token: string) => Caller | undefined;
  /** What the owner's browser keeps in place of the token in its link. */
  readonly ownerToken: string;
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

/** A browser may send its cookie along with the requests of another page, such as one from another port of this host. */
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
    limit: (_, { locals }) => (locals.caller?.role === 'admin' ? RATE.admin : RATE.others),
    keyGenerator: ({ ip }, { locals: { caller } }) => (caller?.name ? `name ${caller.name}` : `${caller?.role} ${ip}`),
    handler: (_request, _response, next) => next(new Refusal(429, 'Too many requests. Wait ten seconds.')),
    validate: false,
  });
  return [identify, limit, keepTokenOfLink(policy), pages, admit];
}

/** All the ports of a host share their cookies, so each server needs a name of its own for one. */
const cookieOf = ({ publicUrl }: AccessRules): string => `touchline${publicUrl.port}`;

function callerOf({ headers }: IncomingMessage, policy: AccessRules): Caller | undefined {
  const bearer = /^Bearer (.+)/i.exec(headers.authorization ?? '')?.[1];
  const token = bearer ?? parseCookie(headers.cookie ?? '')[cookieOf(policy)];
  return (token && policy.identify(token)) || (policy.isPublic ? ONLOOKER : undefined);
}

/** A browser gets its token once, from a link, and keeps it where scripts cannot read it. */
function keepTokenOfLink(policy: AccessRules): RequestHandler {
  return ({ path, query: { token }, secure }, response, next) => {
    if (path !== '/' || typeof token !== 'string') return next();
    const caller = policy.identify(token);
    const kept = caller === OWNER ? policy.ownerToken : token;
    // Neither a stale link nor one for watching may sign anybody out.
    const isSignedIn = (response.locals.caller ?? ONLOOKER) !== ONLOOKER;
    if (caller && !(caller === ONLOOKER && isSignedIn))
      response.cookie(cookieOf(policy), kept, { httpOnly: true, sameSite: 'strict', secure });
    response.redirect('./');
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
export function requireName(response: Response, name: unknown): void {
  const caller = requireRole(response, 'entrant');
  if (caller.role !== 'admin' && caller.name !== name) throw new Refusal(403, `This token is for "${caller.name}".`);
}
