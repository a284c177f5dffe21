import type { SingleBar } from 'cli-progress';
import { notify } from './output.js';

const LOG_EVERY_MS = 10_000;

/** A bar on a terminal, and an occasional line in a log. Both go to stderr. */
export async function progressBar(text: string, clearOnComplete: boolean): Promise<SingleBar> {
  const { SingleBar, Presets, Format } = (await import('cli-progress')).default;
  const inLogs = { noTTYOutput: true, notTTYSchedule: LOG_EVERY_MS };
  const options = { format: `{bar} ${text}`, barsize: 16, clearOnComplete, etaBuffer: 100, linewrap: true, ...inLogs };
  // By default it rounds to five seconds, and writes 24m60s.
  const formatTime = (seconds: number): string => Format.TimeFormat(seconds, { autopaddingChar: '' }, 1);
  return new SingleBar({ ...options, formatTime }, Presets.shades_classic);
}

/** Shows a bar for as long as `work` lasts. */
export async function withProgress<Result>(
  noun: string,
  total: number,
  work: (advance: () => void) => Result | Promise<Result>,
  done = 0,
): Promise<Result> {
  if (done > 0) notify(`Resuming: ${done} of ${total} ${noun} are already done.`);
  const bar = await progressBar(`{value}/{total} ${noun}, {eta_formatted} left`, true);
  bar.start(total, done);
  try {
    return await work(() => bar.increment());
  } finally {
    bar.stop();
  }
}

const QUIET_MS = 1000;

/** Shows a bar for each kind of thing that `work` counts in turn. Work that is over within a second shows none. */
export async function withStages<Result>(
  work: (show: (noun: string, done: number, total: number) => void) => Promise<Result>,
): Promise<Result> {
  const bar = await progressBar('{value}/{total} {noun}, {eta_formatted} left', true);
  const shownFrom = performance.now() + QUIET_MS;
  let stage: string | undefined;
  try {
    return await work((noun, done, total) => {
      if (noun === stage) return bar.update(done);
      if (performance.now() < shownFrom) return;
      bar.stop();
      bar.start(total, done, { noun: (stage = noun) });
    });
  } finally {
    bar.stop();
  }
}
