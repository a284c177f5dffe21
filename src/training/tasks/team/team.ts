import { DRILL } from '../../../agents/levels/layouts.js';
import { readBuild } from '../../../agents/onnx/build.js';
import { checkFit, contentHash } from '../../../agents/onnx/fit.js';
import { DRILL_LAYOUTS } from '../../../arenas/drills/layout.js';
import { Vec3 } from '../../../arenas/math/vec3.js';
import { sketchIn } from '../../sketch/load-sketch.js';
import { defineTask, type Start } from '../task.js';
import { resultMetrics } from '../whole-match.js';
import { tactics } from './features.js';
import { drillsIn, teamArena, teamOptions, type TeamGame } from './game.js';
import { rewards } from './rewards.js';

/** In m/s. */
const LOOSE_BALL = 3;

const kickOff: Start<TeamGame> = () => {};

/** The players are in their places for a kick-off, but the ball rolls somewhere else. */
const looseBall: Start<TeamGame> = ({ play }, random) => {
  const anywhere = (x: number, z: number): Vec3 => new Vec3(random.between(-x, x), 0, random.between(-z, z));
  play.placeBall(anywhere(play.pitch.halfWidth, play.pitch.halfLength), anywhere(LOOSE_BALL, LOOSE_BALL));
};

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

export const team = defineTask<TeamGame>({
  about: 'Win a match by giving each player drills',
  arena: teamArena,
  starts: { kickOff, looseBall },
  rewards,
  features: { tactics },
  defaults: { starts: { kickOff: 1 }, rewards: { goal: 1, reach: 0.005, ballAdvance: 0.02 } },
  terminated: () => false,
  metrics,
  footage: ({ footage }) => footage,
  stack(given) {
    const options = teamOptions.parse(given);
    const folder = drillsIn(options);
    const build = readBuild(folder);
    checkFit(`The layer "drills" (${folder})`, build, DRILL_LAYOUTS);
    const { policy } = build.models;
    const hasSketch = options.physics === 'sketch' || options.sketch !== undefined;
    const models = { drills: policy, ...(hasSketch && { sketch: sketchIn(options) }) };
    return { level: DRILL, below: { drills: contentHash(policy) }, models };
  },
});
