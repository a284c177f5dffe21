// A good policy seldom fails, so most of its steps teach it little. A start `retry` goes back to just before a failure.
import type { Random } from '../../core/math/index.js';

/** In steps: how often a moment is noted, and how long a retry lasts. */
const NOTE_EVERY = 15;
export const RETRY_STEPS = 105;
/** Of an episode's last notes, so many are kept. The latest is too late to save, and is not retried. */
const NOTES = 4;
const REMEMBERED = 600;

export class Retries<Game extends { readonly options: object }, Moment> {
  /** The moments before failures, by the options that a set of games shares, so that each set starts with none. */
  private readonly failures = new WeakMap<object, Moment[]>();
  private readonly notes = new WeakMap<Game, Moment[]>();
  /** A moment that is past saving would otherwise come back for ever. */
  private readonly spent = new WeakSet<Game>();

  constructor(private readonly momentOf: (game: Game) => Moment) {}

  watch(game: Game, steps: number, hasFailed: boolean): void {
    const { failures, notes, spent } = this;
    if (spent.has(game)) return;
    if (hasFailed) {
      const earlier = notes.get(game)?.slice(0, -1) ?? [];
      failures.set(game.options, [...(failures.get(game.options) ?? []), ...earlier].slice(-REMEMBERED));
      spent.add(game);
    } else if (steps % NOTE_EVERY === 1) {
      notes.set(game, [...(notes.get(game) ?? []), this.momentOf(game)].slice(-NOTES));
    }
  }

  /** A moment for a new game to start from, unless nothing has failed yet. */
  draw(game: Game, random: Random): Moment | undefined {
    const moments = this.failures.get(game.options) ?? [];
    if (moments.length === 0) return undefined;
    this.spent.add(game);
    return moments[random.below(moments.length)];
  }
}
