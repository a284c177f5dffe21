import { Vec3 } from '../../../../core/math/index.js';
import { CUES } from '../../skills/cues.js';
import type { Drill } from './drill.js';
import { resumeAStride } from './moments.js';
import {
  anyWay,
  crossings,
  crowd,
  FULL_TURN,
  IN_PLAY,
  OUT_OF_THE_WAY,
  stand,
  standFacing,
  wander,
  withShoves,
  type DrillStart,
  type Span,
} from './starts.js';

const following =
  (speeds: Span, leaps?: Span): DrillStart =>
  (game, random) => {
    stand(game, new Vec3(), random.between(...FULL_TURN));
    game.play.placeBall(OUT_OF_THE_WAY);
    game.target.copy(anyWay(random, [0, 2]));
    wander(game, random, speeds, leaps);
  };

/** A point within 2 m moves at 1 to 2.5 m/s, and takes any new direction every 2 to 4 s. */
const rules = following([1, 2.5]);

/** What a bot gives in a match: a still or slow target that now and then leaps away. */
const orders = following([0, 0.8], [0, 9]);

const inMidStride: DrillStart = (game, random, team) => {
  orders(game, random, team);
  resumeAStride(game, random, new Vec3());
  game.endWithin(IN_PLAY.seconds);
};

/** As a defender or a keeper is told: a short way to go, with something to face. */
const facing: DrillStart = (game, random, team) => {
  following([0, 1], [0, 3])(game, random, team);
  if (random.next() < 0.5) resumeAStride(game, random, new Vec3());
  const { x, z } = anyWay(random, [6, 15]);
  game.state.face = [x, z];
  game.endWithin(IN_PLAY.seconds);
};

/** As a bot may turn a runner: in mid-stride, with something to face and a long way to go. */
const turned: DrillStart = (game, random, team) => {
  inMidStride(game, random, team);
  const { x, z } = anyWay(random, [2, 15]);
  game.state.face = [x, z];
  game.endWithin(3);
};

/** A long run through others, who have no bodies. */
const crowded: DrillStart = (game, random) => {
  const metres = random.between(8, 15);
  standFacing(game, new Vec3(), game.target.copy(anyWay(random, [metres, metres])));
  game.play.placeBall(OUT_OF_THE_WAY);
  const count = Math.round(metres / 3.5);
  if (random.next() < 0.5) game.state.passers = crossings(game, random, count);
  else crowd(game, random, count);
  game.endWithin(2 + metres / 3);
};

/** `success` is a mean distance from the point of under 1 m, after the first 3 s. */
export const follow: Drill = {
  ...CUES.follow,
  about: 'Keep up with a moving point',
  seconds: 15,
  starts: { rules, orders, facing, turned, crowded, ...withShoves(inMidStride) },
  weights: { fall: -3, low: -0.05, atTarget: 0.03, pace: 0.015, facing: 0.015, toTarget: 0.25, crowding: -0.2 },
  succeeded: (game) => game.meanDistance('player') < 1,
  distance: (game) => game.meanDistance('player'),
};
