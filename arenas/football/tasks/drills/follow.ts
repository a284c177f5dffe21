import { Vec3 } from '../../../../core/math/index.js';
import type { Drill } from './drill.js';
import { resumeAStride } from './moments.js';
import { anyWay, FULL_TURN, IN_PLAY, stand, wander, withShoves, type DrillStart, type Span } from './starts.js';

const OUT_OF_THE_WAY = new Vec3(150, 0, 150);

const following =
  (speeds: Span, leaps?: Span): DrillStart =>
  (game, random) => {
    stand(game, new Vec3(), random.between(...FULL_TURN));
    game.play.placeBall(OUT_OF_THE_WAY);
    game.target.copy(anyWay(random, [0, 2]));
    wander(game, random, speeds, leaps);
  };

/** What a bot gives in a match: a still or slow target that now and then leaps away. */
const orders = following([0, 0.8], [0, 9]);

const inMidStride: DrillStart = (game, random, team) => {
  orders(game, random, team);
  resumeAStride(game, random, new Vec3());
  game.endWithin(IN_PLAY.seconds);
};

export const follow: Drill = {
  name: 'follow',
  about: 'Keep up with a moving point',
  seconds: 15,
  heedsBall: false,
  heads: 'target',
  foresight: 1.5,
  starts: { rules: following([1, 2.5]), orders, ...withShoves(inMidStride) },
  weights: { down: -0.1, atTarget: 0.04, pace: 0.03, facing: 0.015, playerCloser: 0.3 },
  succeeded: (game) => game.meanDistance('player') < 1,
  distance: (game) => game.meanDistance('player'),
};
