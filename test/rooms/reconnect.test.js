import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { afterEach, beforeEach, expect, jest, test } from '@jest/globals';
import { unpack } from '../../dist/core/message-pack.js';
import { MatchServer, planMatch } from '../../dist/index.js';
import { ServerClient } from '../../dist/server/rooms/client.js';
import { challenge, enter } from '../../dist/server/rooms/connect.js';
import { LiveMatch } from '../../dist/server/rooms/live-match.js';
import { eventually, PATIENT, play } from '../support/matches.js';

let server, relay, client, sockets, isDown;

beforeEach(async () => {
  server = await MatchServer.start({ port: 0, workers: 1, timeControl: { bank: 0.5 } });
  [sockets, isDown] = [[], false];
  relay = createServer((near) => {
    if (isDown) return near.destroy();
    const far = connect(new URL(server.url).port, '127.0.0.1');
    for (const socket of [near, far]) sockets.push(socket.on('error', () => {}));
    near.pipe(far).pipe(near);
  }).listen(0, '127.0.0.1');
  await once(relay, 'listening');
  client = new ServerClient(`http://127.0.0.1:${relay.address().port}`, server.token);
});
afterEach(async () => {
  await server.close();
  relay.close();
  cut();
});

const cut = () => sockets.forEach((socket) => socket.destroy());
const silence = () => sockets.forEach((socket) => socket.unpipe().pause());

/** Calls `then` just after the server has taken the answer of this turn, with the match and the bot's connection. */
function afterAnswer(turn, then) {
  const { answer } = LiveMatch.prototype;
  const spy = jest.spyOn(LiveMatch.prototype, 'answer').mockImplementation(function (connection, bytes) {
    answer.call(this, connection, bytes);
    if (unpack(bytes).turn !== turn) return;
    spy.mockRestore();
    then(this, connection);
  });
}

async function entered() {
  const [played, notes] = [[], []];
  const entrant = { onPlayed: (match) => played.push(match), notify: (text) => notes.push(text) };
  const ended = enter(client, 'chaser', 'ann', entrant);
  await server.arrival('ann');
  // The bot has heard that it is in by the time that this later request is answered.
  await client.lobby();
  return { played, notes, ended };
}

async function playAnn() {
  const match = { arena: 'hockey', agents: ['remote:ann', 'idle'], options: { seconds: 2 }, timeControl: PATIENT };
  return (await server.play(await planMatch(match))).result;
}

test.each([
  ['is cut', cut],
  ['falls silent', silence],
])('a waiting bot whose connection %s comes back, and ends only with the server', async (_, drop) => {
  const { played, notes, ended } = await entered();
  drop();
  await eventually(() => notes.length > 0);
  expect((await playAnn()).hash).toBe((await play(['chaser', 'idle'])).result.hash);
  await server.close();
  await ended;
  expect([played.length, notes]).toEqual([1, ['The connection has dropped. Reconnecting.']]);
});

test('a bot that drops during a match is invited again, and plays it once', async () => {
  const { played, notes, ended } = await entered();
  afterAnswer(5, cut);
  expect((await playAnn()).teams[0].status).toBe('ok');
  await eventually(() => played.length > 0);
  // It must be waiting again, to hear that the server closes.
  await server.arrival('ann');
  await client.lobby();
  await server.close();
  await ended;
  expect([played.length, notes.length]).toEqual([1, 1]);
});

test('a bot that was away when its match ended still gets the result and the replay', async () => {
  let room;
  const match = { arena: 'hockey', agent: 'idle', against: 'idle', realTime: true, onOpened: (id) => (room = id) };
  afterAnswer(0, (live, connection) => {
    isDown = true;
    cut();
    // The seat's short clock must not run out before the server has noticed.
    live.leave(connection, 'dropped');
  });
  const playing = challenge(client, match);
  await eventually(() => isDown && server.matches.length === 0);
  isDown = false;
  const { result, replay } = await playing;
  expect(result.teams[0].status).toBe('disconnected');
  expect(Buffer.from(replay).equals(await server.recordings.get(room).replay())).toBe(true);
});
