import { join } from 'node:path';
import type { Response } from 'express';
import { z } from 'zod';
import type { Ownership } from '../match/replay.js';
import { resultSeenBy } from '../match/result.js';
import { Refusal, requireRole, type Caller } from '../rooms/access.js';
import { ownershipOf, sendReplay } from '../rooms/own-replay.js';
import { bodyAs, jsonBody } from '../rooms/routes.js';
import type { MatchServer } from '../rooms/server.js';
import { recordingIdOf } from '../rooms/shelf.js';
import { combine, tournamentKeys } from '../tournament/file.js';
import { tableSeenBy, type Table } from '../tournament/standings.js';
import type { TournamentListing } from '../wire.js';
import type { League } from './league.js';
import type { TournamentRecord } from './records.js';
import type { BotRecord, MatchRecord } from './wire.js';

const MATCHES_IN_A_PAGE = 500;
const MAX_MATCHES_OF_A_BOT = 100;

const newTournament = z.strictObject(tournamentKeys).partial();
const from = z.coerce.number().int().min(0).default(0);
const tournamentPage = z.object({ from, agent: z.string().optional() });
const botPage = z.object({ from, limit: z.coerce.number().int().min(0).max(MAX_MATCHES_OF_A_BOT).default(20) });

const listingOf = ({ entry: _entry, ...listing }: TournamentRecord): TournamentListing => listing;

const ownerIs = (caller: Caller): Ownership => ownershipOf(caller, true);

const seenBy = (caller: Caller, match: MatchRecord): MatchRecord => ({
  ...match,
  ...resultSeenBy(match, (side) => ownerIs(caller)(match.teams[side].agent)),
});

/** The head-to-head table grows with the square of the field and is the same for everybody, so it is written out once. */
const written = new WeakMap<Table['headToHead'], Buffer>();

function sendTable(response: Response, { headToHead, ...rest }: Table): void {
  if (!written.has(headToHead)) written.set(headToHead, Buffer.from(`,"headToHead":${JSON.stringify(headToHead)}}`));
  response.type('json').write(JSON.stringify(rest).slice(0, -1));
  response.end(written.get(headToHead));
}

/** The API of ladders, tournaments and their results. */
export function addLeagueRoutes({ router, catalogue, recordings }: MatchServer, league: League): void {
  const arenaIn = ({ arena }: { arena: string }): string => catalogue.idOf(arena) ?? arena;

  router.use(['/api/tournaments', '/api/ladders'], async (_request, _response, next) => {
    await league.ready;
    next();
  });

  router.get('/api/ladders/:arena', ({ params }, response) => {
    const caller = requireRole(response, 'spectator');
    const { headToHead: _headToHead, ...report } = tableSeenBy(league.ladder(arenaIn(params)), ownerIs(caller));
    response.json({ rankedBy: 'rating', notEntered: [], ...report });
  });

  router.get('/api/ladders/:arena/bots/:name', ({ params, query }, response) => {
    const caller = requireRole(response, 'spectator');
    const arena = arenaIn(params);
    const { total, matches } = league.matchesOf(arena, params.name, bodyAs(botPage, query));
    const history = league.history(arena, params.name);
    response.json({ history, total, matches: matches.map((match) => seenBy(caller, match)) } satisfies BotRecord);
  });

  router.get('/api/results/:id', ({ params }, response) => {
    const caller = requireRole(response, 'spectator');
    const match = league.match(params.id);
    if (!match) throw new Refusal(404, 'No ladder or tournament has such a match.');
    response.json(seenBy(caller, match));
  });

  router.get('/api/tournaments', (_, response) => {
    requireRole(response, 'spectator');
    response.json({ tournaments: league.records().map(listingOf) });
  });

  router.post('/api/tournaments', jsonBody, async ({ body }, response) => {
    requireRole(response, 'admin');
    response.status(201).json(listingOf(await league.enter(combine(bodyAs(newTournament, body)))));
  });

  router.get('/api/tournaments/:id', ({ params }, response) => {
    const caller = requireRole(response, 'spectator');
    sendTable(response, tableSeenBy(league.report(params.id), ownerIs(caller)));
  });

  router.get('/api/tournaments/:id/matches', ({ params, query }, response) => {
    const caller = requireRole(response, 'spectator');
    const { from, agent } = bodyAs(tournamentPage, query);
    const all = league.countedIn(params.id).filter(({ agents }) => agent === undefined || agents.includes(agent));
    const matches = all
      .slice(from, from + MATCHES_IN_A_PAGE)
      .flatMap(({ replayFile }) => league.match(recordingIdOf(replayFile)) ?? []);
    response.json({ total: all.length, from, matches: matches.map((match) => seenBy(caller, match)) });
  });

  router.get('/api/tournaments/:id/replays/:file', async ({ params }, response) => {
    const caller = requireRole(response, 'spectator');
    // A match that no longer counts, such as one of a replaced build, keeps its link.
    const replay = await recordings.get(recordingIdOf(join(params.id, 'replays', params.file)))?.replay?.();
    if (!replay) throw new Refusal(404, 'There is no such replay.');
    sendReplay(response, replay, ownerIs(caller));
  });
}
