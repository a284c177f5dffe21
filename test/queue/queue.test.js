import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { afterAll, describe, expect, test } from '@jest/globals';
import { Queue } from 'bullmq';
import { Redis } from 'ioredis';
import { pack } from '../../dist/agents/bundles/pack.js';
import { unpack } from '../../dist/core/message-pack.js';
import { playMatch } from '../../dist/index.js';
import { keys, PREFIX, QUEUE, VERSION } from '../../dist/server/queue/protocol.js';
import { QueueExecutor } from '../../dist/server/queue/queue-executor.js';
import { proveArenas } from '../../dist/server/queue/known-matches.js';
import { planTournament } from '../../dist/server/tournament/plan.js';
import { Tournament } from '../../dist/server/tournament/tournament.js';
import { against, botThat, hasSandbox, refusal } from '../sandbox/support.js';
import { scratchFolder, testNeeding, touchline, UNOPTIMISED } from '../support/cli.js';
import { eventually } from '../support/matches.js';
import { freePort, hasRedis, startRedis, startWorker } from '../support/redis.js';

const cleanups = [];
afterAll(async () => {
  for (const cleanup of cleanups.reverse()) await cleanup();
});
const scratch = scratchFolder();
const queueTest = testNeeding('redis-server and bubblewrap', hasRedis && hasSandbox);
const PASSWORD = 'hunter2';
const HERE = { capacity: 1, play: playMatch };
const bot = scratch.write('bot/agent.mjs', botThat(''));

/** Makes something when a test first needs it. Starting a worker costs more than most of these tests. */
function shared(make) {
  let made;
  return () => (made ??= make());
}

async function stoppedAtEnd(starting) {
  const running = await starting;
  cleanups.push(() => running.stop());
  return running;
}

const newWorker = (url, env) => stoppedAtEnd(startWorker(url, { TMPDIR: scratch.path(), ...env }, [UNOPTIMISED]));

function newRedis(name, port) {
  mkdirSync(scratch.path(name), { recursive: true });
  return stoppedAtEnd(startRedis(scratch.path(name), { port, password: PASSWORD }));
}

const farm = shared(async () => {
  const server = await newRedis('shared');
  const redis = new Redis(server.url, { retryStrategy: () => 50, maxRetriesPerRequest: null }).on('error', () => {});
  cleanups.push(() => redis.disconnect());
  return { server, url: server.url, redis, worker: await newWorker(server.url) };
});

async function withExecutor(url, work) {
  const notices = [];
  const executor = await QueueExecutor.open(url, { capacity: 4, notify: (text) => notices.push(text) });
  return work(executor, notices).finally(() => executor.close());
}

/** The table, and the hash of each match as often as it was counted. */
async function hold(executor, { seed = 0, onMatch } = {}) {
  const plan = await planTournament({
    arena: 'hockey',
    agents: [bot, 'chaser', 'random'],
    games: 2,
    seed,
    options: { seconds: 8 },
  });
  const tournament = Tournament.create(plan, scratch.path(randomUUID()));
  const hashes = [];
  const table = await tournament.run(executor, {
    onMatch({ result }) {
      onMatch?.(hashes.length);
      hashes.push(result.hash);
    },
  });
  tournament.close();
  return { table, hashes: hashes.sort() };
}

const undisturbed = shared(() => hold(HERE));

describe('a tournament ends with the same table', () => {
  queueTest('beside another on the same Redis, and all that they leave there expires', async () => {
    const { url, redis } = await farm();
    const [first, second] = await Promise.all(
      [0, 1].map((seed) => withExecutor(url, (executor) => hold(executor, { seed }))),
    );
    expect(first).toEqual(await undisturbed());
    expect(second).toEqual(await hold(HERE, { seed: 1 }));
    expect(first.hashes).toHaveLength(6);

    const lifetimes = async () => Promise.all((await redis.keys('*')).map((key) => redis.ttl(key)));
    await eventually(async () => !(await lifetimes()).includes(-1));
    expect((await redis.keys('*')).filter((key) => /inbox|executor|-\d+$/.test(key))).toEqual([]);
  });

  queueTest('when a worker is killed in the middle of a match', async () => {
    const { url, redis, worker } = await farm();
    const doomed = await newWorker(url);
    const isPlaying = async () => (await redis.llen(keys.job('active'))) === 2;
    const holding = withExecutor(url, async (executor) => {
      const outcome = hold(executor);
      // Each worker plays one match at a time, so both are busy.
      await eventually(isPlaying);
      await doomed.stop('SIGKILL');
      return outcome;
    });
    expect(await holding).toEqual(await undisturbed());
    const events = (await redis.xrange(keys.job('events'), '-', '+')).flat(2);
    expect(events).toContain('stalled');
    expect(worker.output).not.toContain('Not played');
  });

  for (const keepsData of [true, false]) {
    queueTest(`when Redis restarts ${keepsData ? 'from an older snapshot' : 'empty'}`, async () => {
      const running = await farm();
      const { url, redis, worker } = running;
      await withExecutor(url, async (executor, notices) => {
        let restarting;
        const restart = async () => {
          await running.server.stop('SIGKILL');
          if (!keepsData) rmSync(scratch.path('shared/dump.rdb'), { force: true });
          running.server = await newRedis('shared', running.server.port);
        };
        let saving;
        const onMatch = (before) => {
          if (before === 0) saving = redis.save();
          if (before === 1) restarting = saving.then(restart);
        };
        expect(await hold(executor, { onMatch })).toEqual(await undisturbed());
        await restarting;
        expect(notices).toEqual(
          expect.arrayContaining([expect.stringMatching(/^Lost Redis/), expect.stringMatching(/is back/)]),
        );
        expect(notices.join() + worker.output).not.toContain(PASSWORD);
      });
    });
  }
});

