import type { TournamentPlan } from './plan.js';
import type { Marks, Outcome } from './standings.js';

/** Each challenger's goals a game, and its grade out of 100. Goals before a forfeit count. */
export function gradesOf({ challengers, fullMarks = 1 }: TournamentPlan, outcomes: readonly Outcome[]): Marks[] {
  const totals = Array.from({ length: challengers }, () => ({ goals: 0, games: 0 }));
  for (const { entrants, result } of outcomes) {
    const side = entrants.findIndex((entrant) => entrant < challengers);
    totals[entrants[side]].goals += result.score[side];
    totals[entrants[side]].games++;
  }
  return totals.map(({ goals, games }) => {
    const goalsPerGame = goals / Math.max(1, games);
    return {
      grade: Number((100 * Math.min(1, goalsPerGame / fullMarks)).toFixed(1)),
      goalsPerGame: Number(goalsPerGame.toFixed(3)),
    };
  });
}
