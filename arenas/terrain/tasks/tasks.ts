import { CONTROL_SECONDS } from '../rules/spider/anatomy.js';
import { MAX_SPIDERS } from '../rules/options.js';
import type { Runner } from '../rules/runner.js';
import type { Terrain } from '../rules/simulation.js';
import { stepsClimbedBy } from '../rules/stairs.js';
import { defineTask } from '../../../training/tasks/task.js';
import * as rewards from './rewards.js';

const WEIGHTS = { progress: 1, fall: -3, facing: 0.03, wobble: -0.001 };

function meanOf(game: Terrain, team: number, measure: (runner: Runner) => number): number {
  const own = game.runners.filter((_, player) => game.teamOf(player) === team);
  return own.reduce((sum, runner) => sum + measure(runner), 0) / own.length;
}

const common = {
  arena: 'terrain-v1',
  rewards,
  // An environment has one spider, so each starts again in its own time. In a crowd, the arena sees to that.
  terminated: ({ runners }: Terrain) => runners.length === 1 && runners[0].state.ending !== null,
  cohort: 16,
  crowd: (environments: number) => ({ teams: 1, players: Math.min(environments, MAX_SPIDERS) }),
};

/** An episode ends at a fall. `speed` is in the given direction, in m/s. */
export const run = defineTask<Terrain>({
  ...common,
  about: 'Run in the given direction without falling',
  defaults: { options: { teams: 1, seconds: 10 }, rewards: WEIGHTS },
  metrics: (game, team) => ({
    speed: meanOf(game, team, ({ stats }) => stats.metres) / (game.steps * CONTROL_SECONDS),
    falls: meanOf(game, team, ({ stats }) => stats.falls),
  }),
});

/**
 * The steps are 0.1 m high and 0.4 m deep, and the spider starts 1 to 2 m before them. An episode ends at a fall, or
 * with `success` when all four feet are past the last riser. `steps` is how many its hindmost foot is up.
 */
export const stairs = defineTask<Terrain>({
  ...common,
  about: 'Climb ten steps within 20 s',
  defaults: { options: { teams: 1, seconds: 20, stairs: true }, rewards: WEIGHTS },
  metrics: (game, team) => ({
    success: meanOf(game, team, ({ stats }) => Number(stats.climbs > 0)),
    steps: meanOf(game, team, ({ spider }) => stepsClimbedBy(spider)),
    falls: meanOf(game, team, ({ stats }) => stats.falls),
  }),
});
