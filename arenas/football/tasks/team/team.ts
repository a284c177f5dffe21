import { readBuild } from '../../../../agents/onnx/build.js';
import { drillLayoutsAt } from '../../skills/load-drills.js';
import { stackOf } from '../../../../training/tasks/at-level.js';
import { sketchIn } from '../../sketch/load-sketch.js';
import { defineTask } from '../../../../training/tasks/task.js';
import { resultMetrics } from '../../../../training/tasks/whole-match.js';
import { tactics } from './features.js';
import { teamArena, teamOptions, type TeamGame } from './game.js';
import { rewards } from './rewards.js';
import { kickOff, looseBall } from './starts.js';

function metrics(game: TeamGame, team: number): Record<string, number> {
  const result = resultMetrics(game, team);
  const { play } = game;
  return {
    ...result,
    points: (1 + result.won - result.lost) / 2,
    getUpRate: result.getUps / result.falls,
    passRate: result.passes / result.touches,
    possessionShare: result.possession / (result.possession + game.stats(1 - team).possession),
    speed: result.distance / play.teams[team] / game.seconds,
  };
}

const hashOfBuild = (folder: string): string => readBuild(folder).hash;

export const team = defineTask<TeamGame>({
  about: 'Win a match by giving each player drills',
  arena: teamArena,
  starts: { kickOff, looseBall },
  rewards,
  features: { tactics },
  defaults: { starts: { kickOff: 1 }, rewards: { goal: 1, reach: 0.005, ballAdvance: 0.02 } },
  terminated: () => false,
  metrics,
  algorithms: { survey: async () => (await import('../../sketch/survey.js')).survey },
  trajectory: ({ footage }) => footage,
  files: { drills: hashOfBuild, sketch: hashOfBuild },
  whyUnfit: ({ physics }, { features, camera }) =>
    physics === 'sketch' && features === undefined && (!camera || camera.keep.length > 0)
      ? 'The sketch has no bodies, so their fields are all zero there. Give the policy "features: tactics".'
      : undefined,
  stack(given, from) {
    const options = teamOptions.parse(given);
    if (options.drills !== undefined) drillLayoutsAt(options.drills);
    const stack = stackOf(teamArena, options, from);
    const hasSketch = options.physics === 'sketch' || options.sketch !== undefined;
    return hasSketch ? { ...stack, models: { ...stack.models, sketch: sketchIn(options) } } : stack;
  },
});
