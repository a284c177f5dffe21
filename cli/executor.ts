// Where and how a command's matches are played.
import { Option, type Command } from 'commander';
import type { Executor } from '../server/match/executor.js';
import { workersFlag } from './flags.js';
import { notify } from './output.js';

export interface ExecutorFlags {
  workers?: number;
  redis?: string;
  sandbox?: boolean;
}

export const redisFlag = (): Option =>
  new Option('--redis <url>', 'have "touchline worker" processes play, through the Redis at redis://HOST:PORT');

export const addSandboxFlag = (command: Command): Command =>
  command
    .option('--sandbox', 'run every bot with no network, no files but its own, and limits')
    .hook('preAction', () => setVetting(command.opts()));

export const addExecutorFlags = (command: Command): Command =>
  addSandboxFlag(command.addOption(workersFlag()).addOption(redisFlag()));

/** A bot that could not go into a sandbox or to a worker is then refused as it is entered, and not in mid-play. */
export async function setVetting({ sandbox, redis }: ExecutorFlags): Promise<void> {
  if (!sandbox && redis === undefined) return;
  const { tryOut, vetEveryAgent } = await import('../agents/resolve.js');
  const { needsSandbox, requireSandbox, sandboxed } = await import('../agents/sandbox/sandboxed.js');
  if (sandbox) await requireSandbox();
  vetEveryAgent(async (spec, seat) => {
    if (redis !== undefined && needsSandbox(spec)) {
      const { contentsOf } = await import('../agents/bundles/pack.js');
      spec = { ...spec, bundled: (await contentsOf(spec)).files };
    }
    return sandbox ? sandboxed(spec) : tryOut(spec, seat);
  });
}

export async function executorFor({ workers, redis }: ExecutorFlags): Promise<Executor> {
  if (redis !== undefined) {
    const { QueueExecutor } = await import('../server/queue/queue-executor.js');
    return QueueExecutor.open(redis, { capacity: workers, notify });
  }
  const { MatchPool } = await import('../server/match/pool.js');
  return new MatchPool(workers);
}
