import type { PlayedMatch } from './play.js';
import type { MatchSpec } from './spec.js';

/** Somewhere to have matches played. */
export interface Executor {
  /** How many matches at once keep it busy. */
  readonly capacity: number;
  play(spec: MatchSpec): Promise<PlayedMatch>;
  /** Abandons the matches that are still running. */
  close(): Promise<void>;
}
