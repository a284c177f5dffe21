import { Client, CloseCode } from '@colyseus/sdk';
import { afterAll, beforeAll, expect, jest, test } from '@jest/globals';
import { DistantAgent } from '../../dist/agents/distant-agent.js';
import { seatsFor } from '../../dist/agents/seats.js';
import { describeMatch } from '../../dist/cli/describe-results.js';
import { pack, unpack } from '../../dist/core/message-pack.js';
import { MatchServer, planMatch } from '../../dist/index.js';
import { loadArena } from '../../dist/server/match/load-arena.js';
import { LiveMatch } from '../../dist/server/rooms/live-match.js';
import { eventually, PATIENT, play } from '../support/matches.js';

const ANN = { name: 'ann', role: 'entrant' };
let server;

beforeAll(async () => (server = await MatchServer.start({ port: 0, workers: 1, timeControl: PATIENT })));
afterAll(() => server.close());

const open = (agents, more, host = ANN) =>
  server.request({ arena: 'hockey', agents, options: { seconds: 1 }, ...more }, host);
const asAnn = () => ({ authorization: `Bearer ${server.passFor(ANN)}` });
const invitedBy = (invitation) => ({ 'touchline-invitation': invitation });
const get = (path, headers) => fetch(`${server.url}/api/${path}`, { headers });

/** Joins, keeps the latest message of each type, and stands still unless it is to be `silent`. */
async function join(roomId, headers, options, { silent = false } = {}) {
  const room = await new Client(server.url, { headers }).joinById(roomId, options);
  room.reconnection.enabled = false;
  const got = { room };
  room.onMessage('*', (type, bytes) => {
    const { turn } = (got[type] = unpack(bytes));
    if (type === 'question' && !(silent && turn > 0)) room.sendBytes('answer', pack({ turn, actions: [{}, {}] }));
  });
  return got;
}

const resultOf = async (visitor) => (await eventually(() => visitor.result)).result;

test('an invitation seats a friend with no token, opens that recording, and opens nothing else', async () => {
  const [{ roomId, tokens, invitation }, other] = [await open(['guest', 'open']), await open(['open', 'idle'])];
  const headers = invitedBy(invitation);
  await expect(join(roomId, {}, { play: true })).rejects.toThrow(/needs a valid token/);
  await expect(join(other.roomId, headers, { play: true })).rejects.toThrow(/needs a valid token/);
  await expect(join('entrants', headers, { name: 'ann' })).rejects.toThrow(/needs a valid token/);

  await join(roomId, asAnn(), { token: tokens[0], isPerson: true });
  const friend = await join(roomId, headers, { play: true, isPerson: true, name: 'ann' });
  expect((await resultOf(friend)).teams.map(({ agent }) => agent)).toEqual(['ann (person)', 'Person 2']);
  await resultOf(await join(other.roomId, asAnn(), { play: true }));
  const paths = [`recordings/${roomId}/replay`, `recordings/${other.roomId}/replay`, 'lobby', 'invitations/none'];
  expect(await Promise.all(paths.map(async (path) => (await get(path, headers)).status))).toEqual([200, 401, 401, 404]);
});

test("a link leads to its host's next game, and nobody else can move it", async () => {
  const { invitation } = await open(['open', 'idle']);
  const next = await open(['open', 'idle'], { invitation });
  const strangers = await open(['open', 'idle'], { invitation }, { name: 'ben', role: 'entrant' });
  expect(next.invitation).toBe(invitation);
  expect(strangers.invitation).not.toBe(invitation);
  expect(await (await get(`invitations/${invitation}`)).json()).toEqual({ roomId: next.roomId });
});

test('whoever gave up an open seat cannot take it from the next', async () => {
  const { roomId, invitation } = await open(['open', 'guest']);
  const first = await join(roomId, invitedBy(invitation), { play: true });
  const { token } = await eventually(() => first.seated);
  await first.room.leave();
  await join(roomId, invitedBy(invitation), { play: true });
  await expect(join(roomId, invitedBy(invitation), { token })).rejects.toThrow(/for no seat/);
});

test('a waiting match is withdrawn when its host leaves, even one who only watches', async () => {
  const { roomId, hostKey, invitation } = await open(['open', 'open']);
  const host = await join(roomId, asAnn(), { hostKey });
  await (await join(roomId, asAnn(), {})).room.leave();
  const friend = await join(roomId, invitedBy(invitation), { play: true });
  host.room.connection.close(CloseCode.CONSENTED);
  expect(await eventually(() => friend.cancelled)).toEqual({ reason: 'Its host left.' });
});

test.each([
  ['closes its page', 'unloaded', 10_000],
  ['loses its connection', 'dropped', 60_000],
])('so is one whose host %s, unless it comes back in time', async (_, departure, milliseconds) => {
  const spec = await planMatch({ arena: 'hockey', agents: ['remote:guest', 'remote:open'] });
  jest.useFakeTimers();
  try {
    const match = new LiveMatch(spec, { arena: 'hockey-v1', realTime: true }, ['guest', 'open'], {});
    const ending = match.finished.catch(({ message }) => message);
    const cancel = jest.spyOn(match, 'cancel');
    for (let visit = 0; visit < 2; visit++) {
      const connection = { send() {}, close() {} };
      match.join(connection, { token: match.tokenOf(0) });
      match.leave(connection, departure);
      jest.advanceTimersByTime(milliseconds - 1);
    }
    expect(cancel).not.toHaveBeenCalled();
    jest.advanceTimersByTime(1);
    expect(await ending).toBe('A player left.');
  } finally {
    jest.useRealTimers();
  }
});

test('a person who falls silent is not called a bot, and the match is listed as a friendly', async () => {
  const { roomId, tokens } = await open(['guest', 'idle'], { timeControl: { bank: 0.5 } });
  const person = await join(roomId, asAnn(), { token: tokens[0], isPerson: true }, { silent: true });
  expect((await resultOf(person)).teams[0]).toMatchObject({
    status: 'timeout',
    message: "ann (person): The player's page was closed, frozen or cut off for 1 s.",
  });
  const listed = server.recordings.listing().find(({ id }) => id === roomId);
  expect(listed).toMatchObject({ arena: 'hockey-v1', counted: false, time: expect.stringMatching(/^\d{4}-.*Z$/) });
});

test('the command names the winning side when both have one name', async () => {
  const { result } = await play(['idle', 'idle']);
  expect(describeMatch({ ...result, winner: 1 })).toContain('idle (side 2) wins');
});

test('a body goes on with its last orders while the next cross the network', async () => {
  class Remote extends DistantAgent {
    ordersLastMs = Infinity;
    questions = 0;
    sendSeat = () => this.receive({ level: 'drill' });
    sendObservations = () => this.questions++;
  }
  const arena = await loadArena('football');
  const [seat] = seatsFor(arena, arena.options.parse({ players: 1 }), 0);
  const agent = new Remote(seat);
  await agent.start();
  const act = async (reading) => {
    const actions = new Float32Array(seat.action.size);
    await agent.act(new Float32Array(seat.observation.size).fill(reading), actions);
    return actions;
  };
  const first = act(0);
  agent.receive({ actions: [{ drill: 'follow', target: [1, 1] }] });
  await first;
  expect(await act(0.1)).not.toEqual(await act(0.2));
  expect(agent.questions).toBe(2);

  agent.fail(new Error('It has left.'));
  await expect(act(0)).rejects.toThrow('It has left.');
});
