// The rewards that need a target, which only a drill has.
import { headingOf } from '../../../../core/bodies/humanoid/heading.js';
import { MOTION } from '../../../../core/bodies/humanoid/poses.js';
import type { DrillGame } from './game.js';
import { CONTROL_SECONDS } from '../../../../core/bodies/humanoid/rig.js';
import { Vec3 } from '../../../../core/math/index.js';
import { nearness } from '../../../humanoid/tasks/rewards.js';
import type { Reward } from '../../../../training/tasks/task.js';
import { ROLL } from '../../rules/ball-path.js';
import { ENOUGH_PACE, nearestOnPath, NUDGE_AHEAD } from '../../skills/rolling.js';
import { placeOf } from './sight.js';
import { speedToStrike } from '../steering.js';

export * from '../rewards.js';

/** In metres: how far behind the ball a player stands to play it. */
const STANCE = 0.45;
/** In m/s for each metre, and in m/s: how fast a gap to the target is best closed. */
const CLOSING = { player: { gain: 1, most: 4 }, ball: { gain: 0.7, most: 2.5 } };

/** In metres, from pelvis to pelvis. */
const ELBOW_ROOM = 1;

const [wanted, line, vector] = Array.from({ length: 3 }, () => new Vec3());

function level(given: Vec3): Vec3 {
  given.y = 0;
  return given;
}

const velocityOf = ({ body }: DrillGame, into: Vec3): Vec3 => level(into.load(body.motion, MOTION.velocity));
const ballToTarget = ({ ball, target }: DrillGame, into: Vec3): Vec3 =>
  level(into.copy(target).subtract(ball.position));

/** The velocity that keeps up with the target and closes a gap to it, which `wanted` holds on entry. */
function keepingUp(game: DrillGame, { gain, most }: { gain: number; most: number }): Vec3 {
  wanted.scale(gain).add(game.foreseenVelocity(vector));
  return wanted.scale(Math.min(1, most / wanted.length()));
}

function pursuit(game: DrillGame): Vec3 {
  wanted.copy(game.target).subtract(game.place);
  return keepingUp(game, CLOSING.player);
}

/** How near it is to the target: 1 on it, and a half at 0.8 m. */
export const atTarget: Reward<DrillGame> = (game) => nearness(game.playerDistance, 0.8);

/** How near its velocity is to one that would catch the target. */
export const pace: Reward<DrillGame> = (game) => nearness(pursuit(game).subtract(velocityOf(game, vector)).length(), 1);

/** How far it faces what it was told to, from -2 to 2. If nothing, how far it faces its way, which fades as it need not run. */
export const facing: Reward<DrillGame> = (game) => {
  if (game.state.face) return 2 * game.facing(...game.state.face);
  const way = pursuit(game);
  return way.dot(headingOf(game.body.pose, vector)) / Math.max(1, way.length());
};

/** Metres by which its distance from the target fell. */
export const playerCloser: Reward<DrillGame> = { changeIn: (game) => -game.playerDistance };

/** Metres that it ran towards the target. Unlike `playerCloser`, it earns nothing by the target's own moves. */
export const toTarget: Reward<DrillGame> = (game) =>
  CONTROL_SECONDS * line.copy(game.target).subtract(game.place).normalise().dot(velocityOf(game, vector));

/** 1 for its first touch. */
export const firstTouch: Reward<DrillGame> = { changeIn: ({ touches }) => Math.min(1, touches) };

/** 1 in each step before its first touch. Give it a negative weight. */
export const delay: Reward<DrillGame> = ({ touches }) => Number(touches === 0);

/** While the last touch is its own: how slow and how near the ball is. */
export const control: Reward<DrillGame> = ({ sinceTouch, ball, gapToBall }) =>
  sinceTouch < 0 ? 0 : Math.exp(-((ball.velocity.length() / 2) ** 2) - (gapToBall / 1.5) ** 2);

/** Up to 1 for each passer that it is within arm's length of. Give it a negative weight. */
export const crowding: Reward<DrillGame> = ({ state: { passers, steps }, place }) =>
  passers.reduce(
    (sum, passer) => sum + 1 / (1 + (placeOf(passer, steps, vector).subtract(place).length() / ELBOW_ROOM) ** 6),
    0,
  );

/** How near the ball is to the target: 1 on it, and a half at 1.5 m. */
export const ballAtTarget: Reward<DrillGame> = (game) => nearness(game.ballDistance, 1.5);

/** How near the ball's velocity is to one that would catch the target. */
export const ballPace: Reward<DrillGame> = (game) => {
  ballToTarget(game, wanted);
  return nearness(level(keepingUp(game, CLOSING.ball).subtract(game.ball.velocity)).length(), 1);
};

/** Metres that the ball came nearer to the target. Its jump to a kick-off earns nothing. */
export const ballCloser: Reward<DrillGame> = {
  changeIn: (game) => -game.ballDistance,
  when: (game) => !game.hasJustScored,
};

/** From where the ball would come to rest to where the target will be. */
function shortfall(game: DrillGame): Vec3 {
  ballToTarget(game, line).add(game.foreseenVelocity(vector), NUDGE_AHEAD);
  return level(line.add(game.ball.velocity, -ROLL));
}

/** The way to strike the ball. */
const wayOf = (game: DrillGame): Vec3 =>
  (game.drill.heads === 'nudge' ? shortfall(game) : ballToTarget(game, line)).normalise();

/** Metres by which the place where the ball would stop came closer to the target. It is earned at the touch. */
export const weight: Reward<DrillGame> = { changeIn: (game) => -shortfall(game).length() };

/** How near it is to its place behind the ball, as the ball should go. */
export const behindBall: Reward<DrillGame> = (game) =>
  nearness(level(wanted.copy(game.place).subtract(game.ball.position).add(wayOf(game), STANCE)).length(), 0.8);

/** How far it faces the ball, from -1 to 1. */
export const watching: Reward<DrillGame> = ({ facingBall }) => facingBall;

/** Its speed towards its place behind the ball, until the ball is on its way. */
export const approach: Reward<DrillGame> = (game) => {
  const way = wayOf(game);
  if (game.ball.velocity.dot(way) > CLOSING.ball.most) return 0;
  return Math.min(CLOSING.ball.most, speedToStrike(game, game.player, game.ball.position, way));
};

/** How near to the target the ball would pass if it were left to roll. */
const missOf = ({ ball, target }: DrillGame): number => nearestOnPath(ball, target, line).subtract(target).length();

/** How near to the target the ball would pass if it were left to roll: 1 through it, and a half at 1.5 m. */
export const onCourse: Reward<DrillGame> = (game) => nearness(missOf(game), 1.5);

/** What a touch does for the nearest that the ball will come: in tenths of a metre from afar, and by 1 for a bull's eye. */
export const aim: Reward<DrillGame> = {
  changeIn(game) {
    const miss = Math.min(game.state.nearest, missOf(game));
    return nearness(miss, 1.2) - miss / 10;
  },
};

/** The ball's speed towards the target, up to all that a kick needs, as a share of that. */
export const power: Reward<DrillGame> = (game) =>
  Math.min(1, game.ball.velocity.dot(ballToTarget(game, line).normalise()) / ENOUGH_PACE);