describe('a worker', () => {
  queueTest('runs a bot in the sandbox, unasked', async () => {
    const { url } = await farm();
    const reader = scratch.write('reader/agent.mjs', botThat(`fs.readFileSync('${scratch.write('secret.txt', '')}')`));
    const { json } = await touchline(['match', 'hockey', reader, 'idle', '--redis', url, '--json']);
    expect(json.teams[0]).toMatchObject({
      agent: reader,
      status: 'crashed',
      message: expect.stringContaining('ENOENT'),
    });
  });

  queueTest('plays no bundle that differs from its hash, and gets a good copy', async () => {
    const { url, redis, worker } = await farm();
    const spec = await against(scratch.write('fresh/agent.mjs', botThat('"fresh"')));
    const key = keys.bundle((await pack(spec.agents[0])).hash);
    await withExecutor(url, async (executor) => {
      worker.signal('SIGSTOP');
      const playing = executor.play(spec);
      await eventually(() => redis.set(key, 'tampered', 'XX', 'KEEPTTL')).finally(() => worker.signal('SIGCONT'));
      expect((await playing).result).toEqual((await playMatch(spec)).result);
    });
    expect(worker.output).toContain('does not match its hash');
  });

  queueTest('runs nothing that a job names by path', async () => {
    const { redis } = await farm();
    const marker = scratch.path('was-run');
    const module = scratch.write('module.mjs', `import fs from 'node:fs'; fs.writeFileSync('${marker}', '');`);
    const spec = await against(bot);
    const { hash: bundle, bytes } = await pack(spec.agents[0]);
    const idle = { label: 'idle', hash: 'built-in:idle', builtIn: 'idle' };
    const launching = (launch) => ({ agents: [{ label: 'x', hash: 'x', bundle, launch }, idle] });
    const queue = new Queue(QUEUE, { connection: redis, prefix: PREFIX });
    async function replyTo(changes) {
      const executor = randomUUID();
      await redis.multi().set(keys.executor(executor), '', 'EX', 60).set(keys.bundle(bundle), bytes, 'EX', 60).exec();
      await queue.add('match', { executor, version: VERSION, match: { ...spec, agents: [idle, idle], ...changes } });
      return unpack(await eventually(() => redis.lpopBuffer(keys.inbox(executor))));
    }

    expect((await replyTo({ arena: module })).error).toMatch(/Unknown arena/);
    expect((await replyTo({ agents: [{ ...idle, builtIn: module }, idle] })).error).toMatch(/Unknown built-in bot/);
    expect((await replyTo({ agents: spec.agents })).error).toMatch(/malformed/);
    expect((await replyTo(launching({ kind: 'javascript', entry: '../../../module.mjs' }))).error).toMatch(/leads out/);
    const { played } = await replyTo(launching({ kind: 'command', command: ['node', module] }));
    expect(played.result.teams[0]).toMatchObject({
      status: 'crashed',
      log: expect.stringContaining('MODULE_NOT_FOUND'),
    });
    expect(existsSync(marker)).toBe(false);
    await queue.close();
  });

  queueTest("is waited for, and with no sandbox refuses users' bots and plays built-in ones", async () => {
    const { url } = await newRedis('bare');
    await withExecutor(url, async (executor, notices) => {
      const playing = executor.play(await against('idle'));
      await eventually(() => notices.some((notice) => /^No worker is on redis:\/\/127.0.0.1/.test(notice)));
      const worker = await newWorker(url, { PATH: scratch.path('nowhere') });
      expect((await playing).result.teams[0].status).toBe('ok');
      await expect(executor.play(await against(bot))).rejects.toMatchObject(refusal(/only in a sandbox/));
      await expect(executor.play({ ...(await against('idle')), arena: bot })).rejects.toMatchObject(
        refusal(/only the shipped arenas/),
      );
      expect(await worker.stop('SIGTERM')).toEqual([143, null]);
      expect(worker.output).toMatch(/will refuse all but built-in bots[^]*Matches played: 1/);
    });
  });

  test('does not start unless it plays the known matches', async () => {
    const astray = { play: (spec) => playMatch({ ...spec, seed: 1 }) };
    await expect(proveArenas(astray)).rejects.toMatchObject(
      refusal(/cannot be a worker: its known match of hockey-v1/),
    );
  });
});

describe('a Redis that cannot be used is named without its password', () => {
  const expectRefusal = async (url, message) => {
    const error = await QueueExecutor.open(url).catch((thrown) => thrown);
    expect(error).toMatchObject(refusal(message));
    expect(error.message).not.toMatch(/sesame/);
  };

  test('nothing listens', async () => {
    const port = await freePort();
    const { code, stderr } = await touchline(['worker', '--redis', `redis://me:sesame@127.0.0.1:${port}`]);
    expect([code, stderr]).toEqual([2, expect.stringContaining(`Cannot reach Redis at redis://127.0.0.1:${port}: `)]);
    expect(stderr).not.toContain('sesame');
  });
  queueTest('the password is wrong', async () =>
    expectRefusal((await farm()).url.replace(PASSWORD, 'sesame'), /WRONGPASS/),
  );
  test.each([
    'http://:sesame@127.0.0.1',
    'redis://127.0.0.1:1/sesame@127.0.0.1',
    'redis://127.0.0.1:1?password=sesame',
  ])('the URL is %s', (url) => expectRefusal(url, /A Redis URL reads/));
});
