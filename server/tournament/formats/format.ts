import type { Draw, DrawPlan, Fixture } from '../draw.js';
import type { Marks, Outcome } from '../standings.js';

/** Yields the fixtures of a round, and is given their outcomes, in the same order. */
export type Rounds<Return = void> = Generator<readonly Fixture[], Return, readonly Outcome[]>;

export interface Format {
  /** How many times two entrants meet, in all. Each meeting is `games` games. */
  meetings(plan: DrawPlan): number;
  /** A format that ranks by more than rating keeps each entrant's `marks` up to date. */
  rounds(draw: Draw, marks: (Marks | undefined)[]): Rounds;
}

/** Plays some games of each pairing as one round, and returns each pairing's outcomes. */
export function* playRound(gamesOfEach: readonly (readonly Fixture[])[]): Rounds<Outcome[][]> {
  const outcomes = yield gamesOfEach.flat();
  let end = 0;
  return gamesOfEach.map(({ length }) => outcomes.slice(end, (end += length)));
}
