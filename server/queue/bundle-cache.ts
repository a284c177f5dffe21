import { randomUUID } from 'node:crypto';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Redis } from 'ioredis';
import { bundleHash } from '../../agents/bundles/pack.js';
import { extract } from '../../agents/bundles/extract.js';
import { temporaryFolder } from '../../core/node/temporary-folder.js';
import { MEBIBYTE } from '../../core/sizes.js';
import { keys } from './protocol.js';

const MAX_CACHED_BYTES = 2048 * MEBIBYTE;

/** Redis has no good copy of a bundle. The executor sends one when it sends the match again. */
export class BundleMissing extends Error {}

export async function fetchBundle(redis: Redis, hash: string): Promise<Buffer> {
  const bytes = await redis.getBuffer(keys.bundle(hash));
  if (!bytes) throw new BundleMissing(`The bundle ${hash} is not in Redis.`);
  if (bundleHash(bytes) === hash) return bytes;
  await redis.del(keys.bundle(hash));
  throw new BundleMissing(`The bundle ${hash} does not match its hash.`);
}

interface Cached {
  readonly folder: string;
  ready?: Promise<void>;
  bytes: number;
  users: number;
}

/** The bots that a worker has fetched, unpacked in a temporary folder. */
export class BundleCache {
  private readonly root = temporaryFolder('touchline-worker-');
  /** By hash, with the least recently used first. */
  private readonly entries = new Map<string, Cached>();

  constructor(private readonly redis: Redis) {}

  /** Gives `work` the folder of each bundle, by hash, and keeps them until it is done. */
  async lend<Result>(
    hashes: readonly string[],
    work: (folders: Map<string, string>) => Promise<Result>,
  ): Promise<Result> {
    const lent = hashes.map((hash) => this.take(hash));
    try {
      await Promise.all(lent.map(({ ready }) => ready));
      return await work(new Map(hashes.map((hash, index) => [hash, lent[index].folder])));
    } finally {
      for (const entry of lent) entry.users--;
      await this.evict();
    }
  }

  async close(): Promise<void> {
    this.root.remove();
  }

  private take(hash: string): Cached {
    const entry = this.entries.get(hash) ?? { folder: join(this.root.path, randomUUID()), bytes: 0, users: 0 };
    this.entries.delete(hash);
    this.entries.set(hash, entry);
    entry.users++;
    entry.ready ??= this.fetch(hash, entry).catch((error: unknown) => {
      this.entries.delete(hash);
      throw error;
    });
    return entry;
  }

  private async fetch(hash: string, entry: Cached): Promise<void> {
    const bytes = await fetchBundle(this.redis, hash);
    await extract({ name: `${hash}.tar`, bytes }, entry.folder);
    entry.bytes = bytes.length;
  }

  private async evict(): Promise<void> {
    let total = [...this.entries.values()].reduce((sum, { bytes }) => sum + bytes, 0);
    const removals = [];
    for (const [hash, { folder, bytes, users }] of this.entries) {
      if (total <= MAX_CACHED_BYTES) break;
      if (users > 0 || bytes === 0) continue;
      this.entries.delete(hash);
      total -= bytes;
      removals.push(rm(folder, { recursive: true, force: true }));
    }
    await Promise.all(removals);
  }
}
