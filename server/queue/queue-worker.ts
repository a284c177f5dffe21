import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import { Worker, type Job } from 'bullmq';
import { z } from 'zod';
import { bundledAgent } from '../../agents/bundles/pack.js';
import type { Seat } from '../../agents/agent.js';
import { builtInAgents, findAgent, type AgentSpec } from '../../agents/resolve.js';
import { arenaIds } from '../../agents/games/registry.js';
import { InputError, isInputError, messageOf, unknownName } from '../../core/errors.js';
import { pack } from '../../core/message-pack.js';
import type { PlayedMatch } from '../match/play.js';
import { ALL_CORES, MatchPool } from '../match/pool.js';
import { openVenue, requireOnePerSide } from '../match/spec.js';
import { BundleCache, BundleMissing } from './bundle-cache.js';
import {
  keys,
  LEASE_SECONDS,
  matchSchema,
  PREFIX,
  PRESENCE_SECONDS,
  QUEUE,
  bundlesOf,
  redisSeconds,
  RENEW_EVERY_MS,
  renewal,
  senderSchema,
  VERSION,
  type Entrant,
  type MatchJob,
  type JobOutcome,
} from './protocol.js';
import { RedisLink, type Notify } from './redis.js';
import { proveArenas } from './known-matches.js';

/** A match whose worker has been silent for this long goes to another. */
const RECLAIM_AFTER_MS = 5000;

export interface WorkerOptions {
  /** How many matches it plays at once. */
  readonly threads?: number;
  readonly notify?: Notify;
}

/** Plays the matches that executors put in Redis. It trusts nothing in a job. */
export class QueueWorker {
  /** How many matches it has finished. */
  played = 0;
  private readonly name: string;
  private readonly bundles: BundleCache;
  private readonly consumer: Worker<MatchJob>;
  private closing = false;

  private constructor(
    readonly link: RedisLink,
    readonly pool: MatchPool,
  ) {
    this.name = `${pool.capacity} ${randomUUID()}`;
    this.bundles = new BundleCache(link.client);
    this.consumer = new Worker<MatchJob>(QUEUE, (job) => this.answer(job), {
      connection: link.client,
      prefix: PREFIX,
      concurrency: pool.capacity,
      lockDuration: RECLAIM_AFTER_MS,
      lockRenewTime: RECLAIM_AFTER_MS / 4,
      stalledInterval: RENEW_EVERY_MS,
      runRetryDelay: RENEW_EVERY_MS,
      removeOnComplete: { count: 0 },
      removeOnFail: { count: 0 },
    }).on('error', link.complain);
    void link.repeat(RENEW_EVERY_MS, () => this.showPresence());
  }

  static async start(
    url: string,
    { threads = ALL_CORES, notify = () => {} }: WorkerOptions = {},
  ): Promise<QueueWorker> {
    const link = await RedisLink.open(url, notify);
    const pool = new MatchPool(threads);
    try {
      await proveArenas(pool);
    } catch (error) {
      await Promise.all([pool.close(), link.close(async () => {})]);
      throw error;
    }
    return new QueueWorker(link, pool);
  }

  /** Leaves its matches to other workers. Whatever stops a worker may be stopping its bots, which is no forfeit. */
  async close(): Promise<void> {
    this.closing = true;
    await Promise.all([this.consumer.close(true), this.pool.close()]);
    await this.link.close(() => renewal(this.link.client).zrem(keys.workers, this.name).exec());
    await this.bundles.close();
  }

  /** A job that ends with no reply is sent again, if its executor is still there. */
  private async answer({ id, data }: Job<MatchJob>): Promise<void> {
    const redis = this.link.client;
    const executor = senderSchema.safeParse(data).data?.executor;
    if (!executor || !(await redis.exists(keys.executor(executor)))) return;
    const outcome = await this.outcomeOf(data);
    if (!outcome || this.closing) return;
    const inbox = keys.inbox(executor);
    const reply = Buffer.from(pack({ job: id, ...outcome }).buffer);
    await redis.multi().rpush(inbox, reply).expire(inbox, LEASE_SECONDS).exec();
  }

  private async outcomeOf(job: MatchJob): Promise<JobOutcome | undefined> {
    try {
      const played = await this.play(job);
      this.played++;
      return { played };
    } catch (error) {
      if (!this.closing) this.link.notify(`Not played: ${messageOf(error)}`);
      if (error instanceof BundleMissing) return undefined;
      return {
        error: `The worker on ${hostname()} cannot play a match: ${messageOf(error)}`,
        refused: isInputError(error),
      };
    }
  }

  private async play(job: MatchJob): Promise<PlayedMatch> {
    if (job.version !== VERSION)
      throw new InputError(`It runs Touchline ${VERSION}, and the job is from ${job.version}.`);
    const { data: match, error } = matchSchema.safeParse(job.match);
    if (error) throw new InputError(`The job is malformed. ${z.prettifyError(error)}`);
    // Any other name would be imported as a module.
    if (!arenaIds.includes(match.arena)) throw unknownName('arena', match.arena, arenaIds);
    const venue = await openVenue(match);
    requireOnePerSide(venue, match.agents);

    return this.bundles.lend(bundlesOf(match.agents), async (folders) => {
      const agentOf = async (entrant: Entrant, team: number): Promise<AgentSpec> => {
        if ('bundle' in entrant) return bundledAgent(folders.get(entrant.bundle)!, entrant.launch, entrant);
        if ('builtIn' in entrant) return builtInAgent(entrant, venue.seats[team]);
        return { ...entrant, kind: 'mixed', parts: await Promise.all(entrant.parts.map((bot) => agentOf(bot, team))) };
      };
      return this.pool.play({
        ...venue.conditions,
        seed: match.seed,
        from: match.from && { ...match.from, replay: Buffer.from(match.from.replay, 'base64') },
        agents: await Promise.all(match.agents.map(agentOf)),
      });
    });
  }

  private async showPresence(): Promise<void> {
    const now = await redisSeconds(this.link.client);
    if (this.closing) return;
    await renewal(this.link.client)
      .zadd(keys.workers, now, this.name)
      .zremrangebyscore(keys.workers, 0, now - PRESENCE_SECONDS)
      .expire(keys.workers, PRESENCE_SECONDS)
      .exec();
  }
}

async function builtInAgent(
  { builtIn, label, hash }: Extract<Entrant, { builtIn: string }>,
  seat: Seat,
): Promise<AgentSpec> {
  const names = builtInAgents(seat.arena);
  // Any other name would be taken for a path or a command.
  if (!names.includes(builtIn)) throw unknownName('built-in bot', builtIn, names);
  const agent = await findAgent(builtIn, seat);
  if (agent.hash !== hash) throw new InputError(`Its build "${builtIn}" is ${agent.hash}, and the job wants ${hash}.`);
  return { ...agent, label };
}
