import { expect } from '@jest/globals';
import { ServerClient } from '../../dist/server/rooms/client.js';
import { scratchFolder, testNeeding, touchline } from '../support/cli.js';
import { eventually, play } from '../support/matches.js';
import { hasRedis, startRedis } from '../support/redis.js';
import { serve } from './support.js';

const scratch = scratchFolder();

testNeeding('redis-server', hasRedis)(
  'two servers share rooms and recordings, and outlast the loss of Redis',
  async () => {
    const redis = await startRedis(scratch.path());
    const servers = await Promise.all(
      ['a', 'b'].map((name) => serve('--redis', redis.url, '--data', scratch.path(name))),
    );
    try {
      const [host, other] = servers.map(({ url }) => new ServerClient(url));
      const { roomId } = await host.open({ arena: 'hockey', agents: ['open', 'idle'], options: { seconds: 2 } });
      await eventually(async () => (await other.lobby()).matches.some((match) => match.roomId === roomId));

      let ending;
      await other.join(roomId, {}, { result: (message) => (ending = message) });
      const { json } = await touchline(['connect', other.url, 'chaser', '--room', roomId, '--json']);
      expect(json.hash).toBe((await play(['chaser', 'idle'])).result.hash);
      await eventually(
        async () => ending && (await servers[1].call(`/api/recordings/${ending.recordingId}`)).status === 200,
      );

      await redis.stop();
      await eventually(async () => (await servers[0].call('/healthz')).status === 503);
      expect(
        (await servers[0].call('/api/matches', { json: { arena: 'hockey', agents: ['idle', 'idle'] } })).status,
      ).toBe(503);
      expect((await host.lobby()).arenas.length).toBeGreaterThan(0);
    } finally {
      await redis.stop();
      expect(await Promise.all(servers.map((server) => server.stop()))).toEqual([0, 0]);
    }
  },
);
