import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import type { Redis } from 'ioredis';
import { bundleHash, pack, type Bundle } from '../../agents/bundles/pack.js';
import type { AgentSpec } from '../../agents/resolve.js';
import { needsSandbox } from '../../agents/sandbox/sandboxed.js';
import { InputError, refuse } from '../../core/errors.js';
import { keys, LEASE_SECONDS, type Entrant, type ShippedBot } from './protocol.js';

type Shipped = Omit<Bundle, 'bytes'>;

/** A file that a training job needs. */
export interface JobFile {
  /** Its path on this machine, and in the worker's sandbox. */
  readonly source: string;
  readonly path: string;
  /** Its SHA-256. */
  readonly hash: string;
  /** Redis need not keep it once the job is done. */
  readonly isUsedOnce: boolean;
}

/** Gets bots and files to where workers can fetch them. It keeps no bundle in memory, and packs again if Redis loses one. */
export class Shipments {
  private readonly latest = new WeakMap<AgentSpec, Promise<Shipped>>();

  constructor(private readonly redis: Redis) {}

  async entrantFor(agent: AgentSpec): Promise<Entrant> {
    if (agent.kind !== 'mixed') return this.botFor(agent);
    const { label, hash, counts, parts } = agent;
    return { label, hash, counts: [...counts], parts: await Promise.all(parts.map((bot) => this.botFor(bot))) };
  }

  private async botFor(agent: AgentSpec): Promise<ShippedBot> {
    const { label, hash } = agent;
    if (agent.kind === 'remote') throw new InputError(`${label} plays through a server, and cannot go to a worker.`);
    if (agent.kind === 'scripted') return { label, hash, builtIn: agent.name };
    if (agent.kind === 'onnx' && !needsSandbox(agent)) return { label, hash, builtIn: basename(agent.path) };

    // One after another, so that the many matches of one bot upload it once.
    const earlier = this.latest.get(agent)?.catch(() => undefined);
    const shipping = Promise.resolve(earlier).then((shipped) => this.ship(agent, shipped));
    this.latest.set(agent, shipping);
    const { hash: bundle, launch } = await shipping;
    return { label, hash, bundle, launch };
  }

  async shipFile({ source, hash }: JobFile): Promise<void> {
    if (await this.redis.expire(keys.bundle(hash), LEASE_SECONDS)) return;
    const bytes = await readFile(source).catch(refuse(`Cannot read ${source}`));
    if (bundleHash(bytes) !== hash) throw new InputError(`${source} has changed since the sweep began.`);
    await this.redis.set(keys.bundle(hash), bytes, 'EX', LEASE_SECONDS);
  }

  private async ship(agent: AgentSpec, earlier: Shipped | undefined): Promise<Shipped> {
    if (earlier && (await this.redis.expire(keys.bundle(earlier.hash), LEASE_SECONDS))) return earlier;
    const { hash, bytes, launch } = await pack(agent);
    if (earlier && earlier.hash !== hash) {
      throw new InputError(`${agent.label} changed after it was entered. Enter a copy of it.`);
    }
    await this.redis.set(keys.bundle(hash), bytes, 'EX', LEASE_SECONDS);
    return { hash, launch };
  }
}
