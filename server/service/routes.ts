import { basename, join } from 'node:path';
import { promisify } from 'node:util';
import express from 'express';
import { z } from 'zod';
import { MAX_BUNDLE_BYTES } from '../../agents/bundles/limits.js';
import { resultSeenBy } from '../match/result.js';
import { Refusal, requireName, requireRole, type Caller } from '../rooms/access.js';
import { bodyAs, jsonBody } from '../rooms/routes.js';
import type { MatchServer } from '../rooms/server.js';
import { recordingIdOf } from '../rooms/shelf.js';
import { combine, tournamentKeys } from '../tournament/file.js';
import { tableSeenBy } from '../tournament/standings.js';
import type { Tournament } from '../tournament/tournament.js';
import type { BuildListing, TournamentListing, TournamentReport } from '../wire.js';
import type { League } from './league.js';
import type { BuildRecord, Records, TournamentRecord } from './records.js';
import type { Submissions } from './submissions.js';

const MATCHES_IN_A_PAGE = 500;

const newTournament = z.strictObject(tournamentKeys).partial();
const pageQuery = z.object({ from: z.coerce.number().int().min(0).default(0), agent: z.string().optional() });
const readRawBody = promisify(express.raw({ type: () => true, limit: MAX_BUNDLE_BYTES, inflate: false }));

const listBuild = ({ folder: _folder, entry: _entry, ...listing }: BuildRecord): BuildListing => listing;
const listTournament = ({ entry: _entry, ...listing }: TournamentRecord): TournamentListing => listing;
const owns = ({ name, role }: Caller, agent: string): boolean =>
  role === 'admin' || (role === 'entrant' && name === agent);

/** The API of builds and tournaments. */
export function addServiceRoutes(
  server: MatchServer,
  records: Records,
  submissions: Submissions,
  league: League,
): void {
  const { router, catalogue, recordings } = server;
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

  router.get('/api/tournaments', (_, response) => {
    requireRole(response, 'spectator');
    response.json({ tournaments: league.records().map(listTournament) });
  });

  router.post('/api/tournaments', jsonBody, async ({ body }, response) => {
    requireRole(response, 'admin');
    response.status(201).json(listTournament(await league.enter(combine(bodyAs(newTournament, body)))));
  });

  router.get('/api/tournaments/:id', ({ params }, response) => {
    const caller = requireRole(response, 'spectator');
    response.json(league.read(params.id, (record, tournament) => reportFor(caller, record, tournament)));
  });

  router.get('/api/tournaments/:id/matches', ({ params, query }, response) => {
    const caller = requireRole(response, 'spectator');
    const page = bodyAs(pageQuery, query);
    response.json(league.read(params.id, (_, tournament) => matchesFor(caller, page, tournament)));
  });

  router.get('/api/tournaments/:id/replays/:file', async ({ params }, response) => {
    requireRole(response, 'spectator');
    // A match that no longer counts, such as one of a replaced build, keeps its link.
    const replay = await recordings.get(recordingIdOf(join(params.id, 'replays', params.file)))?.replay?.();
    if (!replay) throw new Refusal(404, 'There is no such replay.');
    response.type('application/octet-stream').end(replay);
  });
}

function reportFor(caller: Caller, record: TournamentRecord, tournament?: Tournament): TournamentReport {
  const table = tournament?.table() ?? { matches: 0, standings: [], headToHead: [] };
  const shown = tableSeenBy(table, (agent) => owns(caller, agent));
  return { ...listTournament(record), scheduled: tournament?.scheduled ?? 0, ...shown };
}

function matchesFor(caller: Caller, { from, agent }: z.output<typeof pageQuery>, tournament?: Tournament): object {
  const all = (tournament?.played() ?? []).filter(
    ({ result }) => agent === undefined || result.teams.some((team) => team.agent === agent),
  );
  const matches = all.slice(from, from + MATCHES_IN_A_PAGE).map(({ key, replayFile }) => {
    const result = tournament!.store.resultWithLogs(key);
    return {
      ...resultSeenBy(result, (side) => owns(caller, result.teams[side].agent)),
      replay: basename(replayFile),
      recordingId: recordingIdOf(replayFile),
    };
  });
  return { total: all.length, from, matches };
}
