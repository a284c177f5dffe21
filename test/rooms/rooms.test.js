import { execFile, spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { request } from 'node:http';
import { promisify } from 'node:util';
import { Client } from '@colyseus/sdk';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { pack } from '../../dist/core/message-pack.js';
import { MatchServer, planMatch, playMatch } from '../../dist/index.js';
import { MatchPool } from '../../dist/server/match/pool.js';
import { ServerClient } from '../../dist/server/rooms/client.js';
import { COMMAND, fromRoot, scratchFolder, touchline, UNOPTIMISED } from '../support/cli.js';
import { eventually, PATIENT, play } from '../support/matches.js';

const scratch = scratchFolder();
const BOT = fromRoot('templates/hockey/agent.js');
let server;
let client;

beforeAll(async () => {
  server = await MatchServer.start({ port: 0, workers: 1, timeControl: PATIENT });
  client = new ServerClient(server.url);
});
afterAll(() => server.close());

const open = (agents, more) => client.open({ arena: 'hockey', agents, options: { seconds: 2 }, ...more });

/** Joins, and keeps every message. `onQuestion` gets each question and the room. */
async function visit(roomId, options, onQuestion) {
  const got = { seated: [], question: [], view: [], frame: [], result: [], cancelled: [] };
  const keep = (type) => (message) => {
    got[type].push(message);
    if (type === 'question') onQuestion?.(message, got.room);
  };
  got.room = await client.join(roomId, options, Object.fromEntries(Object.keys(got).map((type) => [type, keep(type)])));
  got.room.onLeave(() => (got.left = true));
  got.outcome = async () => (await eventually(() => got.result[0])).result;
  return got;
}

const standStill = ({ turn }, room) => room.sendBytes('answer', pack({ turn, actions: [{}, {}] }));

test('one seed gives one hash inline, in a worker and through a room', async () => {
  const [arena, agent, against, seconds] = ['hockey', BOT, 'tactician', 30];
  const spec = await planMatch({ arena, agents: [agent, against], seed: 7, options: { seconds } });
  const pool = new MatchPool(1);
  const [inline, worker] = [await playMatch(spec), await pool.play(spec).finally(() => pool.close())];
  const flags = ['--arena', arena, '--against', against, '--seed', 7, '--set', `seconds=${seconds}`, '--json'];
  const { json } = await touchline(['connect', server.url, agent, ...flags]);
  expect([worker.result.hash, json.hash]).toEqual([inline.result.hash, inline.result.hash]);
  expect(json.teams.map((team) => [team.agent, team.status])).toEqual([
    [agent, 'ok'],
    [against, 'ok'],
  ]);
});

test('connect plays a local opponent, and reports a crash with its line and log', async () => {
  const broken = scratch.write('broken.js', 'console.log("hi");\nexport default () => { throw new Error("oops"); };');
  const { code, json } = await touchline([
    'connect',
    server.url,
    broken,
    '--arena',
    'hockey',
    '--against',
    BOT,
    '--json',
  ]);
  expect(code).toBe(0);
  expect(json.teams[0]).toMatchObject({
    status: 'crashed',
    message: expect.stringMatching(/broken\.js:2/),
    log: 'hi\n',
  });
  expect(json.winner).toBe(1);
});

test('connect --room takes an open seat, and reports its own team first', async () => {
  const { roomId } = await open(['idle', 'open']);
  expect((await client.lobby()).matches.find((match) => match.roomId === roomId)).toMatchObject({
    state: 'waiting',
    openSeats: [1],
  });
  const { json } = await touchline(['connect', server.url, 'chaser', '--room', roomId, '--json']);
  expect(json).toMatchObject({ side: 1, teams: [{ agent: 'chaser' }, { agent: 'idle' }] });
  expect(json.hash).toBe((await play(['idle', 'chaser'])).result.hash);
});

test('a dropped bot takes its seat back, and the match is the same', async () => {
  const { roomId, tokens } = await open(['guest', 'chaser']);
  const first = await visit(roomId, { token: tokens[0] }, (question, room) =>
    question.turn < 5 ? standStill(question, room) : room.leave(false),
  );
  await eventually(() => first.left);
  const second = await visit(roomId, { token: first.seated[0].token }, standStill);
  const result = await second.outcome();
  expect(second.question.slice(0, 2).map(({ turn }) => turn)).toEqual([0, 5]);
  expect(result.hash).toBe((await play(['idle', 'chaser'])).result.hash);
});

test.each([
  ['drops for good', (_, room) => room.leave(false), 'disconnected', { bank: 3 }],
  ['leaves', (_, room) => room.leave(), 'disconnected', PATIENT],
  ['says nothing', () => {}, 'timeout', { bank: 0.2 }],
  ['sends rubbish', (_, room) => room.sendBytes('answer', Uint8Array.of(0xdd, 0xff)), 'invalid', PATIENT],
  ['answers ahead', ({ turn }, room) => standStill({ turn: turn + 1 }, room), 'invalid', PATIENT],
])('a remote bot that %s forfeits', async (_, misbehave, status, timeControl) => {
  const match = { arena: 'hockey', agents: ['guest', 'idle'], options: { seconds: 2 }, timeControl };
  const { roomId, tokens } = await server.request(match);
  const spectator = await visit(roomId, {});
  await visit(roomId, { token: tokens[0] }, (question, room) =>
    (question.turn < 2 ? standStill : misbehave)(question, room),
  );
  expect((await spectator.outcome()).teams.map((team) => team.status)).toEqual([status, 'ok']);
});

test('a spectator sees frames but cannot act, and a seat needs its token', async () => {
  const { roomId, tokens } = await open(['guest', 'idle'], { realTime: true, options: { seconds: 1 } });
  await expect(visit(roomId, { token: 'guessed' })).rejects.toThrow(/for no seat/);
  await expect(visit(roomId, { play: true })).rejects.toThrow(/no open seat/);
  const [meddler, spectator] = [await visit(roomId, {}), await visit(roomId, {})];
  meddler.room.sendBytes('answer', pack({ turn: 0, error: 'resign' }));
  await eventually(() => meddler.left);

  await visit(roomId, { token: tokens[0] }, standStill);
  expect((await spectator.outcome()).teams[0].status).toBe('ok');
  expect(spectator.question).toEqual([]);
  expect(spectator.frame.at(-1).step).toBe(10);
  expect(spectator.frame.at(-1).poses).toHaveLength(spectator.view[0].scene.bodies.length * 7 * 4);
});

test('clients can name only what the server offers', async () => {
  await expect(open([BOT, 'idle'])).rejects.toThrow(/Unknown hockey-v1 bot/);
  await expect(open(['cmd:true', 'idle'])).rejects.toThrow(/Unknown hockey-v1 bot/);
  await expect(open(['idle', 'idle'], { arena: BOT })).rejects.toThrow(/Unknown arena/);
  await expect(open(['idle', 'idle'], { options: { second: 1 } })).rejects.toThrow(/Did you mean "seconds"/);
  await expect(new Client(server.url).create('match')).rejects.toThrow(/There is no POST/);
});

test('it listens on loopback, and refuses other origins, other hosts and large bodies', async () => {
  const status = (path, headers, body) =>
    new Promise((resolve) =>
      request(server.url + path, { method: body ? 'POST' : 'GET', headers }, (reply) =>
        resolve(reply.resume().statusCode),
      ).end(body),
    );
  const authorization = `Bearer ${server.token}`;
  expect(new URL(server.url).hostname).toBe('127.0.0.1');
  expect(await status('/api/lobby', { origin: server.url, authorization })).toBe(200);
  expect(await status('/api/lobby', { origin: 'http://localhost:1', authorization })).toBe(403);
  expect(await status('/api/lobby', { host: 'rebound.test' })).toBe(401);
  expect(await status('/matchmake/joinById/entrants', { origin: 'null' }, '{}')).toBe(403);
  expect(await status('/matchmake/joinById/entrants', { 'content-type': 'application/json' }, ' '.repeat(70_000))).toBe(
    413,
  );
});

test('remote:NAME plays a tournament', async () => {
  const flags = ['--games', '2', '--set', 'seconds=8', '--port', '0', '--out', scratch.path('remote'), '--json'];
  const host = spawn(process.execPath, [UNOPTIMISED, COMMAND, 'tournament', 'hockey', 'remote:mine', 'idle', ...flags]);
  const output = { stdout: '', stderr: '' };
  for (const stream of Object.keys(output)) host[stream].on('data', (text) => (output[stream] += text));
  const closed = new Promise((resolve) => host.on('close', resolve));

  const [, url] = await eventually(() => /connect (\S+) AGENT --as mine/.exec(output.stderr));
  const { json } = await touchline(['connect', url, BOT, '--as', 'mine', '--json']);
  expect(json.results.map(({ side }) => side).sort()).toEqual([0, 1]);
  expect(await closed).toBe(0);
  const remote = JSON.parse(output.stdout).standings.find(({ agent }) => agent === 'remote:mine');
  expect(remote).toMatchObject({ played: 2, forfeits: 0 });
  expect(remote.stats.touches).toBeGreaterThan(0);
});

test('tournament --watch has shipped bots to show before any match has ended', async () => {
  const flags = ['--watch', '--port', '0', '--out', scratch.path('watched')];
  const host = spawn(process.execPath, [
    UNOPTIMISED,
    COMMAND,
    'tournament',
    'hockey',
    'remote:late',
    'chaser',
    'idle',
    ...flags,
  ]);
  let printed = '';
  host.stderr.on('data', (text) => (printed += text));
  const closed = new Promise((resolve) => host.on('close', resolve));
  try {
    const [, url] = await eventually(() => /connect (\S+) AGENT --as late/.exec(printed));
    const live = await eventually(async () => (await new ServerClient(url).lobby()).matches[0]);
    expect(live).toMatchObject({ realTime: true, agents: ['chaser', 'idle'] });
  } finally {
    host.kill('SIGINT');
    await closed;
  }
  expect(printed).not.toContain('failed');
});

test("the protocol page's client plays a match", async () => {
  const [, source] = /```js\n([^]*?)```/.exec(readFileSync(fromRoot('docs/reference/protocol.md'), 'utf8'));
  const args = ['--input-type=module', '--eval', source, 'client', server.linkTo()];
  expect((await promisify(execFile)(process.execPath, args, { cwd: fromRoot('') })).stdout).toMatch(/^ok \[/);
});
