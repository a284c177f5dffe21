// Where and how a command's matches are played.
import type { Command } from 'commander';
import type { Executor } from '../server/match/executor.js';
import { workersFlag } from './flags.js';

export interface ExecutorFlags {
  workers?: number;
}

export const addExecutorFlags = (command: Command): Command => command.addOption(workersFlag());

export async function executorFor({ workers }: ExecutorFlags): Promise<Executor> {
  const { MatchPool } = await import('../server/match/pool.js');
  return new MatchPool(workers);
}
