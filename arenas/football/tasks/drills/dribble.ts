import { Vec3 } from '../../../../core/math/index.js';
import type { Drill } from './drill.js';
import { NUDGE_AHEAD } from '../rolling.js';
import { anyWay, FULL_TURN, inPlay, stand, wander, type DrillStart, type Span } from './starts.js';

const dribbling =
  (speeds: Span, leaps?: Span): DrillStart =>
  (game, random) => {
    stand(game, new Vec3(), random.between(...FULL_TURN));
    game.play.placeBall(game.target.copy(anyWay(random, [0.6, 1.5])));
    wander(game, random, speeds, leaps);
  };

export const dribble: Drill = {
  name: 'dribble',
  about: 'Keep the ball up with a moving point',
  seconds: 15,
  heedsBall: true,
  heads: 'nudge',
  foresight: NUDGE_AHEAD,
  starts: { rules: dribbling([0.5, 1.5]), orders: dribbling([0, 0.3], [0, 7]), ...inPlay(dribbling([0, 0], [2, 14])) },
  // prettier-ignore
  weights: { down: -0.1, ballAtTarget: 0.04, ballPace: 0.02, behindBall: 0.03, watching: 0.005, approach: 0.01, ballCloser: 0.3 },
  succeeded: (game) => game.meanDistance('ball') < 2,
  distance: (game) => game.meanDistance('ball'),
};
