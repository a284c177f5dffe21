import type { Format } from './format.js';

/** Every challenger meets every opponent. Ranks by rating, or by grade under `fullMarks`. */
export const gauntlet: Format = {
  // The plan lists the challengers first.
  meetings: ({ entrants, challengers }) => challengers * (entrants.length - challengers),

  *rounds(draw) {
    const { entrants, challengers } = draw.plan;
    const all = [...entrants.keys()];
    const opponents = all.slice(challengers);
    yield all
      .slice(0, challengers)
      .flatMap((challenger) => opponents.flatMap((opponent) => draw.meeting(challenger, opponent)));
  },
};
