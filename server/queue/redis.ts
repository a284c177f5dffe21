import { unescape } from 'node:querystring';
import { setTimeout } from 'node:timers/promises';
import { Redis } from 'ioredis';
import { InputError, messageOf } from '../../core/errors.js';

const CONNECT_WITHIN_MS = 5000;
const RETRY_EVERY_MS = 500;
const KEEP_ALIVE_MS = 10_000;
const TIDY_WITHIN_MS = 2000;

export type Notify = (text: string) => void;

/** A connection that waits out any loss of Redis, and says so. Nothing that it says holds the password. */
export class RedisLink {
  readonly client: Redis;
  /** Fit to print. */
  readonly address: string;
  private closed = false;
  private lastComplaint?: string;

  private constructor(
    url: string,
    readonly notify: Notify,
  ) {
    const { protocol, host, pathname, username, password } = parse(url);
    this.address = `${protocol}//${host}${pathname}`;
    // ioredis knows TLS only by a scheme in lower case, and lets a URL's empty password override any other.
    this.client = new Redis(this.address, {
      username: unescape(username),
      password: unescape(password) || process.env.TOUCHLINE_REDIS_PASSWORD,
      lazyConnect: true,
      keepAlive: KEEP_ALIVE_MS,
      maxRetriesPerRequest: null,
      retryStrategy: () => RETRY_EVERY_MS,
    });
  }

  /** A Redis that cannot be reached at the start, or is of the wrong kind, is taken for a mistake. */
  static async open(url: string, notify: Notify): Promise<RedisLink> {
    const link = new RedisLink(url, notify);
    const { client } = link;
    const failure = await new Promise((resolve) => {
      void setTimeout(CONNECT_WITHIN_MS, 'it does not answer', { ref: false }).then(resolve);
      client.on('error', resolve);
      client.connect().then(() => resolve(undefined), resolve);
    });
    if (failure) {
      client.disconnect();
      throw new InputError(`Cannot reach Redis at ${link.address}: ${link.describe(failure)}`);
    }
    const fault = await client.info().then(faultIn, (error: unknown) => `refuses INFO: ${link.describe(error)}`);
    if (fault) {
      client.disconnect();
      throw new InputError(`Redis at ${link.address} ${fault}`);
    }
    link.reportOutages();
    return link;
  }

  get isUp(): boolean {
    return this.client.status === 'ready';
  }

  describe(error: unknown): string {
    // A name with several addresses fails with an empty message.
    const message = messageOf(error) || String((error as NodeJS.ErrnoException).code);
    const { password } = this.client.options;
    return password ? message.replaceAll(password, '***') : message;
  }

  /** For errors that nobody waits on. Those of an outage have been reported as the outage. */
  readonly complain = (error: unknown): void => {
    const complaint = this.describe(error);
    if (this.closed || !this.isUp || complaint === this.lastComplaint) return;
    this.lastComplaint = complaint;
    this.notify(`Redis at ${this.address}: ${complaint}`);
  };

  /** Runs a task now and then, one run at a time, until the link is closed. */
  async repeat(everyMs: number, task: () => Promise<unknown>): Promise<void> {
    while (!this.closed) {
      const pause = await task().then(
        () => everyMs,
        (error: unknown) => (this.complain(error), RETRY_EVERY_MS),
      );
      await setTimeout(pause, undefined, { ref: false });
    }
  }

  /** Whatever `tidy` cannot remove in time expires by itself. */
  async close(tidy: () => Promise<unknown>): Promise<void> {
    this.closed = true;
    if (this.isUp) await Promise.race([tidy().catch(() => {}), setTimeout(TIDY_WITHIN_MS, undefined, { ref: false })]);
    this.client.disconnect();
  }

  private reportOutages(): void {
    let lost = false;
    this.client.on('reconnecting', () => {
      if (!lost) this.notify(`Lost Redis at ${this.address}. Waiting for it to come back.`);
      lost = true;
    });
    this.client.on('ready', () => {
      if (lost) this.notify(`Redis at ${this.address} is back.`);
      lost = false;
    });
  }
}

/** What is wrong with a Redis, going by its answer to INFO. Hosted ones often bar CONFIG. */
function faultIn(info: string): string | undefined {
  const field = (name: string): string | undefined => new RegExp(`^${name}:(.*)$`, 'm').exec(info)?.[1];
  const policy = field('maxmemory_policy') ?? 'noeviction';
  if (field('cluster_enabled') === '1') return 'is in cluster mode. Use a single Redis, with "cluster-enabled no".';
  if (field('role') === 'slave') return 'is a replica. Give the address of its primary.';
  if (policy === 'noeviction') return undefined;
  return `would drop matches and rooms when it is full (${policy}). Set "maxmemory-policy noeviction".`;
}

function parse(url: string): URL {
  const parsed = URL.parse(url);
  // A stray / ? or # in a password would move the rest of it to where it gets printed.
  if (parsed && /^rediss?:$/.test(parsed.protocol) && parsed.host && /^(\/\d*)?$/.test(parsed.pathname)) {
    if (!/[?#]|%(?![0-9a-f]{2})/i.test(url)) return parsed;
  }
  throw new InputError(
    'A Redis URL reads redis://[[USER]:PASSWORD@]HOST[:PORT][/DATABASE], or rediss:// for TLS. ' +
      'Percent-encode any / ? # or % in the password.',
  );
}
