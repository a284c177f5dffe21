import { Vec3 } from '../../../../core/math/index.js';
import { CUES } from '../../skills/cues.js';
import type { Drill } from './drill.js';
import type { DrillGame } from './game.js';
import { kick } from './kick.js';
import { hasControlled, hasHadASecond } from './receive.js';
import { anyWay, FULL_TURN, sendOff, stand, standFacing, type DrillStart } from './starts.js';

/** In m/s: the team-mate goes for a ball that is this fast. */
const ON_ITS_WAY = 2;

const mateOf = ({ players }: DrillGame): DrillGame => players[1];

/** The ball lies 1 to 3 m away. A team-mate 5 to 12 m from it moves at up to 2 m/s. */
const rules: DrillStart = (game, random) => {
  const [ball, mate] = [new Vec3(), mateOf(game)];
  stand(game, anyWay(random, [1, 3]), random.between(...FULL_TURN));
  game.play.placeBall(ball);
  standFacing(mate, mate.target.copy(anyWay(random, [5, 12])), ball);
  sendOff(mate, anyWay(random, [0, 2]));
  mate.state.face = [0, 0];
};

const succeeded = (game: DrillGame): boolean =>
  game.touches > 0 && !game.state.hasFallen && hasControlled(mateOf(game));

/** The same policy plays the team-mate, who is told to `receive`. `success` is that it does, with no fall. */
export const pass: Drill = {
  ...CUES.pass,
  about: 'Pass to a moving team-mate, who brings the ball under control',
  seconds: 7,
  mates: ['follow'],
  direct(game) {
    const mate = mateOf(game);
    if (!mate.state.order && game.ball.velocity.length() > ON_ITS_WAY) mate.order('receive');
    // The passer has done its part, and leaves the ball to the team-mate.
    if (!game.state.order && mate.state.order && game.gapToBall > 2) game.order('follow', game.place);
  },
  starts: { rules },
  weights: { ...kick.weights, success: 2 },
  succeeded,
  ended: (game) => hasHadASecond(mateOf(game)) || game.players.some(({ state }) => state.hasFallen),
  distance: (game) => mateOf(game).gapToBall,
};
