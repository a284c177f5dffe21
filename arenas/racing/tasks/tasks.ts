import type { Race } from '../rules/simulation.js';
import { defineTask } from '../../../training/tasks/task.js';
import { resultMetrics } from '../../../training/tasks/whole-match.js';
import { pacenotes, roadbook } from './features.js';
import { racecraft } from './racecraft.js';
import * as rewards from './rewards.js';
import * as starts from './starts.js';

// A race has no end that a driver should slow down for, so every episode is truncated.
const common = {
  arena: 'racing-v1',
  rewards,
  starts,
  features: { pacenotes, racecraft, roadbook },
  terminated: (): boolean => false,
};

const DRIVING = { progress: 5, momentum: 5, offCourse: -1, wall: -0.6, tyreSlip: -0.2 };
const RACING = { ...DRIVING, passing: 0.12, collision: -1.5, rearEnd: -0.04, unsporting: -2 };

/** `lapTime` is the mean flying lap in seconds, and `cleanLaps` is here the share of the laps due that were clean. */
function lapMetrics(game: Race, team: number): Record<string, number> {
  const { flyingSeconds, flyingLaps, cleanLaps, ...counts } = game.stats(team);
  const { laps, players } = game.setup.options;
  return { ...counts, lapTime: flyingSeconds / flyingLaps, cleanLaps: cleanLaps / (laps * players) };
}

export const timeTrial = defineTask<Race>({
  ...common,
  about: 'Lap quickly and cleanly, alone',
  defaults: { options: { teams: 1, players: 1 }, starts: { grid: 1 }, rewards: DRIVING },
  metrics: lapMetrics,
});

/**
 * `points` is the team's share of all the points, and `won` and `lost` are 1 or 0. `lapTime` and `cleanLaps` are as in
 * a time trial.
 */
export const race = defineTask<Race>({
  ...common,
  about: "Take points from another team's cars",
  defaults: { options: { players: 4 }, starts: { grid: 1 }, rewards: RACING },
  metrics(game, team) {
    const { won, lost } = resultMetrics(game, team);
    const points = game.score[team] / game.score.reduce((sum, score) => sum + score);
    return { won, lost, points, ...lapMetrics(game, team) };
  },
});
