import type { Request, Response } from 'express';
import { z } from 'zod';
import { MAX_BUNDLE_BYTES } from '../../agents/bundles/limits.js';
import { MAX_SEED } from '../../core/math/index.js';
import { resultSeenBy } from '../match/result.js';
import { requireName, requireRole } from '../rooms/access.js';
import { ownershipOf } from '../rooms/own-replay.js';
import { bodyAs, jsonBody } from '../rooms/routes.js';
import type { MatchServer } from '../rooms/server.js';
import { presetArenas } from '../tournament/file.js';
import type { ArenaList, Entry, Trial } from './class-wire.js';
import type { League } from './league.js';
import { receive } from './receive.js';
import type { Records } from './records.js';
import { listVersion } from './roster.js';
import type { EntryAccess, Submissions } from './submissions.js';

export interface ServiceParts {
  readonly server: MatchServer;
  readonly records: Records;
  readonly submissions: Submissions;
  readonly league: League;
}

const version = z.int().min(1);
const uploadQuery = z.object({ entry: z.string().optional(), enter: z.stringbool().default(true) });
const trialRequest = z.strictObject({
  version,
  against: z.string().or(version).optional(),
  seed: z.int().min(0).max(MAX_SEED).optional(),
});

const withoutLogs = (trial: Trial): Trial => ({ ...trial, ...resultSeenBy(trial) });

/** The API of an entrant's uploads, versions and trials. */
export function addEntryRoutes({ server, records, submissions, league }: ServiceParts): void {
  const { router, catalogue } = server;
  const { roster, queue } = submissions;
  const presets = presetArenas();
  const accessTo = async (
    { params: { arena, name } }: Request<{ arena: string; name: string }>,
    response: Response,
  ): Promise<EntryAccess> => ({ caller: requireName(response, name), name, venue: await catalogue.venue({ arena }) });

  router.get('/api/arenas', async (_, response) => {
    requireRole(response, 'spectator');
    const builds = records.builds();
    const arenas = (await catalogue.arenas()).map(({ id, about, sides, agents }) => ({
      ...{ id, about, sides, agents },
      entrants: builds.flatMap(({ arena, name }) => (arena === id ? name : [])),
      presets: presets.flatMap(([preset, arena = id]) => (catalogue.idOf(arena) === id ? preset : [])),
      deadline: roster.deadline(id),
    }));
    response.json({ arenas, maxUploadBytes: MAX_BUNDLE_BYTES } satisfies ArenaList);
  });

  router.get('/api/builds', (_, response) => {
    requireRole(response, 'spectator');
    response.json({ builds: records.builds().map(({ folder: _folder, entry: _entry, ...listing }) => listing) });
  });

  router.put('/api/builds/:arena/:name/:file', async (request, response) => {
    const access = await accessTo(request, response);
    const { entry, enter } = bodyAs(uploadQuery, request.query);
    const saveAs = (file: string): Promise<void> => receive(request, file);
    const build = await submissions.submit(access, { name: request.params.file, entry, enters: enter, saveAs });
    if (enter) await league.updateLadder(build.arena);
    response.status(201).json(listVersion(build));
  });

  router.get('/api/entries/:arena/:name', async (request, response) => {
    const { venue, name, caller } = await accessTo(request, response);
    const arena = venue.arena.id;
    response.json({
      versions: roster.versions(arena, name).map(listVersion),
      entered: roster.entries().find((entry) => entry.arena === arena && entry.name === name)?.version,
      refused: roster.refusals(arena, name),
      trials: roster.trials(arena, name).map(withoutLogs),
      activity: queue.activityOf(name),
      closed: roster.whyClosed(arena, name, caller),
    } satisfies Entry);
  });

  router.put('/api/entries/:arena/:name', jsonBody, async (request, response) => {
    const { venue, name, caller } = await accessTo(request, response);
    const arena = venue.arena.id;
    const build = roster.version(arena, name, bodyAs(z.strictObject({ version }), request.body).version);
    roster.requireOpen(arena, name, caller);
    // A build whose files are gone must not take the place of one that can play.
    await submissions.agentOf(build, venue.seats[0]);
    records.enterBuild(build);
    await league.updateLadder(arena);
    response.json(listVersion(build));
  });

  router.post('/api/entries/:arena/:name/trials', jsonBody, async (request, response) => {
    const access = await accessTo(request, response);
    response.status(201).json(await submissions.tryOut(access, bodyAs(trialRequest, request.body)));
  });

  router.get('/api/results/:id', ({ params }, response, next) => {
    const isOwn = ownershipOf(requireRole(response, 'spectator'), true);
    const trial = roster.trial(params.id);
    if (!trial) return next();
    response.json(isOwn(trial.entrant) ? trial : withoutLogs(trial));
  });
}
