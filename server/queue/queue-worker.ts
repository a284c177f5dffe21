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
import { BundleCache, BundleMissing, fetchBundle } from './bundle-cache.js';
import {
  JobQuota,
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
  trainingSchema,
  VERSION,
  type Entrant,
  type QueueJob,
  type JobOutcome,
  type WorkDone,
} from './protocol.js';
import { RedisLink, type Notify } from './redis.js';
import { proveArenas } from './known-matches.js';

/** A match whose worker has been silent for this long goes to another. */
const RECLAIM_AFTER_MS = 5000;

/** The job's executor has gone, or this worker is closing. */
class Unwanted extends Error {}

/** Does a training job, which it must not trust, until the signal fires. Each file comes with its path. */
export type Trainer = (order: unknown, files: AsyncIterable<[string, Buffer]>, signal: AbortSignal) => Promise<unknown>;

export interface WorkerOptions {
  readonly trainer?: Trainer;
  /** How many jobs it does at once. */
  readonly threads?: number;
  readonly notify?: Notify;
}

/** Does the matches and the training that executors put in Redis. It trusts nothing in a job. */
export class QueueWorker {
  /** How many matches it has finished. */
  played = 0;
  /** And how many training jobs. */
  trained = 0;
  private readonly name: string;
  private readonly bundles: BundleCache;
  private readonly consumer: Worker<QueueJob>;
  /** Each training job in progress, with its executor. */
  private readonly trainings = new Map<AbortController, string>();
  private closing = false;

  private constructor(
    readonly link: RedisLink,
    readonly pool: MatchPool,
    private readonly trainer?: Trainer,
  ) {
    this.name = `${pool.capacity} ${randomUUID()}`;
    this.bundles = new BundleCache(link.client);
    this.consumer = new Worker<QueueJob>(QUEUE, (job) => this.answer(job), {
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
    void link.repeat(RENEW_EVERY_MS, () => this.dropUnwanted());
  }

  static async start(
    url: string,
    { threads = ALL_CORES, notify = () => {}, trainer }: WorkerOptions = {},
  ): Promise<QueueWorker> {
    const link = await RedisLink.open(url, notify);
    const pool = new MatchPool(threads);
    try {
      await proveArenas(pool);
    } catch (error) {
      await Promise.all([pool.close(), link.close(async () => {})]);
      throw error;
    }
    return new QueueWorker(link, pool, trainer);
  }

  /** Leaves its matches to other workers. Whatever stops a worker may be stopping its bots, which is no forfeit. */
  async close(): Promise<void> {
    this.closing = true;
    for (const training of this.trainings.keys()) training.abort(new Unwanted());
    await Promise.all([this.consumer.close(true), this.pool.close()]);
    await this.link.close(() => renewal(this.link.client).zrem(keys.workers, this.name).exec());
    await this.bundles.close();
  }

  /** A job that ends with no reply is sent again, if its executor is still there. */
  private async answer({ id, data }: Job<QueueJob>): Promise<void> {
    const redis = this.link.client;
    const executor = senderSchema.safeParse(data).data?.executor;
    if (!executor || !(await redis.exists(keys.executor(executor)))) return;
    const outcome = await this.outcomeOf(data);
    if (!outcome || this.closing) return;
    const inbox = keys.inbox(executor);
    const reply = Buffer.from(pack({ job: id, ...outcome }).buffer);
    await redis.multi().rpush(inbox, reply).expire(inbox, LEASE_SECONDS).exec();
  }

  private async outcomeOf(job: QueueJob): Promise<JobOutcome | undefined> {
    try {
      return await this.perform(job);
    } catch (error) {
      if (error instanceof Unwanted) return undefined;
      const [failed, verb] = 'training' in job ? ['Not trained', 'train the run'] : ['Not played', 'play a match'];
      if (!this.closing) this.link.notify(`${failed}: ${messageOf(error)}`);
      if (error instanceof BundleMissing) return undefined;
      return { error: `The worker on ${hostname()} cannot ${verb}: ${messageOf(error)}`, refused: isInputError(error) };
    }
  }

  private async perform(job: QueueJob): Promise<WorkDone> {
    if (job.version !== VERSION)
      throw new InputError(`It runs Touchline ${VERSION}, and the job is from ${job.version}.`);
    if ('training' in job) {
      const trained = await this.train(job.executor, wellFormed(trainingSchema, job.training));
      this.trained++;
      return { trained };
    }
    const played = await this.play(wellFormed(matchSchema, job.match));
    this.played++;
    return { played };
  }

  private async train(executor: string, { order, files }: z.infer<typeof trainingSchema>): Promise<unknown> {
    if (!this.trainer) throw new InputError('It only plays matches.');
    const training = new AbortController();
    this.trainings.set(training, executor);
    return this.trainer(order, this.fetchFiles(files), training.signal).finally(() => this.trainings.delete(training));
  }

  private async *fetchFiles(files: Readonly<Record<string, string>>): AsyncIterable<[string, Buffer]> {
    const quota = new JobQuota();
    for (const [path, hash] of Object.entries(files)) {
      const content = await fetchBundle(this.link.client, hash);
      quota.add(path, content.length);
      yield [path, content];
    }
  }

  /** A match ends by itself, but a user's training code may never. */
  private async dropUnwanted(): Promise<void> {
    for (const [training, executor] of this.trainings)
      if (!(await this.link.client.exists(keys.executor(executor)))) training.abort(new Unwanted());
  }

  private async play(match: z.infer<typeof matchSchema>): Promise<PlayedMatch> {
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

function wellFormed<Schema extends z.ZodType>(schema: Schema, work: unknown): z.output<Schema> {
  const { data, error } = schema.safeParse(work);
  if (error) throw new InputError(`The job is malformed. ${z.prettifyError(error)}`);
  return data;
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
