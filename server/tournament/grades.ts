import type { TournamentPlan } from './plan.js';
import type { Marks, Outcome } from './standings.js';

/** One game of a challenger's. In a walkover the opponent forfeited, and the challenger did not. */
interface Game {
  readonly goals: number;
  readonly isForfeit: boolean;
  readonly isWalkover: boolean;
}

const meanOf = (numbers: readonly number[]): number =>
  numbers.reduce((sum, number) => sum + number, 0) / Math.max(1, numbers.length);

/**
 * Each challenger's grade out of 100, in which every opponent that it has met has an equal share. A walkover counts as the
 * most goals that the game allows, so that no opponent's fault lowers a grade. A challenger's own forfeit loses that whole share.
 */
export function gradesOf(plan: TournamentPlan, outcomes: readonly Outcome[]): Marks[] {
  const { challengers, conditions, fullMarks = 1 } = plan;
  const byOpponent = Array.from({ length: challengers }, () => new Map<number, Game[]>());
  for (const { entrants, result } of outcomes) {
    const side = entrants.findIndex((entrant) => entrant < challengers);
    const [meetings, opponent] = [byOpponent[entrants[side]], entrants[1 - side]];
    const isForfeit = result.teams[side].status !== 'ok';
    const isWalkover = !isForfeit && result.teams[1 - side].status !== 'ok';
    if (!meetings.has(opponent)) meetings.set(opponent, []);
    meetings.get(opponent)!.push({ goals: result.score[side], isForfeit, isWalkover });
  }

  const mostGoals = Number(conditions.options.goals) || Infinity;
  const credited = ({ goals, isWalkover }: Game): number => (isWalkover ? Math.max(goals, mostGoals) : goals);
  return byOpponent.map((meetings) => {
    const shares = [...meetings.values()].map((games) =>
      games.some(({ isForfeit }) => isForfeit) ? 0 : Math.min(1, meanOf(games.map(credited)) / fullMarks),
    );
    const games = [...meetings.values()].flat();
    return {
      grade: Number((100 * meanOf(shares)).toFixed(1)),
      goalsPerGame: Number(meanOf(games.map(({ goals }) => goals)).toFixed(3)),
      walkovers: games.filter(({ isWalkover }) => isWalkover).length,
    };
  });
}
