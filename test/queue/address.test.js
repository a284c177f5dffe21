import { once } from 'node:events';
import { createServer } from 'node:net';
import { expect, test } from '@jest/globals';
import { Redis } from 'ioredis';
import { RedisLink } from '../../dist/server/queue/redis.js';
import { scratchFolder, testNeeding } from '../support/cli.js';
import { hasRedis, startRedis } from '../support/redis.js';

const scratch = scratchFolder();
const TLS_HANDSHAKE = 0x16;

test.each(['rediss', 'REDISS', ' rediss'])('"%s://" starts with a TLS handshake', async (scheme) => {
  let first;
  const server = createServer((socket) => socket.once('data', (bytes) => ((first = bytes[0]), socket.destroy())));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const opening = RedisLink.open(`${scheme}://:sesame@127.0.0.1:${server.address().port}`, () => {});
  await expect(opening.finally(() => server.close())).rejects.toThrow(/Cannot reach Redis at rediss:/);
  expect(first).toBe(TLS_HANDSHAKE);
});

testNeeding('redis-server', hasRedis)("a user's password comes from the URL, or else the environment", async () => {
  const server = await startRedis(scratch.path());
  try {
    const admin = new Redis(server.url);
    await admin.acl('SETUSER', 'ann', 'on', '>open/sesame', '+@all').finally(() => admin.disconnect());
    for (const [user, variable] of [
      ['ann', 'open/sesame'],
      ['ann:', 'open/sesame'],
      ['ann:open%2Fsesame', 'wrong'],
    ]) {
      process.env.TOUCHLINE_REDIS_PASSWORD = variable;
      const { client } = await RedisLink.open(`redis://${user}@127.0.0.1:${server.port}/2`, () => {});
      expect(await client.client('INFO').finally(() => client.disconnect())).toMatch(/ db=2 .* user=ann/);
    }
  } finally {
    delete process.env.TOUCHLINE_REDIS_PASSWORD;
    await server.stop();
  }
});
