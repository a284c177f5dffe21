import { cpSync, renameSync, truncateSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { pino } from 'pino';
import { unpack } from '../../dist/core/message-pack.js';
import { ServerClient } from '../../dist/server/rooms/client.js';
import { challenge, enter } from '../../dist/server/rooms/connect.js';
import { MAX_LISTED, Shelf } from '../../dist/server/rooms/shelf.js';
import { Archive } from '../../dist/server/service/archive.js';
import { Records } from '../../dist/server/service/records.js';
import { fromRoot, scratchFolder } from '../support/cli.js';
import { eventually } from '../support/matches.js';
import { freePort } from '../support/redis.js';
import { serve } from './support.js';

const scratch = scratchFolder();
const STORED = 'fcaa7470f7ce';

test('matches, results and links outlast a crash and a move of the data, and a waiting bot comes back', async () => {
  cpSync(fromRoot('test/fixtures/server-v1'), scratch.path('data'), { recursive: true });
  const flags = ['--port', String(await freePort()), '--grace', '0'];
  let server = await serve(...flags, '--data', scratch.path('data'));
  try {
    const client = new ServerClient(server.url);
    const recordingOf = async (id) => {
      const headers = { authorization: `Bearer ${new URL(server.link).searchParams.get('token')}` };
      return unpack(Buffer.from(await (await fetch(`${server.url}/api/recordings/${id}`, { headers })).arrayBuffer()));
    };
    const waiting = enter(client, 'idle', 'bob', { notify() {} });
    const isWaiting = async () => (await client.lobby()).arenas[0].agents.includes('remote:bob');
    await eventually(isWaiting);

    let room;
    const match = { arena: 'hockey', agent: 'chaser', against: 'idle', options: { seconds: 1 } };
    const { result, replay } = await challenge(client, { ...match, onOpened: (id) => (room = id) });
    const { id } = (
      await server.call('/api/tournaments', {
        json: { arena: 'hockey', agents: ['chaser', 'idle'], games: 2, options: match.options },
      })
    ).body;
    await eventually(async () => (await client.call(`tournaments/${id}`)).state === 'finished');
    const { recordings } = await client.lobby();
    expect(recordings).toContainEqual(
      expect.objectContaining({ id: room, title: 'chaser v idle', score: result.score }),
    );

    await server.stop('SIGKILL');
    renameSync(scratch.path('data'), scratch.path('moved'));
    server = await serve(...flags, '--data', scratch.path('moved'));
    const listed = (await client.lobby()).recordings;
    for (const { time, ...recording } of recordings) {
      const again = listed.find((other) => other.id === recording.id);
      expect(again).toMatchObject(recording);
      // After a restart it is the time of the replay's file.
      expect(Math.abs(Date.parse(again.time) - Date.parse(time))).toBeLessThan(5000);
    }
    expect((await recordingOf(room)).result).toEqual(result);
    expect(Buffer.from(await client.replay(room)).equals(replay)).toBe(true);
    for (const tournament of [STORED, id]) {
      const { matches } = await client.call(`tournaments/${tournament}/matches`);
      expect(matches).toHaveLength(2);
      for (const { recordingId, hash } of matches) {
        expect(recordings.map((recording) => recording.id)).toContain(recordingId);
        expect((await recordingOf(recordingId)).result.hash).toBe(hash);
      }
    }
    await eventually(isWaiting);
    await server.stop();
    await waiting;
  } finally {
    await server.stop();
  }
});

test('a waiting bot whose token is revoked fails, and says why', async () => {
  const records = new Records(scratch.path('revoking'));
  const server = await serve('--data', records.folder);
  try {
    const client = new ServerClient(server.url, records.issueToken({ name: 'bob', role: 'entrant' }));
    const waiting = enter(client, 'idle', 'bob', {});
    await eventually(async () => (await client.lobby()).arenas[0].agents.includes('remote:bob'));
    records.revokeToken('bob');
    await expect(waiting).rejects.toThrow(/revoked/);
  } finally {
    records.close();
    await server.stop();
  }
});

test('a stored recording keeps its link after it leaves the list, from which a tournament pushes no room', () => {
  const shelf = new Shelf();
  shelf.add({ title: 'played' }, 'room', 'room');
  const ids = Array.from({ length: MAX_LISTED.other + 1 }, () => shelf.add({ title: 'of a ladder' }));
  expect(shelf.listing().map(({ id }) => id)).toEqual([...ids.slice(1).reverse(), 'room']);
  expect(shelf.get(ids[0])).toBeDefined();
});

test("a damaged replay is left out of the list, and an entrant's share of the disk is limited", () => {
  const [ann, ben] = ['ann', 'ben'].map((name) => ({ name, role: 'entrant' }));
  const open = () => new Archive(scratch.path('full'), pino({ level: 'silent' }));
  truncateSync(open().keep('room', Buffer.from('TLRP'), ann), 2 ** 30 + 1);
  const [archive, recordings] = [open(), new Shelf()];
  archive.restore({ recordings, recorder: { ofFile: () => ({}) } });
  expect(recordings.listing()).toEqual([]);
  expect(() => archive.requireSpace(ann)).toThrow(/fill the limit/);
  expect(() => archive.requireSpace(ben)).not.toThrow();
});
