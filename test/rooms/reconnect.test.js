import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { afterEach, beforeEach, expect, test } from '@jest/globals';
import { MatchServer, planMatch } from '../../dist/index.js';
import { ServerClient } from '../../dist/server/rooms/client.js';
import { challenge, enter } from '../../dist/server/rooms/connect.js';
import { eventually, play } from '../support/matches.js';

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
const underWay = () => eventually(() => server.matches[0]?.listing().seconds > 0);

async function entered() {
  const [played, notes] = [[], []];
  const entrant = { onPlayed: (match) => played.push(match), notify: (text) => notes.push(text) };
  const ended = enter(client, 'chaser', 'ann', entrant);
  await server.arrival('ann');
  // The bot has heard that it is in by the time that this later request is answered.
  await client.lobby();
  return { played, notes, ended };
}

const playAnn = async (realTime) => {
  const timeControl = { bank: 30 };
  const spec = await planMatch({
    arena: 'hockey',
    agents: ['remote:ann', 'idle'],
    options: { seconds: 2 },
    timeControl,
  });
  return (await server.play(spec, realTime)).result;
};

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
  const playing = playAnn(true);
  await underWay();
  cut();
  expect((await playing).teams[0].status).toBe('ok');
  await eventually(() => played.length > 0);
  await server.close();
  await ended;
  expect([played.length, notes.length]).toEqual([1, 1]);
});

test('a bot that was away when its match ended still gets the result and the replay', async () => {
  let room;
  const match = { arena: 'hockey', agent: 'idle', against: 'idle', realTime: true, onOpened: (id) => (room = id) };
  const playing = challenge(client, match);
  await underWay();
  const spectator = await new ServerClient(server.url).join(room, {}, {});
  const roomClosed = new Promise((resolve) => spectator.onLeave(resolve));
  isDown = true;
  cut();
  await roomClosed;
  isDown = false;
  const { result, replay } = await playing;
  expect(result.teams[0].status).toBe('disconnected');
  expect(Buffer.from(replay).equals(await server.recordings.get(room).replay())).toBe(true);
});
