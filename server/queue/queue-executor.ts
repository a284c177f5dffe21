// Redis is only the post. The executor remembers each match until it has a result, sends it again if Redis loses it,
// and takes the first result alone, so a match may be played twice but is neither lost nor counted twice.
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
  type MatchJob,
  type Reply,
} from './protocol.js';
import { RedisLink, type Notify } from './redis.js';
import { Shipments } from './shipments.js';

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
  readonly spec: MatchSpec;
  resolve(played: PlayedMatch): void;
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

/** Has matches played by `touchline worker` processes, through BullMQ. */
export class QueueExecutor implements Executor {
  private readonly id = randomUUID();
  private readonly pending = new Map<string, Pending>();
  private readonly redis: Redis;
  private readonly inbox: Redis;
  private readonly queue: Queue<MatchJob>;
  private readonly shipments: Shipments;
  private matchesAsked = 0;
  private threads = 0;
  private roundsWithoutWorker = 0;

  private constructor(
    private readonly link: RedisLink,
    private readonly fixedCapacity?: number,
  ) {
    this.redis = link.client;
    this.inbox = this.redis.duplicate().on('error', link.complain);
    const defaultJobOptions = { removeOnComplete: true, removeOnFail: true };
    this.queue = new Queue<MatchJob>(QUEUE, { connection: this.redis, prefix: PREFIX, defaultJobOptions });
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

  async play(spec: MatchSpec): Promise<PlayedMatch> {
    if (!arenaIds.includes(spec.arena)) {
      throw new InputError(
        `Workers play only the shipped arenas, since ${spec.arena} is code that no sandbox would hold.`,
      );
    }
    const job = `${this.id}-${this.matchesAsked++}`;
    return new Promise<PlayedMatch>((resolve, reject) => {
      const match = { spec, resolve, reject, sendings: 0, misses: 0 };
      this.pending.set(job, match);
      this.send(job, match);
    }).finally(() => this.pending.delete(job));
  }

  async close(): Promise<void> {
    const abandoned = [...this.pending];
    for (const [, match] of abandoned) match.reject(new Error('The executor was closed.'));
    await this.link.close(async () => {
      await this.redis.del(keys.executor(this.id), keys.inbox(this.id));
      await Promise.all(abandoned.map(([job]) => this.queue.remove(job)));
      await renewal(this.redis).exec();
    });
    this.inbox.disconnect();
    await this.queue.close();
  }

  private send(job: string, match: Pending): void {
    match.bundles = undefined;
    match.misses = 0;
    this.post(job, match).catch((error: unknown) => {
      const { link } = this;
      match.reject(isInputError(error) ? error : new InputError(`Redis at ${link.address}: ${link.describe(error)}`));
    });
  }

  private async post(job: string, match: Pending): Promise<void> {
    const { arena, options, timeControl, seed } = match.spec;
    if (++match.sendings > MAX_SENDINGS) {
      const bots = match.spec.agents.map(({ label }) => label).join(' and ');
      throw new InputError(
        `The match of ${bots} was lost ${MAX_SENDINGS} times. See the logs of the workers and of Redis.`,
      );
    }
    const agents = await Promise.all(match.spec.agents.map((agent) => this.shipments.entrantFor(agent)));
    if (!this.pending.has(job)) return;
    const from = match.spec.from && {
      ...match.spec.from,
      replay: Buffer.from(match.spec.from.replay).toString('base64'),
    };
    const data = { executor: this.id, version: VERSION, match: { arena, options, timeControl, seed, agents, from } };
    await this.queue.add('match', data, { jobId: job });
    await renewal(this.redis, [keys.job(job)]).exec();
    match.bundles = bundlesOf(agents).map(keys.bundle);
  }

  private async takeReply(): Promise<void> {
    const [, bytes] = (await this.inbox.blpopBuffer(keys.inbox(this.id), WAIT_FOR_REPLY_SECONDS)) ?? [];
    if (!bytes) return;
    const reply = unpack<Reply>(bytes);
    const match = this.pending.get(reply.job);
    if ('played' in reply) match?.resolve(reply.played);
    else match?.reject(reply.refused ? new InputError(reply.error) : new Error(reply.error));
  }

  private async makeRound(): Promise<void> {
    const sent = [...this.pending].filter(([, { bundles }]) => bundles);
    const needed = new Set(sent.flatMap(([job, { bundles }]) => [keys.job(job), ...bundles!]));
    await Promise.all([this.showPresence(), renewal(this.redis, [...needed]).exec(), this.countWorkers()]);
    await Promise.all(sent.map(([job, match]) => this.resendIfLost(job, match)));

    this.roundsWithoutWorker = this.threads === 0 && sent.length > 0 ? this.roundsWithoutWorker + 1 : 0;
    if (this.roundsWithoutWorker === ROUNDS_BEFORE_NO_WORKER) {
      this.link.notify(`No worker is on ${this.link.address}. Waiting for one: run "touchline worker --redis URL".`);
    }
  }

  private async resendIfLost(job: string, match: Pending): Promise<void> {
    // Its reply may be among those that are still unread.
    const found = await this.redis.exists(keys.job(job), keys.inbox(this.id));
    if (found === 0 && ++match.misses >= MISSES_BEFORE_RESENDING && this.pending.has(job)) this.send(job, match);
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
