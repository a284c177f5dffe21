// Reaching a port gives no rights, and a server's owner needs to do nothing to have them.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { ServerClient } from '../../dist/server/rooms/client.js';
import { Records } from '../../dist/server/service/records.js';
import { COMMAND, fromRoot, scratchFolder, touchline, UNOPTIMISED } from '../support/cli.js';
import { eventually } from '../support/matches.js';
import { freePort } from '../support/redis.js';
import { serve } from './support.js';

// Hooks run in this order, and the server must stop writing before its folder goes.
afterAll(() => server.stop());
const scratch = scratchFolder();
const MATCH = { arena: 'hockey', agents: ['idle', 'idle'], options: { seconds: 1 } };
const PLAY = ['idle', '--arena', 'hockey', '--against', 'idle', '--set', 'seconds=1'];
const ANOTHER_USER = { env: { ...process.env, XDG_STATE_HOME: scratch.path('another user') } };
let flags, server;

beforeAll(async () => {
  flags = ['--data', scratch.path('data'), '--port', String(await freePort()), '--grace', '0'];
  server = await serve(...flags);
});

/** The headers that a page sends once it has followed a link. */
async function signIn(link, headers) {
  const { token } = await (await fetch(new URL(`api/sign-in${new URL(link).search}`, link), { headers })).json();
  return token && { authorization: `Bearer ${token}` };
}

async function statusesAt(url, headers) {
  const post = {
    method: 'POST',
    body: JSON.stringify(MATCH),
    headers: { 'content-type': 'application/json', ...headers },
  };
  const responses = [fetch(`${url}/api/lobby`, { headers }), fetch(`${url}/api/matches`, post)];
  return (await Promise.all(responses)).map(({ status }) => status);
}

test('a proxy that adds no header makes nobody an administrator', async () => {
  const proxy = createServer((asked, response) => {
    const headers = { ...asked.headers, host: new URL(server.url).host };
    const relay = (reply) => reply.pipe(response.writeHead(reply.statusCode, reply.headers));
    asked.pipe(request(server.url + asked.url, { method: asked.method, headers }, relay));
  }).listen(0, '127.0.0.1');
  await once(proxy, 'listening');
  const url = `http://127.0.0.1:${proxy.address().port}`;
  try {
    expect(await statusesAt(url)).toEqual([401, 401]);
    expect((await fetch(`${url}/api/tournaments`, { method: 'POST' })).status).toBe(401);
    expect((await fetch(`${url}/api/builds/hockey/ann/a.js`, { method: 'PUT', body: '' })).status).toBe(401);
    const browser = { ...(await signIn(server.link.replace(server.url, url))), origin: url };
    expect(await statusesAt(url, { ...browser, 'sec-fetch-site': 'same-origin' })).toEqual([200, 201]);
    expect(await statusesAt(url, { ...browser, 'sec-fetch-site': 'same-site' })).toEqual([403, 403]);
    expect((await fetch(`${url}/icon.svg`, { headers: { origin: url } })).status).toBe(200);
  } finally {
    proxy.close().closeAllConnections();
  }
});

test("the owner's commands need no token, and another user's need the link", async () => {
  const own = await touchline(['connect', server.url.replace('127.0.0.1', 'localhost'), ...PLAY]);
  expect(own.code).toBe(0);
  const toWatch = /Watch at (\S+)/.exec(own.stderr)[1].replace('localhost', '127.0.0.1');
  expect(await statusesAt(server.url, await signIn(toWatch))).toEqual([200, 401]);
  expect(await signIn(toWatch, await signIn(server.link))).toBeUndefined();

  const other = await touchline(['connect', server.url, ...PLAY], ANOTHER_USER);
  expect([other.code, other.stderr]).toEqual([2, expect.stringMatching(/needs a valid token/)]);
  expect((await touchline(['connect', server.link, ...PLAY], ANOTHER_USER)).code).toBe(0);
});

test("a data folder's token has its own role, even in the owner's hands", async () => {
  const records = new Records(scratch.path('data'));
  const token = records.issueToken({ name: 'ann', role: 'spectator' });
  records.close();
  await expect(new ServerClient(server.url, token).open(MATCH)).rejects.toThrow(/token of an entrant/);
});

test("after a crash the old link is void, the owner's commands carry on, and what the browser kept can only watch", async () => {
  const [{ link }, browser, client] = [server, await signIn(server.link), new ServerClient(server.url)];
  await server.stop('SIGKILL');
  server = await serve(...flags);
  expect(await signIn(link)).toBeUndefined();
  expect(await statusesAt(server.url, browser)).toEqual([200, 401]);
  expect(await statusesAt(server.url, await signIn(server.link, browser))).toEqual([200, 201]);
  expect((await client.lobby()).hasLadder).toBe(true);
});

test('a lasting token that others could read is replaced', () => {
  const records = new Records(scratch.path('restored'));
  const first = records.ownerToken();
  expect(records.ownerToken()).toBe(first);
  chmodSync(scratch.path('restored/owner.token'), 0o644);
  expect(records.ownerToken()).not.toBe(first);
  expect(statSync(scratch.path('restored/owner.token')).mode & 0o777).toBe(0o600);
});

test.each([
  ['replay', 'view', fromRoot('test/fixtures/hockey-v1.replay')],
  ['match', 'hockey', 'idle', 'idle', '--set', 'seconds=1', '--watch'],
])('%s serves only its link, and keeps its token in private files until it ends', async (...args) => {
  const env = { ...process.env, XDG_STATE_HOME: scratch.path(args[0]) };
  const child = spawn(process.execPath, [UNOPTIMISED, COMMAND, ...args, '--port', '0'], { env });
  const closed = once(child, 'close');
  let printed = '';
  child.stderr.on('data', (text) => (printed += text));
  const folder = scratch.path(`${args[0]}/touchline/servers`);
  try {
    const link = new URL((await eventually(() => /Watch at (\S+)/.exec(printed)))[1]);
    const browser = await signIn(link);
    expect(await statusesAt(link.origin)).toEqual([401, 401]);
    expect(await statusesAt(link.origin, browser)).toEqual([200, 201]);
    const file = `${folder}/${readdirSync(folder)[0]}`;
    expect(readFileSync(file, 'utf8')).toContain(link.searchParams.get('token'));
    expect([folder, file].map((path) => statSync(path).mode & 0o777)).toEqual([0o700, 0o600]);
  } finally {
    child.kill('SIGINT');
    await closed;
  }
  expect(readdirSync(folder)).toEqual([]);
});
