import type { Format } from './format.js';

/** A few entrants at a time meet all the others, which lets their processes stay warm between matches. */
const GROUP = 4;

/** Everybody meets everybody. Ranks by rating. */
export const roundRobin: Format = {
  meetings: ({ entrants }) => (entrants.length * (entrants.length - 1)) / 2,

  *rounds(draw) {
    const { entrants, games } = draw.plan;
    const pairings = entrants
      .flatMap((_, second) =>
        Array.from({ length: second }, (_, first) => ({ first, second, group: Math.floor(second / GROUP) })),
      )
      .sort((a, b) => a.group - b.group || a.first - b.first);
    // Pair after pair rather than pairing after pairing, so that standings part of the way through are fair.
    yield Array.from({ length: games / 2 }, (_, pair) =>
      pairings.flatMap(({ first, second }) => draw.pair(first, second, pair)),
    ).flat();
  },
};
