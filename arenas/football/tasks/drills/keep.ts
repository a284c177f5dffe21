import { Vec3 } from '../../../../core/math/index.js';
import { BALL_RADIUS } from '../../rules/ball.js';
import type { Drill } from './drill.js';
import type { DrillGame } from './game.js';
import { liftFor, nearestOnPath, ROLL } from '../rolling.js';
import { anyWay, standFacing, type DrillStart } from './starts.js';

const WIDEST = (35 * Math.PI) / 180;
/** In metres. A shot that is aimed nearer to a post may hit it. */
const POST_MARGIN = 0.2;

/** A shot that crosses the line no higher than this, in metres. One that is aimed below a ball's top rolls. */
const shotBelow =
  (highest: number): DrillStart =>
  (game, random) => {
    const [line, { halfWidth }] = [-game.pitch.halfLength, game.pitch.goal];
    const ball = anyWay(random, [6, 10], [-WIDEST, WIDEST]).add(new Vec3(0, 0, line));
    const toLine = (x: number): Vec3 => new Vec3(x, 0, line).subtract(ball);
    // The bisector of the posts meets the line where it divides the goal as the distances to them stand to each other.
    const [left, right] = [halfWidth, -halfWidth].map((x) => toLine(x).length());
    const bisector = toLine((halfWidth * (right - left)) / (right + left));
    standFacing(game, bisector.scale(1 - 1.5 / bisector.length()).add(ball), ball);

    const path = toLine(random.between(-1, 1) * (halfWidth - POST_MARGIN));
    const [metres, speed, height] = [path.length(), random.between(8, 12), random.between(0, highest)];
    path.scale(speed / metres).y = height < 2 * BALL_RADIUS ? 0 : liftFor(metres, speed, height - BALL_RADIUS);
    game.play.placeBall(ball, path);
  };

const hasConceded = ({ score }: DrillGame): boolean => score[1] > 0;

/** Whether the ball would still go in if it were left alone. */
function isGoalBound({ ball: { position, velocity }, pitch }: DrillGame): boolean {
  const share = (pitch.halfLength + position.z) / (-ROLL * velocity.z);
  return velocity.z < 0 && share < 1 && Math.abs(position.x + share * ROLL * velocity.x) < pitch.goal.halfWidth;
}

/** The ball is harmless: clear of the keeper after a touch, a second after that touch, or at the end. */
const hasSaved = (game: DrillGame): boolean =>
  !hasConceded(game) &&
  !isGoalBound(game) &&
  (game.finished || game.sinceTouch >= 1 || (game.touches > 0 && game.gapToBall > 1.5));

export const keep: Drill = {
  name: 'keep',
  about: 'Keep a shot out of the goal',
  seconds: 2.5,
  hasGoals: true,
  heedsBall: true,
  heads: 'target',
  target: ({ ball, place }, into) => nearestOnPath(ball, place, into),
  starts: { rules: shotBelow(1), alongTheGround: shotBelow(0) },
  weights: { success: 2, toTarget: 0.6 },
  succeeded: hasSaved,
  ended: (game) => hasConceded(game) || hasSaved(game) || game.finished,
  distance: ({ state }) => state.nearestToPlayer,
};
