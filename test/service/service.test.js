import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { whyNoSandbox } from '../../dist/agents/sandbox/sandboxed.js';
import { ServerClient } from '../../dist/server/rooms/client.js';
import { fromRoot, scratchFolder, testNeeding, touchline } from '../support/cli.js';
import { eventually } from '../support/matches.js';
import { freePort } from '../support/redis.js';
import { serve } from './support.js';

// Hooks run in this order, and the server must stop writing before its folder goes.
afterAll(() => server.stop());
const scratch = scratchFolder();
const data = scratch.path('data');
const sandboxTest = testNeeding('bubblewrap', !(await whyNoSandbox()));
const tokens = {};
let flags;
let server;

const issue = async (...args) => {
  for (const { name, token } of (await touchline(['token', 'new', ...args, '--data', data, '--json'])).json.tokens)
    tokens[name] = token;
};

beforeAll(async () => {
  await issue('teacher', '--role', 'admin');
  await issue('ann', '=1+1', 'leaver', 'flooder');
  const port = await freePort();
  flags = ['--data', data, '--port', String(port), '--grace', '0'];
  server = await serve(...flags);
});

const statusOf = async (...request) => (await server.call(...request)).status;
const MATCH = { arena: 'hockey', agents: ['open', 'idle'] };

test('beyond loopback a server will not start without tokens', async () => {
  const { code, stderr } = await touchline(['serve', '--host', '0.0.0.0', '--data', scratch.path('empty')]);
  expect([code, stderr]).toEqual([2, expect.stringMatching(/token new/)]);
});

test('each request needs a token of its role', async () => {
  expect(await statusOf('/healthz')).toBe(200);
  for (const path of ['/api/lobby', '/api/builds', '/api/tournaments', '/metrics']) {
    const statuses = [null, 'guessed', tokens.ann].map((token) => statusOf(path, { token }));
    expect(await Promise.all(statuses)).toEqual([401, 401, 200]);
  }
  expect(await statusOf('/api/matches', { json: MATCH, token: null })).toBe(401);
  expect(await statusOf('/matchmake/joinById/entrants', { json: { name: 'ann' }, token: null })).toBe(401);
  expect(await statusOf('/matchmake/joinById/entrants', { json: { name: 'teacher' }, token: tokens.ann })).toBe(403);
  expect(await statusOf('/api/tournaments', { json: { arena: 'hockey' }, token: tokens.ann })).toBe(403);
  expect(await statusOf('/api/builds/hockey/teacher/a.js', { method: 'PUT', body: '', token: tokens.ann })).toBe(403);
});

test('a link gives a browser its token, which no log shows', async () => {
  expect((await server.call(`/?token=${tokens.ann}`, { token: null })).headers.has('set-cookie')).toBe(false);
  expect((await server.call(`/api/sign-in?token=${tokens.ann}`, { token: null })).body).toEqual({ token: tokens.ann });
  expect(JSON.stringify(server.logs())).not.toContain(tokens.ann);
});

test('an entrant plays under its own name, with a limited number of rooms and requests, until it is revoked', async () => {
  const token = tokens.leaver;
  const { json } = await touchline([
    'connect',
    server.url,
    'idle',
    '--arena',
    'hockey',
    '--against',
    'idle',
    '--set',
    'seconds=1',
    '--token',
    token,
    '--json',
  ]);
  expect(json.teams[0]).toMatchObject({ agent: 'leaver', status: 'ok' });

  const times = (count, path, request) => Promise.all(Array.from({ length: count }, () => statusOf(path, request)));
  expect((await times(9, '/api/matches', { json: MATCH, token })).sort()).toEqual([...Array(8).fill(201), 429]);
  // An allowance is renewed ten seconds after its first request, so the flood comes from a name that has made none.
  expect(await times(310, '/api/recordings/none', { token: tokens.flooder })).toContain(429);
  expect(await times(310, '/api/builds', { token: tokens.flooder })).not.toContain(429);
  expect(await statusOf('/api/recordings/none', { token: tokens.ann })).toBe(404);

  await touchline(['token', 'revoke', 'leaver', '--data', data]);
  expect(await statusOf('/api/builds', { token })).toBe(401);
});

