import express, { type Application, type ErrorRequestHandler } from 'express';
import { z } from 'zod';
import { MAX_SEED } from '../../arenas/math/random.js';
import { InputError, isInputError, messageOf } from '../../common/errors.js';
import { packageFile } from '../../common/package-file.js';
import type { Lobby, NewMatch, OpenedMatch } from '../wire.js';
import type { Shelf } from './shelf.js';

const newMatch = z.strictObject({
  arena: z.string(),
  agents: z.array(z.string()),
  seed: z.int().min(0).max(MAX_SEED).optional(),
  options: z.record(z.string(), z.unknown()).optional(),
  realTime: z.boolean().optional(),
});

const PAGE_POLICY =
  "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; frame-ancestors 'self'";

export interface Desk {
  readonly recordings: Shelf;
  lobby(): Promise<Lobby>;
  request(match: NewMatch): Promise<OpenedMatch>;
}

/** The HTTP API, and the spectator's files. */
export function addRoutes(app: Application, desk: Desk): void {
  app.disable('x-powered-by');
  app.get('/api/lobby', async (_, response) => void response.json(await desk.lobby()));

  app.post('/api/matches', express.json(), async (request, response) => {
    const parsed = newMatch.safeParse(request.body);
    if (!parsed.success) throw new InputError(`The body is not a match in JSON: ${z.prettifyError(parsed.error)}`);
    response.status(201).json(await desk.request(parsed.data));
  });

  app.get('/api/recordings/:id', async (request, response) => {
    const recording = desk.recordings.get(request.params.id);
    if (!recording) return void response.status(404).json({ error: 'There is no such recording, or no longer.' });
    response.type('application/vnd.msgpack').end(await recording.load());
  });

  const setHeaders = (response: express.Response): void => void response.set('content-security-policy', PAGE_POLICY);
  app.use(express.static(packageFile('dist/spectator'), { setHeaders }));
  app.use(sendError);
}

// Express knows an error handler by its four parameters.
const sendError: ErrorRequestHandler = (error, _request, response, _next) => {
  response.status(isInputError(error) ? 400 : (error.status ?? 500)).json({ error: messageOf(error) });
};
