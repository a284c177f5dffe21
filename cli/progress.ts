import type { SingleBar } from 'cli-progress';
import { notify } from './output.js';

export interface Progress {
  advance(): void;
  stop(): void;
}

const LOG_EVERY_MS = 10_000;

/** A bar on a terminal, and an occasional line in a log. Both go to stderr. */
export async function progressBar(text: string, clearOnComplete: boolean): Promise<SingleBar> {
  const { SingleBar, Presets } = await import('cli-progress');
  const inLogs = { noTTYOutput: true, notTTYSchedule: LOG_EVERY_MS };
  const options = { format: `{bar} ${text}`, barsize: 16, clearOnComplete, etaBuffer: 100, linewrap: true, ...inLogs };
  return new SingleBar(options, Presets.shades_classic);
}

export async function showProgress(noun: string, done: number, total: number): Promise<Progress> {
  if (done > 0) notify(`Resuming: ${done} of ${total} ${noun} are already done.`);
  const bar = await progressBar(`{value}/{total} ${noun}, {eta_formatted} left`, true);
  bar.start(total, done);
  return { advance: () => bar.increment(), stop: () => bar.stop() };
}
