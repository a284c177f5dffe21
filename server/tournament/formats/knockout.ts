import type { Draw } from '../draw.js';
import { byDescending, pointsIn, type Outcome } from '../standings.js';
import { playRound, type Format, type Rounds } from './format.js';

const MAX_EXTRA_PAIRS = 5;

/**
 * Single elimination, in a bracket drawn by lot. Ranks by the round reached, which for the winner is one past the
 * final. A tie goes to points, then goals, then up to five extra pairs of games, and then the lot.
 */
export const knockout: Format = {
  meetings: ({ entrants }) => entrants.length - 1,

  *rounds(draw, marks) {
    let field = draw.byLot();
    for (let round = 1; ; round++) {
      for (const entrant of field) marks[entrant] = { round };
      if (field.length === 1) return;
      // Byes come in the first round only, and leave a power of two.
      const byes = 2 ** Math.ceil(Math.log2(field.length)) - field.length;
      const playing = field.slice(byes);
      const ties = Array.from({ length: playing.length / 2 }, (_, tie) => playing.slice(2 * tie, 2 * tie + 2));
      field = [...field.slice(0, byes), ...(yield* decide(draw, ties))];
    }
  },
};

/** By points, then goals, then extra pairs one at a time, and at last by the lot that made the bracket. */
function* decide(draw: Draw, ties: readonly number[][]): Rounds<number[]> {
  const outcomes = yield* playRound(ties.map(([a, b]) => draw.meeting(a, b)));
  const lead = (tie: number): number =>
    byDescending(...(ties[tie].map((entrant) => merits(outcomes[tie], entrant)) as [number[], number[]]));
  for (let extra = 0; extra < MAX_EXTRA_PAIRS; extra++) {
    const pair = draw.plan.games / 2 + extra;
    const more = yield* playRound(ties.map(([a, b], tie) => (lead(tie) === 0 ? draw.pair(a, b, pair) : [])));
    more.forEach((played, tie) => outcomes[tie].push(...played));
  }
  return ties.map(([a, b], tie) => (lead(tie) <= 0 ? a : b));
}

function merits(outcomes: readonly Outcome[], entrant: number): number[] {
  const total = (of: (outcome: Outcome) => number): number => outcomes.reduce((sum, outcome) => sum + of(outcome), 0);
  return [
    total((outcome) => pointsIn(outcome, entrant)),
    total(({ entrants, result }) => result.score[entrants.indexOf(entrant)]),
  ];
}
