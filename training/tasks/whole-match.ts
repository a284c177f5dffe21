import type { Simulation } from '../../core/arena.js';
import type { Task } from './task.js';

/** How far a side is ahead of the best of the others. */
function leadOf({ score }: Simulation, team: number): number {
  let best = score.length > 1 ? -Infinity : 0;
  for (let other = 0; other < score.length; other++) if (other !== team) best = Math.max(best, score[other]);
  return score[team] - best;
}

/** `won` and `lost` are 1 or 0, and `scored` and `conceded` are the side's score and the best of the others'. */
export function resultMetrics(game: Simulation, team: number): Record<string, number> {
  const lead = leadOf(game, team);
  return {
    won: Number(lead > 0),
    lost: Number(lead < 0),
    scored: game.score[team],
    conceded: game.score[team] - lead,
    ...game.stats(team),
  };
}

export const hasGoal = ({ score: [home, away] }: Simulation): boolean => home + away > 0;

/** The game ended by its own rules, and not by the clock. */
export const isDecided = (game: Simulation, outOfTime: boolean): boolean => game.finished && !outOfTime;

/** The task that every arena has: a whole match, in which only the score counts. */
export const wholeMatch = (arena: string): Task => ({
  about: 'Win a whole match',
  arena,
  rewards: {
    /** The change in how far the side's score is ahead of the best of the others. */
    lead: { changeIn: (game, _, team) => leadOf(game, team) },
  },
  defaults: { rewards: { lead: 1 } },
  terminated: isDecided,
  metrics: resultMetrics,
});
