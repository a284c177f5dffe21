import { once } from 'node:events';
import { expect, test } from '@jest/globals';
import { pack } from '../../dist/core/message-pack.js';
import { planMatch, Random } from '../../dist/index.js';
import { playLive } from '../../dist/server/match/live.js';
import { ServerClient } from '../../dist/server/rooms/client.js';
import { LiveMatch } from '../../dist/server/rooms/live-match.js';
import { serve } from '../service/support.js';
import { eventually } from '../support/matches.js';

test('oversized, malformed and flooding clients are sent away, and the match goes on', async () => {
  const server = await serve('--grace', '0');
  try {
    const client = new ServerClient(server.url);
    const options = { goals: 0, seconds: 3600 };
    const { roomId } = await client.open({ arena: 'hockey', agents: ['chaser', 'idle'], options, realTime: true });
    const sentAway = async (misbehave) => {
      const room = await client.join(roomId, {}, {});
      const left = new Promise((resolve) => room.onLeave(resolve));
      misbehave(room);
      return left;
    };
    expect(await sentAway((room) => room.sendBytes('watch', new Uint8Array(70_000)))).toBe(1009);
    expect(await sentAway((room) => Array.from({ length: 50 }, () => room.sendBytes('watch', pack({}))))).toBe(4002);

    // Every one of Colyseus's message codes, bare and with noise behind it.
    const random = new Random(1);
    for (let code = 0; code < 32; code++) {
      for (const length of [0, 1, 3, 12]) {
        const noise = Uint8Array.of(code, ...Array.from({ length }, () => 160 + random.below(96)));
        await sentAway((room) => (room.connection.send(noise), room.leave()));
      }
    }
    const { seconds } = (await client.lobby()).matches[0];
    await eventually(async () => (await client.lobby()).matches[0].seconds > seconds);
  } finally {
    expect(await server.stop()).toBe(0);
  }
});

test('a slow spectator skips frames, and still gets the result', async () => {
  const spec = await planMatch({ arena: 'hockey', agents: ['idle', 'idle'], options: { seconds: 0.5 } });
  const stage = {
    // The match hears of its spectators before its first step, however late the port delivers that.
    async play(seated, port) {
      const [watched] = await once(port, 'message');
      const playing = playLive({ spec: seated, realTime: true, port });
      port.emit('message', watched);
      return playing;
    },
    ticked() {},
    shelve: () => 'id',
  };
  const match = new LiveMatch(spec, { arena: spec.arena, realTime: true }, [], stage);
  const [quick, slow] = [false, true].map((lagging) => {
    const heard = [];
    match.watch({ lagging, send: (type) => heard.push(type) });
    return heard;
  });
  await match.finished;
  expect(quick).toEqual(['view', ...Array(6).fill('frame'), 'result']);
  expect(slow).toEqual(['view', 'result']);
});

test('a player who comes back just after the end is sent the result, and nothing after it', async () => {
  const spec = await planMatch({ arena: 'hockey', agents: ['remote:late', 'idle'], timeControl: { startup: 0.01 } });
  const stage = { play: (seated, port) => playLive({ spec: seated, realTime: false, port }), shelve: () => 'id' };
  const match = new LiveMatch(spec, { arena: spec.arena, realTime: false }, ['invited'], stage);
  await match.finished;
  const heard = [];
  const connection = { send: (type) => heard.push(type) };
  match.join(connection, { token: match.tokenOf(0) });
  match.watch(connection);
  expect(heard).toEqual(['seated', 'result']);
});
