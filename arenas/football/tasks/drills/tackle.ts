import { Vec3 } from '../../../../core/math/index.js';
import { CUES } from '../../skills/cues.js';
import type { Drill } from './drill.js';
import { hasControlled, hasHadASecond } from './receive.js';
import { anyWay, standFacing, type DrillStart } from './starts.js';

/** In radians from straight at the goal. */
const WIDEST = 0.6;

/** The ball is 12 m from the goal, with the opponent just behind it and the player 3 to 8 m in front. */
const rules: DrillStart = (game, random) => {
  const [, opponent] = game.players;
  const goal = opponent.target.set(0, 0, -game.pitch.halfLength);
  const out = anyWay(random, [1, 1], [-WIDEST, WIDEST]);
  const along = (metres: number): Vec3 => new Vec3().copy(goal).add(out, metres);
  const ball = along(12);
  game.play.placeBall(ball);
  standFacing(opponent, along(12 + random.between(0.6, 1)), ball);
  standFacing(game, along(12 - random.between(3, 8)).add(anyWay(random, [0, 0.5])), ball);
};

/** The same policy plays the opponent. `success` is having the ball under control as in `receive`, with no fall. */
export const tackle: Drill = {
  ...CUES.tackle,
  about: 'Take the ball from an opponent who dribbles at the goal',
  seconds: 6,
  hasGoals: true,
  opponents: ['dribble'],
  starts: { rules },
  weights: { toTarget: 0.15, firstTouch: 0.5, control: 0.05, watching: 0.005, success: 2, fall: -2 },
  succeeded: hasControlled,
  ended: (game) => game.state.hasFallen || hasHadASecond(game) || game.score[1] > 0,
  distance: ({ gapToBall }) => gapToBall,
};
