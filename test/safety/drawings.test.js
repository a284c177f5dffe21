// What a bot draws and logs leaves a server, or goes into a report, only for those who may see its log.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { unpack } from '../../dist/core/message-pack.js';
import { decodeReplay, marksIn, MatchServer, runTournament, verifyReplay } from '../../dist/index.js';
import { writeReport } from '../../dist/server/report/write-report.js';
import { ServerClient } from '../../dist/server/rooms/client.js';
import { challenge } from '../../dist/server/rooms/connect.js';
import { Tournament } from '../../dist/server/tournament/tournament.js';
import { scratchFolder } from '../support/cli.js';
import { play } from '../support/matches.js';

const scratch = scratchFolder();
const [ann, ben] = ['ann', 'ben'].map((name) =>
  scratch.write(
    `${name}/bot.js`,
    `export default ({ debug }) => ({ act: (seen) => (debug.log('${name}'), seen.map(() => ({}))) });`,
  ),
);
const authorsIn = (records = []) => records.map((record) => marksIn(record)[0][1][0].log);
let server;
beforeAll(async () => (server = await MatchServer.start({ port: 0, workers: 1, agents: [{ label: ben }] })));
afterAll(() => server.close());

test("a server's owner gets every bot's, an entrant on a ladder its own, and anybody else none", async () => {
  const id = server.recordings.add(server.recorder.ofBytes((await play([ann, ben], { seconds: 0.3 })).replay));
  const seenWith = async (token) => {
    const client = new ServerClient(server.url, token);
    const bytesAt = async (path) => new Uint8Array(await (await client.fetch(`recordings/${id}${path}`)).arrayBuffer());
    const [replay, records] = [decodeReplay(await bytesAt('/replay')), unpack(await bytesAt('/debug'))];
    expect([(await verifyReplay(replay)).ok, authorsIn(replay.debug)]).toEqual([true, authorsIn(records)]);
    expect(
      unpack(await bytesAt('/moments/1'))
        .bots.map(Object.keys)
        .flat(),
    ).not.toContain('marks');
    return authorsIn(records);
  };
  const [entrant, namesake] = ['entrant', 'spectator'].map((role) => server.passFor({ name: ben, role }));
  expect([await seenWith(server.token), await seenWith(server.watchToken), await seenWith(entrant)]).toEqual([
    ['ann', 'ben'],
    [],
    [],
  ]);
  server.hasLadder = true;
  expect([await seenWith(entrant), await seenWith(namesake)]).toEqual([['ben'], []]);
  server.hasLadder = false;
});

test("in a room, a remote bot's replay has only its own, and the server's has only the hosted bot's", async () => {
  const client = new ServerClient(server.url, server.token);
  let room;
  const match = { arena: 'hockey', options: { seconds: 0.3 }, agent: ann, against: ben, onOpened: (id) => (room = id) };
  const own = decodeReplay((await challenge(client, match)).replay);
  expect([authorsIn(own.debug), marksIn(own.debug[0]).map(([step]) => step)]).toEqual([['ann'], [0, 1, 2]]);
  expect((await verifyReplay(own)).ok).toBe(true);
  expect(authorsIn(decodeReplay(await client.replay(room)).debug)).toEqual(['ben']);
});

test('a report has them only with its logs', async () => {
  const out = scratch.path('out');
  await runTournament({ arena: 'hockey', agents: [ann, ben], options: { seconds: 0.3 }, games: 2, workers: 1, out });
  const tournament = Tournament.open(out);
  const holds = async (logs) => {
    const folder = scratch.path(`report-${logs}`);
    await writeReport(tournament, folder, { logs });
    const parts = readdirSync(join(folder, 'parts')).filter((name) => name !== 'arena.js');
    const text = parts.map((name) => readFileSync(join(folder, 'parts', name), 'utf8')).join();
    const content = Buffer.concat(text.match(/[\w+/=]{40,}/g).map((base64) => Buffer.from(base64, 'base64')));
    const { marks } = decodeReplay(readFileSync(tournament.played()[0].replayFile)).debug[0];
    return content.includes(marks);
  };
  expect([await holds(false), await holds(true)]).toEqual([false, true]);
  tournament.close();
});
