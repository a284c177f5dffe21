// Redis is only the post. The executor remembers each job until it has a result, sends it again if Redis loses it,
// and takes the first result alone, so a job may be done twice but is neither lost nor counted twice.
import { randomUUID } from 'node:crypto';
import { Queue } from 'bullmq';
import type { Redis } from 'ioredis';
import { arenaIds } from '../../agents/games/registry.js';
import { InputError, isInputError } from '../../core/errors.js';
import { unpack } from '../../core/message-pack.js';
import type { Executor } from '../match/executor.js';
import type { PlayedMatch } from '../match/play.js';
import type { MatchSpec } from '../match/spec.js';
import {
  keys,
  PREFIX,
  bundlesOf,
  PRESENCE_SECONDS,
  QUEUE,
  redisSeconds,
  RENEW_EVERY_MS,
  renewal,
  VERSION,
  type QueueJob,
  type Reply,
  type Work,
  type WorkDone,
} from './protocol.js';
import { RedisLink, type Notify } from './redis.js';
import { Shipments, type JobFile } from './shipments.js';

/** Enough for a few workers that start later. */
const LEAST_CAPACITY = 16;
/** One being played, and one waiting, so that no thread idles while a result travels. */
const MATCHES_PER_THREAD = 2;
const MAX_SENDINGS = 10;
/** A result is posted just before its job goes, so a job that is missed once may only be done. */
const MISSES_BEFORE_RESENDING = 2;
const ROUNDS_BEFORE_NO_WORKER = 3;
const WAIT_FOR_REPLY_SECONDS = 5;

interface Pending {
  /** For messages. */
  readonly title: string;
  /** Puts in Redis the bundles that the work needs, and gives their hashes. */
  ship(): Promise<{ work: Work; hashes: string[] }>;
  resolve(done: WorkDone): void;
  reject(error: unknown): void;
  sendings: number;
  misses: number;
  /** The keys of its bundles. Absent while it is being sent. */
  bundles?: string[];
}

export interface QueueOptions {
  /** How many matches to have out at once. By default it follows the workers that are there. */
  readonly capacity?: number;
  /** Is told when there is no worker, or no Redis. */
  readonly notify?: Notify;
}

/** Has matches played, and runs trained, by `touchline worker` processes, through BullMQ. */
export class QueueExecutor implements Executor {
  private readonly id = randomUUID();
  private readonly pending = new Map<string, Pending>();
  private readonly redis: Redis;
  private readonly inbox: Redis;
  private readonly queue: Queue<QueueJob>;
  private readonly shipments: Shipments;
  private jobsAsked = 0;
  private threads = 0;
  private roundsWithoutWorker = 0;

  private constructor(
    private readonly link: RedisLink,
    private readonly fixedCapacity?: number,
  ) {
    this.redis = link.client;
    this.inbox = this.redis.duplicate().on('error', link.complain);
    const defaultJobOptions = { removeOnComplete: true, removeOnFail: true };
    this.queue = new Queue<QueueJob>(QUEUE, { connection: this.redis, prefix: PREFIX, defaultJobOptions });
    this.queue.on('error', link.complain);
    this.shipments = new Shipments(this.redis);
  }

  static async open(url: string, { capacity, notify = () => {} }: QueueOptions = {}): Promise<QueueExecutor> {
    const executor = new QueueExecutor(await RedisLink.open(url, notify), capacity);
    const { link } = executor;
    await executor.countWorkers().catch(link.complain);
    void link.repeat(RENEW_EVERY_MS, () => executor.makeRound());
    void link.repeat(0, () => executor.takeReply());
    return executor;
  }

  get capacity(): number {
    return this.fixedCapacity ?? Math.max(LEAST_CAPACITY, MATCHES_PER_THREAD * this.threads);
  }

  get hasWorkers(): boolean {
    return this.threads > 0;
  }

  async play(spec: MatchSpec): Promise<PlayedMatch> {
    if (!arenaIds.includes(spec.arena)) {
      throw new InputError(
        `Workers play only the shipped arenas, since ${spec.arena} is code that no sandbox would hold.`,
      );
    }
    const { arena, options, timeControl, seed } = spec;
    const done = await this.ask(`The match of ${spec.agents.map(({ label }) => label).join(' and ')}`, async () => {
      const agents = await Promise.all(spec.agents.map((agent) => this.shipments.entrantFor(agent)));
      const from = spec.from && { ...spec.from, replay: Buffer.from(spec.from.replay).toString('base64') };
      return { work: { match: { arena, options, timeControl, seed, agents, from } }, hashes: bundlesOf(agents) };
    });
    return (done as { played: PlayedMatch }).played;
  }

