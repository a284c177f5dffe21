import express, { Router, type ErrorRequestHandler, type RequestHandler } from 'express';
import { z } from 'zod';
import { MAX_SEED } from '../../core/math/index.js';
import { InputError, isInputError, messageOf } from '../../core/errors.js';
import { pack } from '../../core/message-pack.js';
import { hidePaths } from '../../core/node/host-paths.js';
import { packageFile } from '../../core/node/package-file.js';
import { MAX_ASSET_BYTES } from '../match/assets.js';
import { debugSeenBy } from '../match/replay.js';
import type { Lobby, NewMatch, OpenedMatch, Session } from '../wire.js';
import { ONLOOKER, Refusal, requireName, requireRole, type Caller } from './access.js';
import type { Invitations } from './invitations.js';
import { ENTRANTS_ROOM, INVITATION_HEADER } from './names.js';
import { ownershipOf, sendReplay } from './own-replay.js';
import type { Rooms } from './rooms.js';
import { sendParts } from './send-parts.js';
import type { Shelved } from './shelf.js';

const MAX_NAME_LENGTH = 200;

export const jsonBody: ReturnType<typeof express.json> = express.json({ limit: '64kb' });

/** A match's options may hold a file. So large a body is read only once its sender is known to be an entrant. */
const matchBody: RequestHandler[] = [
  (_, response, next) => {
    requireRole(response, 'entrant');
    next();
  },
  express.json({ limit: MAX_ASSET_BYTES }),
];

/** Checks a request's body. */
export function bodyAs<Schema extends z.ZodType>(schema: Schema, body: unknown): z.output<Schema> {
  if (body === undefined) throw new InputError('The request needs a body of type application/json.');
  const parsed = schema.safeParse(body);
  if (!parsed.success) throw new InputError(z.prettifyError(parsed.error));
  return parsed.data;
}

const newMatch = z.strictObject({
  arena: z.string(),
  agents: z.array(z.string().max(MAX_NAME_LENGTH)),
  seed: z.int().min(0).max(MAX_SEED).optional(),
  options: z.record(z.string(), z.unknown()).optional(),
  realTime: z.boolean().optional(),
  invitation: z.string().optional(),
});

const joinOptions = z
  .object({
    token: z.string(),
    play: z.boolean(),
    isPerson: z.boolean(),
    hostKey: z.string(),
    name: z
      .string()
      .min(1)
      .transform((name) => name.slice(0, MAX_NAME_LENGTH)),
  })
  .partial();

export interface Desk {
  readonly hasLadder: boolean;
  lobby(): Promise<Lobby>;
  request(match: NewMatch, caller: Caller): Promise<OpenedMatch>;
  readonly rooms: Pick<Rooms, 'reserveSeat'>;
  readonly invitations: Invitations;
  recording(id: string): Promise<Shelved>;
}

/** The API of rooms and recordings. */
export function roomRoutes(desk: Desk): Router {
  const router = Router();
  router.get('/api/session', (_, response) => {
    const { caller } = response.locals;
    const session: Session = { caller: caller && { name: caller.name, role: caller.role }, hasLadder: desk.hasLadder };
    response.set('cache-control', 'no-store').json(session);
  });

  router.get('/api/lobby', async (_, response) => {
    requireRole(response, 'spectator');
    response.json(await desk.lobby());
  });

  router.post('/api/matches', ...matchBody, async ({ body }, response) => {
    const caller = requireRole(response, 'entrant');
    response.status(201).json(await desk.request(bodyAs(newMatch, body), caller));
  });

  router.get('/api/invitations/:secret', ({ params }, response) => {
    const roomId = desk.invitations.latestRoomOf(params.secret);
    if (!roomId) throw new Refusal(404, 'This link has expired, or is not whole. Ask the host for a new one.');
    response.json({ roomId });
  });

  // An invitation stands in for a token, in its own match alone.
  router.use(['/api/recordings/:id', '/matchmake/joinById/:id'], (request, response, next) => {
    response.locals.isInvited = desk.invitations.admits(request.get(INVITATION_HEADER), String(request.params.id));
    if (response.locals.isInvited) response.locals.caller ??= ONLOOKER;
    next();
  });

  router.get('/api/recordings/:id', async ({ params }, response) => {
    requireRole(response, 'spectator');
    const recording = await (await desk.recording(params.id)).load();
    response.type('application/vnd.msgpack').end(recording);
  });

  router.get('/api/recordings/:id/parts', async ({ params }, response) => {
    const caller = requireRole(response, 'spectator');
    const shelved = await desk.recording(params.id);
    await sendParts(response, shelved.parts?.() ?? [await shelved.load()], (error) => explain(error, caller));
  });

  router.get('/api/recordings/:id/replay', async ({ params }, response) => {
    const caller = requireRole(response, 'spectator');
    const replay = await (await desk.recording(params.id)).replay?.();
    if (!replay) throw new Refusal(404, 'This recording has no replay.');
    sendReplay(response, replay, ownershipOf(caller, desk.hasLadder));
  });

  router.get('/api/recordings/:id/debug', async ({ params }, response) => {
    const caller = requireRole(response, 'spectator');
    const replay = await (await desk.recording(params.id)).replay?.();
    const records = replay ? debugSeenBy(replay, ownershipOf(caller, desk.hasLadder)) : [];
    response.type('application/vnd.msgpack').set('cache-control', 'private').end(pack(records));
  });

  router.get('/api/recordings/:id/moments/:step', async ({ params }, response) => {
    requireRole(response, 'spectator');
    const { step } = bodyAs(z.object({ step: z.coerce.number().int().min(0) }), params);
    const inspection = await (await desk.recording(params.id)).inspect?.(step);
    if (!inspection) throw new Refusal(404, 'This recording has no replay.');
    response.type('application/vnd.msgpack').end(pack(inspection));
  });

  router.post('/matchmake/joinById/:roomId', jsonBody, async ({ body = {}, params: { roomId } }, response) => {
    const options = bodyAs(joinOptions, body);
    const needsEntrant = (options.play || options.token) && !response.locals.isInvited;
    const { name, role, digest } = requireRole(response, needsEntrant ? 'entrant' : 'spectator');
    if (roomId === ENTRANTS_ROOM) requireName(response, options.name);
    response.json(
      await desk.rooms.reserveSeat(
        roomId,
        role === 'admin' ? { ...(options.isPerson && { name }), ...options } : { ...options, name },
        digest,
      ),
    );
  });
  return router;
}

/** The spectator's files. Its sockets may lead to another server only where servers share rooms. */
export function pages(isShared: boolean): RequestHandler {
  const policy = [
    "default-src 'self'",
    "img-src 'self' data:",
    "style-src 'self' 'unsafe-inline'",
    "frame-ancestors 'self'",
    ...(isShared ? ["connect-src 'self' ws: wss:"] : []),
  ].join('; ');
  return express.static(packageFile('dist/spectator'), {
    setHeaders: (response) => response.set('content-security-policy', policy),
  });
}

// Express knows an error handler by its four parameters.
export const sendError: ErrorRequestHandler = (error, _request, response, _next) => {
  const status: number = isInputError(error) ? 400 : (error.status ?? 500);
  response.locals.error = error;
  response.status(status).json({ error: explain(error, response.locals.caller) });
};

/** A refusal is worded for its client. Any other error may name this machine's files. */
function explain(error: Error & { type?: string; limit?: number }, caller?: Caller): string {
  if (error.type === 'entity.too.large') return `The body may have at most ${error.limit} bytes.`;
  return error instanceof Refusal || caller?.role === 'admin' ? messageOf(error) : hidePaths(messageOf(error));
}
