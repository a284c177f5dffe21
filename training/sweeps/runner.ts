import type { ResolvedStage } from '../curriculum/resolved-stage.js';
import type { Report } from '../runs/folder.js';
import type { Ending, RunOrder } from './order.js';

/** One run of a sweep. */
export interface SweepRun {
  readonly order: RunOrder;
  readonly folder: string;
  readonly stages: readonly ResolvedStage[];
  onProgress(progress: Pick<Report, 'stage' | 'steps'>): void;
}

/** When a sweep stops early: on a signal, or at a time of `performance.now()`. */
export interface Stop {
  readonly signal?: AbortSignal;
  readonly deadline: number;
}

export const hasCome = ({ signal, deadline }: Stop): boolean =>
  Boolean(signal?.aborted) || performance.now() >= deadline;

/** Where the runs of a sweep train. */
export interface Runner {
  /** How many it trains at once. */
  readonly capacity: number;
  /** Takes a run on from its folder's checkpoint, until it ends or the sweep stops. */
  train(run: SweepRun, stop: Stop): Promise<Ending>;
  close(): Promise<void>;
}
