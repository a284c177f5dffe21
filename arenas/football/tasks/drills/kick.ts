import { headingOf } from '../../../../core/bodies/humanoid/heading.js';
import { Vec3 } from '../../../../core/math/index.js';
import { CUES } from '../../skills/cues.js';
import type { Drill } from './drill.js';
import { resumeAStride } from './moments.js';
import { anyWay, inPlay, LINED_UP, stand, standOff, type DrillStart, type Span } from './starts.js';

const MOST_TOUCHES = 2;

const kicking =
  (metres: Span, astray: number): DrillStart =>
  (game, random) => {
    game.target.copy(anyWay(random, [5, 10]));
    standOff(game, random, new Vec3(), metres, astray);
  };

/** In mid-stride, with the ball just ahead and the target beyond it. */
const runUp: DrillStart = (game, random) => {
  if (!resumeAStride(game, random, new Vec3())) stand(game, new Vec3(), 0);
  const { x, z } = headingOf(game.body.pose, new Vec3());
  const ahead = (radians: number): Span => [Math.atan2(x, z) - radians, Math.atan2(x, z) + radians];
  const ball = anyWay(random, [0.8, 2], ahead(0.35));
  game.play.placeBall(ball);
  game.target.copy(anyWay(random, [3, 10], ahead(0.7))).add(ball);
  game.endWithin(2);
};

/** The ball lies 1 to 3 m away, and the target 5 to 10 m from it in any direction. */
const rules = kicking([1, 3], Math.PI);

/** The player stands behind the ball. */
const linedUp = kicking([0.6, 2], LINED_UP);

/** `success` is the ball's passing within 1 m of the point. */
export const kick: Drill = {
  ...CUES.kick,
  about: 'Kick the ball to a point, in at most two touches',
  seconds: 8,
  starts: { rules, linedUp, runUp, ...inPlay(rules) },
  weights: { fall: -2, low: -0.05, approach: 0.003, delay: -0.015, aim: 2, power: 0.005, crowding: -0.1, success: 2 },
  succeeded: ({ state, touches }) => state.nearest < 1 && touches <= MOST_TOUCHES,
  ended: (game) => kick.succeeded(game) || game.touches > MOST_TOUCHES,
  distance: ({ state }) => state.nearest,
};
