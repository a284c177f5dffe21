import { setImmediate, setTimeout } from 'node:timers/promises';

/** Decides when a step may go ahead, given the answers that are still awaited. No promise means at once. */
export type Pace = (awaited: readonly Promise<void>[]) => Promise<unknown> | undefined;

/** A match that needs no waiting still lets others on its thread run this often. */
const YIELD_EVERY_MS = 4;
/** After a longer stall, a real-time match carries on from now rather than rushing to catch up. */
const MAX_BACKLOG_MS = 500;

export function lockstep(): Pace {
  let yieldAt = performance.now() + YIELD_EVERY_MS;
  return (awaited) => {
    const answers = awaited.length > 1 ? Promise.all(awaited) : awaited[0];
    if (performance.now() < yieldAt) return answers;
    return Promise.all([answers, setImmediate()]).then(() => (yieldAt = performance.now() + YIELD_EVERY_MS));
  };
}

/** In milliseconds, on a clock that all threads share. */
export const sharedNow = (): number => performance.timeOrigin + performance.now();

/** `onDue` is told when each step should happen, by `sharedNow`. The first is `countdown` seconds later. */
export function realTime(stepSeconds: number, onDue?: (due: number) => void, countdown = 0): Pace {
  let due = sharedNow() + 1000 * countdown;
  return () => {
    const now = sharedNow();
    due = Math.max(due, now - MAX_BACKLOG_MS) + 1000 * stepSeconds;
    onDue?.(due);
    return setTimeout(Math.max(0, due - now));
  };
}
