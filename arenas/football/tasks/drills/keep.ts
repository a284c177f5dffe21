import { Vec3, type Random } from '../../../../core/math/index.js';
import type { Reward } from '../../../../training/tasks/task.js';
import { BALL_RADIUS } from '../../rules/ball.js';
import { CUES, isGoalBound, keepersPlace } from '../../skills/cues.js';
import { liftFor, nearestOnPath } from '../../skills/rolling.js';
import type { Drill } from './drill.js';
import type { DrillGame } from './game.js';
import { resumeAStride } from './moments.js';
import { anyWay, standFacing, type DrillStart, type Span } from './starts.js';

const WIDEST = (35 * Math.PI) / 180;
/** In metres. A shot that is aimed nearer to a post may hit it. */
const POST_MARGIN = 0.2;

const shooter = ({ pitch }: DrillGame, random: Random): Vec3 =>
  anyWay(random, [6, 10], [-WIDEST, WIDEST]).add(new Vec3(0, 0, -pitch.halfLength));

/** A shot that crosses the line no higher than this, in metres. One that is aimed below a ball's top rolls. */
const shotBelow =
  (highest: number, speeds: Span = [8, 12]): DrillStart =>
  (game, random) => {
    const { halfLength, goal } = game.pitch;
    const ball = shooter(game, random);
    standFacing(game, keepersPlace(game.pitch, ball, new Vec3()), ball);
    const path = new Vec3(random.between(-1, 1) * (goal.halfWidth - POST_MARGIN), 0, -halfLength).subtract(ball);
    const [metres, speed, height] = [path.length(), random.between(...speeds), random.between(0, highest)];
    path.scale(speed / metres).y = height < 2 * BALL_RADIUS ? 0 : liftFor(metres, speed, height - BALL_RADIUS);
    game.play.placeBall(ball, path);
  };

/** No shot comes, and the keeper is out of its place. */
const waiting: DrillStart = (game, random) => {
  const ball = shooter(game, random);
  const place = keepersPlace(game.pitch, ball, new Vec3()).add(anyWay(random, [0, 2]));
  if (random.next() < 0.5 || !resumeAStride(game, random, place)) standFacing(game, place, ball);
  game.play.placeBall(ball, anyWay(random, [0, 2.5]));
  game.state.notes.isWaiting = 1;
};

const hasConceded = ({ score }: DrillGame): boolean => score[1] > 0;

/** The ball is harmless: clear of the keeper after a touch, a second after that touch, or at the end. */
const hasSaved = (game: DrillGame): boolean =>
  !hasConceded(game) &&
  !isGoalBound(game.surroundings) &&
  !game.state.notes.isWaiting &&
  (game.finished || game.sinceTouch >= 1 || (game.touches > 0 && game.gapToBall > 1.5));

const vector = new Vec3();

/** How near it is to the path of a shot that has yet to reach it. */
const cover: Reward<DrillGame> = {
  changeIn: (game) => -nearestOnPath(game.ball, game.place, vector).subtract(game.place).length(),
  when: ({ touches, surroundings }) =>
    touches === 0 && isGoalBound(surroundings) && surroundings.ball.position.z > surroundings.place.z,
};

/** How near it is to its place, and how squarely it faces the ball, while no shot comes. */
const ready = (game: DrillGame): number =>
  game.touches > 0 || isGoalBound(game.surroundings, 1) ? 0 : Math.exp(-game.playerDistance) * (1 + game.facingBall);

/** `success` is that there is no goal, and that the ball is not on its way in. */
export const keep: Drill = {
  ...CUES.keep,
  about: 'Keep a shot out of the goal',
  seconds: 2.5,
  hasGoals: true,
  starts: {
    /** A shot at 8 to 12 m/s, from 6 to 10 m and up to 35 degrees aside, goes anywhere in the goal below 1 m. */
    rules: shotBelow(1),
    /** Every shot rolls. */
    alongTheGround: shotBelow(0),
    /** Every shot rolls, at 6 to 9 m/s. */
    slow: shotBelow(0, [6, 9]),
    waiting,
  },
  rewards: { cover, ready },
  weights: { success: 2, firstTouch: 0.5, cover: 1.2, ready: 0.03, fall: -0.5 },
  succeeded: hasSaved,
  ended: (game) => hasConceded(game) || hasSaved(game) || (game.finished && !game.state.notes.isWaiting),
  distance: ({ state }) => state.nearestToPlayer,
};
