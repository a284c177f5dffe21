// What a drill is made of. A drill's own file imports no physics and no TensorFlow.js.
import type { Reward, Start, Weights } from '../../../../training/tasks/task.js';
import type { DrillGame, Setting } from './game.js';

/** A skill for one footballer. */
export interface Drill extends Setting {
  readonly about: string;
  /** How long an episode lasts at most, by default. */
  readonly seconds: number;
  /** It is judged from the start `rules`. */
  readonly starts: Readonly<Record<'rules' | (string & {}), Start<DrillGame>>>;
  /** Terms of its own, beside those that all drills share. */
  readonly rewards?: Readonly<Record<string, Reward<DrillGame>>>;
  /** The default weight of any term. */
  readonly weights: Weights;
  /** The reward `success` is 1 in each step in which this holds, and the metric is its last value. */
  succeeded(game: DrillGame): boolean;
  /** Whether the episode is decided. */
  ended?(game: DrillGame): boolean;
  /** What it is judged by, in metres. */
  distance(game: DrillGame): number;
}
