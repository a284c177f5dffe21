// What executors and workers leave for each other in Redis. Every key expires unless someone living renews it.
import { readFileSync } from 'node:fs';
import type { ChainableCommander, Redis } from 'ioredis';
import { z } from 'zod';
import { launchSchema } from '../../agents/bundles/pack.js';
import { InputError } from '../../core/errors.js';
import { packageFile } from '../../core/node/package-file.js';
import { inMebibytes, MEBIBYTE } from '../../core/sizes.js';
import type { PlayedMatch } from '../match/play.js';
import { timeControlSchema } from '../match/time-control.js';

export const PREFIX = 'touchline';
/** Its name carries the version of all that is in this file. */
export const QUEUE = 'matches-v2';
const ROOT = `${PREFIX}:${QUEUE}`;

export const RENEW_EVERY_MS = 1000;
export const LEASE_SECONDS = 600;
/** An executor or a worker that has been silent for this long counts as gone. */
export const PRESENCE_SECONDS = 10;

export const VERSION: string = JSON.parse(readFileSync(packageFile('package.json'), 'utf8')).version;

export const keys = {
  job: (id: string): string => `${ROOT}:${id}`,
  bundle: (hash: string): string => `${ROOT}:bundle:${hash}`,
  /** Exists while an executor wants its matches played. */
  executor: (id: string): string => `${ROOT}:executor:${id}`,
  /** A list of replies, as MessagePack. */
  inbox: (executor: string): string => `${ROOT}:inbox:${executor}`,
  /** "THREADS ID" for each worker, scored by when it was last heard of. */
  workers: `${ROOT}:workers`,
};

/** BullMQ's own, which it would keep for ever. */
const QUEUE_KEYS = ['meta', 'id', 'events', 'marker', 'wait', 'active', 'stalled'].map((name) => `${ROOT}:${name}`);

/** Commands that renew the queue's keys and these, to which more can be added. */
export const renewal = (redis: Redis, others: readonly string[] = []): ChainableCommander =>
  redis.pipeline([...QUEUE_KEYS, ...others].map((key) => ['expire', key, LEASE_SECONDS]));

/** Workers' clocks need not agree, so all go by this one. */
export const redisSeconds = async (redis: Redis): Promise<number> => Number((await redis.time())[0]);

const sha256 = z.string().regex(/^[0-9a-f]{64}$/);
const named = { label: z.string(), hash: z.string() };
const botSchema = z.union([
  z.object({ ...named, builtIn: z.string() }),
  z.object({ ...named, bundle: sha256, launch: launchSchema }),
]);

const entrantSchema = botSchema.or(
  z
    .object({ ...named, parts: z.array(botSchema).min(1), counts: z.array(z.int().min(1)) })
    .refine(({ parts, counts }) => parts.length === counts.length, 'Each bot of a mixed side needs a count'),
);

/** Read first, so that a job which is wrong in any other way can be answered. */
export const senderSchema = z.object({ executor: z.uuid(), version: z.string() });

export const matchSchema = z.object({
  arena: z.string(),
  options: z.record(z.string(), z.unknown()),
  timeControl: timeControlSchema,
  seed: z.int().min(0),
  agents: z.array(entrantSchema),
  from: z.object({ replay: z.base64(), step: z.int().min(0) }).optional(),
});

/** A bot as a job names it: never by a path on any machine. */
export type ShippedBot = z.infer<typeof botSchema>;
export type Entrant = z.infer<typeof entrantSchema>;

/** The hashes of the bundles that these need. */
export const bundlesOf = (entrants: readonly Entrant[]): string[] =>
  entrants
    .flatMap((entrant) => ('parts' in entrant ? entrant.parts : entrant))
    .flatMap((bot) => ('bundle' in bot ? bot.bundle : []));

/** The order is read only in the sandbox. Each file is a bundle, by its path there. */
export const trainingSchema = z.object({ order: z.unknown(), files: z.record(z.string(), sha256) });

export type Work =
  { readonly match: z.infer<typeof matchSchema> } | { readonly training: z.infer<typeof trainingSchema> };
export type QueueJob = z.infer<typeof senderSchema> & Work;

export type WorkDone = { readonly played: PlayedMatch } | { readonly trained: unknown };
/** `refused` tells bad input from a failure of the worker. */
export type JobOutcome = WorkDone | { readonly error: string; readonly refused: boolean };
export type Reply = JobOutcome & { readonly job: string };

/** A reply is one value in Redis, which holds up to 512 MiB. docs/reference/workers.md states both limits. */
const TRAINING_LIMITS = { bytes: 400 * MEBIBYTE, files: 10_000 };

/** Counts the files that go to or from a training job, and throws at the first past a limit. */
export class JobQuota {
  private readonly files = new Set<string>();
  private bytes = 0;

  add(file: string, bytes: number): void {
    this.bytes += file.length + bytes;
    if (this.files.add(file).size <= TRAINING_LIMITS.files && this.bytes <= TRAINING_LIMITS.bytes) return;
    const limits = `${inMebibytes(TRAINING_LIMITS.bytes)} and ${TRAINING_LIMITS.files} files`;
    throw new InputError(`A job for a worker may have ${limits}. This one passes that with ${file.slice(0, 200)}.`);
  }
}
