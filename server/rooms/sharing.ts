import { RedisDriver } from '@colyseus/redis-driver';
import { RedisPresence } from '@colyseus/redis-presence';
import { RedisLink, type Notify } from '../queue/redis.js';
import type { Sharing } from './rooms.js';

/** Lets servers on one Redis list and reach each other's rooms. Clients open their sockets at `ownUrl`. */
export async function shareThrough(redisUrl: string, ownUrl: string, notify: Notify): Promise<Sharing> {
  const presence = await RedisLink.open(redisUrl, notify);
  const driver = await RedisLink.open(redisUrl, () => {});
  const { host, pathname } = new URL(ownUrl);
  return {
    presence: new RedisPresence(presence.client),
    driver: new RedisDriver(driver.client),
    publicAddress: host + pathname.replace(/\/$/, ''),
    isUp: () => presence.isUp && driver.isUp,
  };
}
