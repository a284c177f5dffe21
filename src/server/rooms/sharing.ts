import { RedisDriver } from '@colyseus/redis-driver';
import { RedisPresence } from '@colyseus/redis-presence';
import { Redis } from 'ioredis';
import type { Sharing } from './rooms.js';

/** Lets servers on one Redis list and reach each other's rooms. Clients open their sockets at `ownUrl`. */
export async function shareThrough(redisUrl: string, ownUrl: string): Promise<Sharing> {
  const [presence, driver] = [new Redis(redisUrl), new Redis(redisUrl)];
  const { host, pathname } = new URL(ownUrl);
  const publicAddress = host + pathname.replace(/\/$/, '');
  return { presence: new RedisPresence(presence), driver: new RedisDriver(driver), publicAddress };
}
