import { pointsIn } from '../standings.js';
import { playRound, type Format } from './format.js';

type Pairing = [number, number];

/** Up to here a round without a rematch always exists, by Dirac's theorem. */
export const mostSwissRounds = (entrants: number): number => Math.ceil(entrants / 2);

/**
 * Neighbours in the table meet, never twice. Ranks by points, and then by Buchholz: the points of those whom the
 * entrant met. A bye earns every point of a meeting.
 */
export const swiss: Format = {
  meetings: ({ entrants, rounds }) => rounds * Math.floor(entrants.length / 2),

  *rounds(draw, marks) {
    const { entrants, games, rounds } = draw.plan;
    // In an odd field, whoever meets this absent entrant has a bye, and takes every point.
    const absentee = entrants.length;
    const lot = [...draw.byLot(), ...(entrants.length % 2 === 1 ? [absentee] : [])];
    const points = lot.map(() => 0);
    const met = lot.map(() => new Set<number>());

    for (let round = 0; round < rounds; round++) {
      const pairings = pairOff(
        lot.toSorted((a, b) => points[b] - points[a]),
        met,
      );
      const outcomes = yield* playRound(
        pairings.map(([a, b]) => (a === absentee || b === absentee ? [] : draw.meeting(a, b))),
      );
      pairings.forEach((pairing, index) =>
        pairing.forEach((entrant, side) => {
          met[entrant].add(pairing[1 - side]);
          if (pairing[1 - side] === absentee) points[entrant] += games;
          for (const outcome of outcomes[index]) points[entrant] += pointsIn(outcome, entrant);
        }),
      );
      entrants.forEach((_, entrant) => {
        const buchholz = [...met[entrant]].reduce((sum, opponent) => sum + points[opponent], 0);
        marks[entrant] = { points: points[entrant], buchholz };
      });
    }
  },
};

/** From the top, each meets the next whom it has not met. Any who are left over split a pairing near the bottom. */
function pairOff(ranking: readonly number[], met: readonly ReadonlySet<number>[]): Pairing[] {
  const waiting = [...ranking];
  const pairings: Pairing[] = [];
  const leftOver: number[] = [];
  for (let top = waiting.shift(); top !== undefined; top = waiting.shift()) {
    const opponents = met[top];
    const next = waiting.findIndex((other) => !opponents.has(other));
    if (next < 0) leftOver.push(top);
    else pairings.push([top, waiting.splice(next, 1)[0]]);
  }

  while (leftOver.length > 0) {
    const [a, b] = leftOver.splice(0, 2);
    const suits = ([c, d]: readonly number[]): boolean => !met[a].has(c) && !met[b].has(d);
    const index = pairings.findLastIndex((pairing) => suits(pairing) || suits(pairing.toReversed()));
    const [c, d] = suits(pairings[index]) ? pairings[index] : pairings[index].toReversed();
    pairings.splice(index, 1, [a, c], [b, d]);
  }
  return pairings;
}
