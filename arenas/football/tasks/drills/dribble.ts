import { Vec3 } from '../../../../core/math/index.js';
import type { Drill } from './drill.js';
import { CUES } from '../../skills/cues.js';
import { anyWay, FULL_TURN, inPlay, stand, wander, type DrillStart, type Span } from './starts.js';

const dribbling =
  (speeds: Span, leaps?: Span): DrillStart =>
  (game, random) => {
    stand(game, new Vec3(), random.between(...FULL_TURN));
    game.play.placeBall(game.target.copy(anyWay(random, [0.6, 1.5])));
    wander(game, random, speeds, leaps);
  };

/** `success` is a mean distance from the ball to the point of under 2 m, after the first 3 s. */
export const dribble: Drill = {
  ...CUES.dribble,
  about: 'Keep the ball up with a moving point',
  seconds: 15,
  starts: {
    /** The ball lies within 1.5 m. A point moves from it at 0.5 to 1.5 m/s, and turns every 2 to 4 s. */
    rules: dribbling([0.5, 1.5]),
    /** What a bot gives in a match: a slow target that now and then leaps away. */
    orders: dribbling([0, 0.3], [0, 7]),
    ...inPlay(dribbling([0, 0], [2, 14])),
  },
  weights: { fall: -3, low: -0.05, ballAtTarget: 0.04, weight: 0.4, behindBall: 0.01, approach: 0.003, crowding: -0.1 },
  succeeded: (game) => game.meanDistance('ball') < 2,
  distance: (game) => game.meanDistance('ball'),
};
