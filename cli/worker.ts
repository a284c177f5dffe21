import type { Command } from 'commander';
import { workersFlag } from './flags.js';
import { interruption, until } from './interrupt.js';
import { notify, report } from './output.js';

export function addWorker(program: Command): void {
  program
    .command('worker')
    .description('play the matches and train the runs that commands with --redis ask for')
    .requiredOption('--redis <url>', 'the Redis to take jobs from, as redis://HOST:PORT')
    .addOption(workersFlag('matches and training jobs'))
    .action(work);
}

async function work(flags: { redis: string; workers?: number }): Promise<void> {
  const { QueueWorker } = await import('../server/queue/queue-worker.js');
  const { whyNoSandbox } = await import('../agents/sandbox/sandboxed.js');
  const noSandbox = await whyNoSandbox();
  if (noSandbox)
    notify(`This worker will refuse all but built-in bots, and all training, since it has no sandbox: ${noSandbox}`);

  const { trainInSandbox: trainer } = await import('../training/sweeps/sandboxed-job.js');
  const signal = interruption();
  const worker = await QueueWorker.start(flags.redis, { threads: flags.workers, notify, trainer });
  const status = { redis: worker.link.address, workers: worker.pool.capacity, sandbox: !noSandbox };
  report(status, () => `Playing matches from ${status.redis}, ${status.workers} at a time`);
  await until(signal);
  await worker.close();
  notify(`Stopped. Matches played: ${worker.played}. Training jobs done: ${worker.trained}`);
}