  /** Resolves to what the worker's trainer returns. */
  async train(order: unknown, files: readonly JobFile[]): Promise<unknown> {
    const done = await this.ask('A training job', async () => {
      for (const file of files) await this.shipments.shipFile(file);
      const paths = Object.fromEntries(files.map(({ path, hash }) => [path, hash]));
      return { work: { training: { order, files: paths } }, hashes: Object.values(paths) };
    });
    for (const { hash, isUsedOnce } of files)
      if (isUsedOnce) this.redis.del(keys.bundle(hash)).catch(this.link.complain);
    return (done as { trained: unknown }).trained;
  }

  async close(): Promise<void> {
    const abandoned = [...this.pending];
    for (const [, pending] of abandoned) pending.reject(new Error('The executor was closed.'));
    await this.link.close(async () => {
      await this.redis.del(keys.executor(this.id), keys.inbox(this.id));
      await Promise.all(abandoned.map(([job]) => this.queue.remove(job)));
      await renewal(this.redis).exec();
    });
    this.inbox.disconnect();
    await this.queue.close();
  }

  private ask(title: string, ship: Pending['ship']): Promise<WorkDone> {
    const job = `${this.id}-${this.jobsAsked++}`;
    return new Promise<WorkDone>((resolve, reject) => {
      const pending = { title, ship, resolve, reject, sendings: 0, misses: 0 };
      this.pending.set(job, pending);
      this.send(job, pending);
    }).finally(() => this.pending.delete(job));
  }

  private send(job: string, pending: Pending): void {
    pending.bundles = undefined;
    pending.misses = 0;
    this.post(job, pending).catch((error: unknown) => {
      const { link } = this;
      pending.reject(isInputError(error) ? error : new InputError(`Redis at ${link.address}: ${link.describe(error)}`));
    });
  }

  private async post(job: string, pending: Pending): Promise<void> {
    if (++pending.sendings > MAX_SENDINGS) {
      throw new InputError(
        `${pending.title} was lost ${MAX_SENDINGS} times. See the logs of the workers and of Redis.`,
      );
    }
    const { work, hashes } = await pending.ship();
    if (!this.pending.has(job)) return;
    const data = { executor: this.id, version: VERSION, ...work };
    await this.queue.add('match' in work ? 'match' : 'training', data, { jobId: job });
    await renewal(this.redis, [keys.job(job)]).exec();
    pending.bundles = hashes.map(keys.bundle);
  }

  private async takeReply(): Promise<void> {
    const [, bytes] = (await this.inbox.blpopBuffer(keys.inbox(this.id), WAIT_FOR_REPLY_SECONDS)) ?? [];
    if (!bytes) return;
    const reply = unpack<Reply>(bytes);
    const pending = this.pending.get(reply.job);
    if ('error' in reply) pending?.reject(reply.refused ? new InputError(reply.error) : new Error(reply.error));
    else pending?.resolve(reply);
  }

  private async makeRound(): Promise<void> {
    const sent = [...this.pending].filter(([, { bundles }]) => bundles);
    const needed = new Set(sent.flatMap(([job, { bundles }]) => [keys.job(job), ...bundles!]));
    await Promise.all([this.showPresence(), renewal(this.redis, [...needed]).exec(), this.countWorkers()]);
    await Promise.all(sent.map(([job, pending]) => this.resendIfLost(job, pending)));

    this.roundsWithoutWorker = this.threads === 0 && sent.length > 0 ? this.roundsWithoutWorker + 1 : 0;
    if (this.roundsWithoutWorker === ROUNDS_BEFORE_NO_WORKER) {
      this.link.notify(`No worker is on ${this.link.address}. Waiting for one: run "touchline worker --redis URL".`);
    }
  }

  private async resendIfLost(job: string, pending: Pending): Promise<void> {
    // Its reply may be among those that are still unread.
    const found = await this.redis.exists(keys.job(job), keys.inbox(this.id));
    if (found === 0 && ++pending.misses >= MISSES_BEFORE_RESENDING && this.pending.has(job)) this.send(job, pending);
  }

  private showPresence(): Promise<unknown> {
    return this.redis.set(keys.executor(this.id), '', 'EX', PRESENCE_SECONDS);
  }

  private async countWorkers(): Promise<void> {
    const since = (await redisSeconds(this.redis)) - PRESENCE_SECONDS;
    const workers = await this.redis.zrangebyscore(keys.workers, since, '+inf');
    this.threads = workers.reduce((threads, worker) => threads + parseInt(worker), 0);
  }
}
