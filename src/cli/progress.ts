import { notify } from './output.js';

export interface Progress {
  advance(): void;
  stop(): void;
}

const LOG_EVERY_MS = 10_000;

/** A bar on a terminal, and an occasional line in a log. Both go to stderr. */
export async function showProgress(noun: string, done: number, total: number): Promise<Progress> {
  if (done > 0) notify(`Resuming: ${done} of ${total} ${noun} are already done.`);
  const { SingleBar, Presets } = await import('cli-progress');
  const format = `{bar} {value}/{total} ${noun}, {eta_formatted} left`;
  const bar = new SingleBar(
    { format, clearOnComplete: true, noTTYOutput: true, notTTYSchedule: LOG_EVERY_MS, etaBuffer: 100, linewrap: true },
    Presets.shades_classic,
  );
  bar.start(total, done);
  return { advance: () => bar.increment(), stop: () => bar.stop() };
}
