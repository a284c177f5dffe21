import { InputError } from '../../core/errors.js';
import type { Sampling } from '../match/tracking.js';

/** Whoever waits for an export. */
export interface Watcher {
  /** Abandons the export, and leaves no file. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (noun: 'steps' | 'pictures', done: number, total: number) => void;
}

/** A range may reach past the end, but not begin there. */
export function requireRange({ from = 0, to = Infinity }: Sampling, seconds: number): void {
  if (to < from) throw new InputError(`The range ends at ${to} s, before it begins at ${from} s.`);
  if (from > seconds) throw new InputError(`The range begins at ${from} s, but play lasts only ${seconds} s.`);
}