test('a new token keeps the role of the old one, whose sockets close', async () => {
  await issue('helper', '--role', 'admin');
  const enter = (name) => new ServerClient(server.url, tokens[name]).join('entrants', { name }, {});
  const [stale, sound] = [await enter('helper'), await enter('ann')];
  const closed = new Promise((resolve) => stale.onLeave(resolve));
  await issue('helper');
  await closed;
  expect(sound.connection.isOpen).toBe(true);
  await sound.leave();
  expect(await statusOf('/api/tournaments', { json: {}, token: tokens.helper })).toBe(400);
});

sandboxTest('a bot is submitted, climbs the ladder, and plays a tournament that outlives a restart', async () => {
  const put = (name, body) =>
    server.call(`/api/builds/hockey/${encodeURIComponent(name)}/bot.js`, {
      method: 'PUT',
      body,
      token: tokens[name],
    });
  expect(await put('=1+1', 'export default () => { throw new Error("oops"); };')).toMatchObject({
    status: 422,
    body: { error: expect.stringMatching(/oops/) },
  });
  expect(
    (await put('=1+1', 'console.log("secret"); export default () => ({ act: (seen) => seen.map(() => ({})) });'))
      .status,
  ).toBe(201);
  scratch.write('mine/pedal.js', 'export const PEDAL = 1;');
  const file = scratch.write(
    'mine/main.js',
    `import { PEDAL } from './pedal.js';\n${readFileSync(fromRoot('templates/hockey/agent.js'), 'utf8').replace('? 1 :', '? PEDAL :')}`,
  );
  expect(
    (await touchline(['submit', server.url, file, '--arena', 'hockey', '--as', 'ann', '--token', tokens.ann])).code,
  ).toBe(0);

  const start = (json) =>
    server.call('/api/tournaments', { json: { arena: 'hockey', ...json }, token: tokens.teacher });
  expect((await start({ agents: ['ann', file] })).body.error).toMatch(/Unknown bot/);
  const { id } = (await start({ games: 4, options: { seconds: 20 } })).body;
  expect(await server.stop()).toBe(0);
  server = await serve(...flags);

  const read = async (path, name = 'ann') =>
    (await server.call(`/api/tournaments/${path}`, { token: tokens[name] })).body;
  await eventually(async () => (await read(id, 'teacher')).state === 'finished');
  expect((await read(id)).standings.map(({ agent, played }) => [agent, played])).toEqual([
    ['ann', 4],
    ['=1+1', 4],
  ]);
  expect(JSON.stringify(await read(`${id}/matches`))).not.toContain('secret');
  const { matches } = await read(`${id}/matches`, '=1+1');
  expect(JSON.stringify(matches)).toContain('secret');
  expect(await read(`${id}/replays/${matches[0].replay}`)).toMatch(/^TLRP/);

  await eventually(async () =>
    (await read('ladder-hockey-v1', 'teacher')).standings.some(({ agent }) => agent === 'ann'),
  );
  expect((await server.call('/metrics', { token: tokens.ann })).body).toMatch(
    /touchline_matches_total\{arena="hockey-v1"} [1-9]/,
  );
});

test('a shutdown tells spectators, logs its steps, and exits 0', async () => {
  const client = new ServerClient(server.url, tokens.teacher);
  const { roomId } = await client.open({ arena: 'hockey', agents: ['idle', 'idle'], realTime: true });
  const heard = [];
  const listeners = { frame: () => heard.push('frame'), cancelled: ({ reason }) => heard.push(reason) };
  const room = await client.join(roomId, {}, listeners);
  const closed = new Promise((resolve) => room.onLeave(resolve));
  await eventually(() => heard.length > 0);
  expect(await server.stop()).toBe(0);
  await closed;
  expect(heard.at(-1)).toMatch(/shutting down/);
  expect(server.logs().map(({ msg }) => msg)).toEqual(
    expect.arrayContaining(['listening', 'shutting down', 'stopped']),
  );
});
