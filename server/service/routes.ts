import { promisify } from 'node:util';
import express from 'express';
import { z } from 'zod';
import { MAX_BUNDLE_BYTES } from '../../agents/bundles/limits.js';
import { requireName, requireRole } from '../rooms/access.js';
import { bodyAs } from '../rooms/routes.js';
import type { MatchServer } from '../rooms/server.js';
import type { BuildListing } from '../wire.js';
import type { League } from './league.js';
import type { BuildRecord, Records } from './records.js';
import type { Submissions } from './submissions.js';

const readRawBody = promisify(express.raw({ type: () => true, limit: MAX_BUNDLE_BYTES, inflate: false }));

const listBuild = ({ folder: _folder, entry: _entry, ...listing }: BuildRecord): BuildListing => listing;

/** The API of builds. */
export function addServiceRoutes(
  server: MatchServer,
  records: Records,
  submissions: Submissions,
  league: League,
): void {
  const { router, catalogue } = server;
  router.get('/api/builds', (_, response) => {
    requireRole(response, 'spectator');
    response.json({ builds: records.builds().map(listBuild) });
  });

  router.put('/api/builds/:arena/:name/:file', async (request, response) => {
    const { arena, name, file } = request.params;
    requireName(response, name);
    const { entry } = bodyAs(z.object({ entry: z.string().optional() }), request.query);
    const build = await submissions.submit(await catalogue.venue({ arena }), name, async () => {
      await readRawBody(request, response);
      return { name: file, bytes: request.body ?? new Uint8Array(), entry };
    });
    await league.updateLadder(build.arena);
    response.status(201).json(listBuild(build));
  });
}
