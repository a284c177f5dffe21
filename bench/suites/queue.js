// A tournament through a real Redis, with worker processes of one thread each, beside the same on local threads.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { whyNoSandbox } from '../../dist/agents/sandbox/sandboxed.js';
import { packageFile } from '../../dist/core/node/package-file.js';
import { MatchPool } from '../../dist/server/match/pool.js';
import { QueueExecutor } from '../../dist/server/queue/queue-executor.js';
import { planTournament } from '../../dist/server/tournament/plan.js';
import { Tournament } from '../../dist/server/tournament/tournament.js';
import { hasRedis, startRedis, startWorker } from '../../test/support/redis.js';

const unit = 'matches/s';
const BUILT_IN = { name: 'hockey', arena: 'hockey', agents: ['tactician', 'chaser'], games: 1000 };
const LONGER = {
  name: 'football for 20 s',
  arena: 'football',
  agents: ['random', 'random'],
  options: { seconds: 20 },
  games: 20,
};
const SANDBOXED = {
  name: 'hockey with a sandboxed bot',
  arena: 'hockey',
  agents: [packageFile('templates/hockey/agent.js'), 'chaser'],
  games: 40,
};

/** Times the second of two tournaments. The first, shorter one warms the workers up. */
async function matchesPerSecond({ games, ...request }, executor, folder) {
  const rateOf = async (count) => {
    const plan = await planTournament({ ...request, games: count });
    const tournament = Tournament.create(plan, mkdtempSync(join(folder, 'out-')));
    const start = performance.now();
    const { matches } = await tournament.run(executor).finally(() => tournament.close());
    return (1000 * matches) / (performance.now() - start);
  };
  try {
    await rateOf(2 * Math.ceil(games / 4));
    return await rateOf(games);
  } finally {
    await executor.close();
  }
}

async function* scaling(field, url, folder) {
  const workers = [];
  const withOneMore = async () => {
    workers.push(await startWorker(url));
    return matchesPerSecond(field, await QueueExecutor.open(url), folder);
  };
  try {
    const local = await matchesPerSecond(field, new MatchPool(1), folder);
    const threads = await matchesPerSecond(field, new MatchPool(2), folder);
    yield { name: `${field.name}, two local threads`, value: threads, unit, peer: { name: 'one', value: local } };
    const one = await withOneMore();
    yield {
      name: `${field.name}, one worker`,
      value: one,
      unit,
      peer: { name: 'a local thread, unsandboxed', value: local },
    };
    yield { name: `${field.name}, two workers`, value: await withOneMore(), unit, peer: { name: 'one', value: one } };
  } finally {
    await Promise.all(workers.map((worker) => worker.stop('SIGTERM')));
  }
}

export default async function* queue() {
  if (!hasRedis) return yield { name: 'workers', skipped: 'needs redis-server' };
  const folder = mkdtempSync(join(tmpdir(), 'touchline-bench-'));
  const redis = await startRedis(folder);
  try {
    yield* scaling(BUILT_IN, redis.url, folder);
    yield* scaling(LONGER, redis.url, folder);
    const skipped = await whyNoSandbox();
    if (skipped) yield { name: SANDBOXED.name, skipped };
    else yield* scaling(SANDBOXED, redis.url, folder);
  } finally {
    await redis.stop();
    rmSync(folder, { recursive: true });
  }
}
