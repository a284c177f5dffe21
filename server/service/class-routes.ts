import express, { type RequestHandler } from 'express';
import { z } from 'zod';
import { InputError, unknownName } from '../../core/errors.js';
import { csvOf } from '../csv.js';
import { Refusal, requireRole, TOKEN_PATTERN } from '../rooms/access.js';
import { isLoopback } from '../rooms/listen.js';
import { linkOf, ROLES } from '../rooms/names.js';
import { bodyAs, jsonBody } from '../rooms/routes.js';
import { MAX_CLASS_SIZE, readClassList } from './class-list.js';
import type { IssuedTokens, Member } from './class-wire.js';
import type { ServiceParts } from './entry-routes.js';
import { gradeRows } from './grade-sheet.js';
import { requireSoundName, type BuildRecord } from './records.js';
import { isLadder } from './tournaments.js';

const LIST_LIMIT = '1mb';

const holder = z.strictObject({ name: z.string(), token: z.string().regex(TOKEN_PATTERN).optional() });
const newTokens = z.strictObject({
  holders: z.array(holder).max(MAX_CLASS_SIZE),
  role: z.enum(ROLES).optional(),
  /** Without it, a name that has a token keeps it. */
  replace: z.boolean().default(false),
});
const deadline = z.strictObject({ at: z.iso.datetime({ offset: true }).nullable() });

const adminOnly: RequestHandler<Record<string, string>> = (_, response, next) => {
  requireRole(response, 'admin');
  next();
};

/** The API of a teacher's work: tokens, deadlines, withdrawals and grades. */
export function addClassRoutes({ server, records, submissions, league }: ServiceParts): void {
  const { router, catalogue } = server;
  const { roster, queue } = submissions;
  const memberNamed = (name: string): Member => {
    const members = roster.members();
    const member = members.find((candidate) => candidate.name === name);
    if (member) return member;
    const names = members.map((other) => other.name);
    throw new Refusal(404, unknownName('entrant', name, names).message);
  };

  router.get('/api/class', adminOnly, (_, response) => void response.json({ members: roster.members() }));

  router.post(
    '/api/class/list',
    adminOnly,
    express.raw({ type: () => true, limit: LIST_LIMIT }),
    (request, response) => {
      response.json(readClassList(request.body ?? new Uint8Array()));
    },
  );

  router.post('/api/tokens', adminOnly, express.json({ limit: LIST_LIMIT }), ({ body, headers }, response) => {
    const { holders, role, replace } = bodyAs(newTokens, body);
    // Behind a proxy that it was not told of, only the teacher's browser knows an address that students can use.
    const url = (isLoopback({ host: new URL(server.url).hostname }) && headers.origin) || server.url;
    const names = holders.map(({ name }) => name);
    requireSoundName(...names);
    if (new Set(names).size < names.length) throw new InputError('A name is in the list twice.');
    const roles = new Map(records.holders().map((present) => [present.name, present.role]));
    const kept = replace ? [] : names.filter((name) => roles.has(name));
    const tokens = records.atomically(() =>
      holders
        .filter(({ name }) => !kept.includes(name))
        .map(({ name, token: given }) => {
          const taken = given && records.identify(given)?.name;
          if (taken && taken !== name) throw new InputError(`The token of "${name}" is that of "${taken}" already.`);
          const token = records.issueToken({ name, role: role ?? roles.get(name) ?? 'entrant' }, given);
          return { name, token, link: linkOf(url, '#/entry', token) };
        }),
    );
    response.set('cache-control', 'no-store');
    response.status(201).json({ tokens, kept, csv: csvOf(tokens) } satisfies IssuedTokens);
  });

  router.delete('/api/tokens/:name', adminOnly, ({ params }, response) => {
    records.revokeToken(memberNamed(params.name).name);
    response.json({ revoked: params.name });
  });

  router.put('/api/class/:name', adminOnly, jsonBody, async ({ params, body }, response) => {
    const { withdrawn } = bodyAs(z.strictObject({ withdrawn: z.boolean() }), body);
    const member = memberNamed(params.name);
    roster.setWithdrawn(member.name, withdrawn);
    for (const { arena } of member.entries) if (catalogue.sources.has(arena)) await league.updateLadder(arena);
    response.json({ ...member, withdrawn });
  });

  router.put('/api/deadlines/:arena', adminOnly, jsonBody, async ({ params, body }, response) => {
    const { at } = bodyAs(deadline, body);
    const { arena } = await catalogue.venue({ arena: params.arena });
    roster.setDeadline(arena.id, at === null ? undefined : new Date(at));
    response.json({ arena: arena.id, at: roster.deadline(arena.id) ?? null });
  });

  // A tournament that is started at the deadline must not leave out the uploads of the last minute.
  router.post('/api/tournaments', adminOnly, (_request, _response, next) => void queue.checked().then(() => next()));

  router.get('/api/tournaments/:id/grades.csv', adminOnly, async ({ params: { id } }, response) => {
    await league.ready;
    const report = league.report(id);
    if (!isLadder(report) && report.state !== 'finished')
      throw new Refusal(409, 'The tournament has not finished, so it has no grades.');
    const builds: BuildRecord[] = isLadder(report)
      ? records.builds().filter(({ arena }) => arena === report.arena)
      : JSON.parse(records.tournaments().find((record) => record.id === id)!.entry).builds;
    response.attachment(`${id}-grades.csv`).end(csvOf(gradeRows(report, builds, roster)));
  });
}
