import { expect } from '@jest/globals';
import { RedisLink } from '../../dist/server/queue/redis.js';
import { scratchFolder, testNeeding } from '../support/cli.js';
import { freePort, hasRedis, startRedis } from '../support/redis.js';

const scratch = scratchFolder();

const UNFIT = {
  'evicts keys': [() => ['--maxmemory-policy', 'volatile-lru'], /volatile-lru.*"maxmemory-policy noeviction"/],
  'is a cluster': [(port) => ['--cluster-enabled', 'yes', '--cluster-port', port], /cluster mode/],
  'is a replica': [(port) => ['--replicaof', '127.0.0.1', port], /its primary/],
};

for (const [fault, [flagsWith, message]] of Object.entries(UNFIT)) {
  testNeeding('redis-server', hasRedis)(`a Redis that ${fault} is refused`, async () => {
    const redis = await startRedis(scratch.path(), { flags: flagsWith(await freePort()) });
    const opening = RedisLink.open(redis.url, () => {}).finally(() => redis.stop());
    await expect(opening).rejects.toMatchObject({ name: 'InputError', message: expect.stringMatching(message) });
  });
}
