import { readBuild } from '../../../../agents/onnx/build.js';
import { drillLayoutsAt } from '../../skills/load-drills.js';
import { stackOf } from '../../../../training/tasks/at-level.js';
import { dynamicsIn } from '../../dynamics/load-model.js';
import { InputError } from '../../../../core/errors.js';
import { defineTask } from '../../../../training/tasks/task.js';
import { resultMetrics } from '../../../../training/tasks/whole-match.js';
import { tactics } from './features.js';
import { teamArena, teamOptions, type TeamGame } from './game.js';
import * as rewards from '../rewards.js';
import { kickOff, looseBall } from '../starts.js';

/**
 * `points` counts a draw as half, and `won`, `lost`, `scored` and `conceded` are the result. `getUpRate` is get-ups
 * over falls, `passRate` is passes over touches, `possessionShare` is of both teams' possession, and `speed` is a
 * player's mean in m/s.
 */
function metrics(game: TeamGame, team: number): Record<string, number> {
  const result = resultMetrics(game, team);
  const { play } = game;
  return {
    ...result,
    points: (1 + result.won - result.lost) / 2,
    getUpRate: result.getUps / result.falls,
    passRate: result.passes / result.touches,
    possessionShare: result.possession / (result.possession + game.stats(1 - team).possession),
    speed: result.distance / play.teams[team] / play.seconds,
  };
}

/**
 * The KL divergence in nats of the player's latent from its drill's prior. Give it a negative weight. On average it
 * bounds the divergence from the mixture of the priors that the policy's own chances of each drill weigh.
 */
function offPrior({ divergences, play }: TeamGame, player: number): number {
  if (!divergences || Number.isNaN(divergences[player])) {
    throw new InputError(
      'The reward offPrior needs the physics "rapier", and "drills" that have priors, which a team\'s own copy lacks.',
    );
  }
  return play.hasFallen(player) ? 0 : divergences[player];
}

const hashOfBuild = (folder: string): string => readBuild(folder).hash;

/**
 * A step is one round of orders, 0.2 s. The action is that of the level `drill`, so any bot at that level can oppose or
 * teach.
 */
export const team = defineTask<TeamGame>({
  about: 'Win a match by giving each player drills',
  arena: teamArena,
  starts: { kickOff, looseBall },
  rewards: { ...rewards, offPrior },
  features: { tactics },
  defaults: { starts: { kickOff: 1 }, rewards: { goal: 1, reach: 0.005, ballAdvance: 0.02 } },
  terminated: () => false,
  metrics,
  algorithms: { survey: async () => (await import('../../dynamics/fit.js')).survey },
  trajectory: ({ trajectory }) => trajectory,
  files: { drills: hashOfBuild, sketch: hashOfBuild },
  whyUnfit: ({ physics }, { features, camera }) =>
    physics === 'sketch' && features === undefined && (!camera || camera.keep.length > 0)
      ? 'The sketch has no bodies, so a policy cannot read their fields. Use "features: tactics" in a curriculum, or the physics "rapier".'
      : undefined,
  stack(given, from) {
    const options = teamOptions.parse(given);
    if (options.drills !== undefined) drillLayoutsAt(options.drills);
    const stack = stackOf(teamArena, options, from);
    const hasSketch = options.physics === 'sketch' || options.sketch !== undefined;
    return hasSketch ? { ...stack, models: { ...stack.models, sketch: dynamicsIn(options) } } : stack;
  },
});
