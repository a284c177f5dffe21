// The drills' starts. Each has the player stand facing any way. `rules` are those by which a drill is judged.
import { headingOf } from '../../../../core/bodies/humanoid/heading.js';
import { standingPose } from '../../../../core/bodies/humanoid/poses.js';
import { stepsIn } from '../../../../core/bodies/humanoid/rig.js';
import { bodyIndex } from '../../../../core/bodies/humanoid/skeleton.js';
import { pitchFor } from './arena.js';
import type { Leg } from './drill.js';
import type { Random } from '../../../../core/math/random.js';
import { clamp } from '../../../../core/math/scalar.js';
import { Vec3 } from '../../../../core/math/vec3.js';
import type { Start } from '../../../../training/tasks/task.js';
import { resumeAStride, retryAFall } from './moments.js';
import type { Drilling } from './options.js';

type Span = readonly [least: number, most: number];

/** In seconds: from one turn of a moving target to the next. */
const LEG_SECONDS: Span = [2, 4];
/** Where the ball is kept in a drill that has no use for it. */
const ASIDE = new Vec3(150, 0, 150);
/** In radians from straight at the goal. Wider than this, a ball 12 m away would be off the pitch. */
const WIDEST_SHOT = 0.8;
const GOAL = new Vec3(0, 0, pitchFor('shoot').halfLength);
const FULL_TURN: Span = [0, 2 * Math.PI];
const NONE: Span = [0, 0];

function anyWay(random: Random, metres: Span, bearings = FULL_TURN): Vec3 {
  const bearing = random.between(...bearings);
  return new Vec3(Math.sin(bearing), 0, Math.cos(bearing)).scale(random.between(...metres));
}

function onThePitch({ name }: Drilling, place: Vec3): Vec3 {
  const { halfWidth, halfLength } = pitchFor(name);
  return place.set(clamp(place.x, -halfWidth, halfWidth), 0, clamp(place.z, -halfLength, halfLength));
}

function stand({ body }: Drilling, { x, z }: Vec3, heading: number): void {
  body.setPose(standingPose(x, z, heading));
}

/** At each turn the target takes a new speed and any direction, and may leap. */
function wander(game: Drilling, random: Random, speeds: Span, leaps = NONE): void {
  const flat = ({ x, z }: Vec3): Leg['leap'] => [x, z];
  for (let time = 0; time < game.options.seconds; time += random.between(...LEG_SECONDS)) {
    game.state.legs.push({
      step: stepsIn(time),
      velocity: flat(anyWay(random, speeds)),
      leap: flat(anyWay(random, leaps)),
    });
  }
}

const following =
  (speeds: Span, leaps?: Span): Start<Drilling> =>
  (game, random) => {
    stand(game, new Vec3(), random.between(...FULL_TURN));
    game.pitch.placeBall(ASIDE);
    game.target.copy(anyWay(random, [0, 2]));
    wander(game, random, speeds, leaps);
  };

const dribbling =
  (speeds: Span, leaps?: Span): Start<Drilling> =>
  (game, random) => {
    stand(game, new Vec3(), random.between(...FULL_TURN));
    game.pitch.placeBall(game.target.copy(anyWay(random, [0.6, 1.5])));
    wander(game, random, speeds, leaps);
  };

/** The player is `metres` from the ball, and at most `astray` radians from being behind it, and from facing it. */
function approach(game: Drilling, random: Random, ball: Vec3, metres: Span, astray: number): void {
  const behind = Math.atan2(ball.x - game.target.x, ball.z - game.target.z) + random.between(-astray, astray);
  const place = onThePitch(game, anyWay(random, metres, [behind, behind]).add(ball));
  stand(game, place, behind + Math.PI + random.between(-astray, astray));
  game.pitch.placeBall(ball);
}

const kicking =
  (metres: Span, astray: number): Start<Drilling> =>
  (game, random) => {
    game.target.copy(anyWay(random, [5, 10]));
    approach(game, random, new Vec3(), metres, astray);
  };

const shooting =
  (range: Span, metres: Span, astray: number): Start<Drilling> =>
  (game, random) => {
    const ball = anyWay(random, range, [Math.PI - WIDEST_SHOT, Math.PI + WIDEST_SHOT]).add(game.target.copy(GOAL));
    approach(game, random, ball, metres, astray);
  };

/** For a start in mid-stride: how long it lasts, how far ahead the ball is, and how far aside it and the target are. */
const RUN_UP = { seconds: 2, metres: [0.8, 2], ballAside: 0.35, targetAside: 0.7 } as const;

const runningUp =
  (range: Span): Start<Drilling> =>
  (game, random) => {
    if (!resumeAStride(game, random, new Vec3())) stand(game, new Vec3(), 0);
    const { x, z } = headingOf(game.body.pose, new Vec3());
    const ahead = (aside: number): Span => [Math.atan2(x, z) - aside, Math.atan2(x, z) + aside];
    const ball = anyWay(random, RUN_UP.metres, ahead(RUN_UP.ballAside));
    game.pitch.placeBall(ball);
    game.target.copy(anyWay(random, range, ahead(RUN_UP.targetAside))).add(ball);
    game.lastStep = Math.min(game.lastStep, stepsIn(RUN_UP.seconds));
  };

/** As a bot finds things in a match: how long it has, how far off the ball is, and how fast that rolls. */
const IN_PLAY = { seconds: 6, metres: [0.8, 7], rolling: [0, 4] } as const;

/** In mid-stride, with the ball that `start` lays somewhere near, and often rolling. */
const inPlay =
  (start: Start<Drilling>): Start<Drilling> =>
  (game, random, team) => {
    start(game, random, team);
    const ball = new Vec3().copy(game.ball.position);
    resumeAStride(
      game,
      random,
      onThePitch(game, anyWay(random, IN_PLAY.metres).scale(random.between(0.5, 1)).add(ball)),
    );
    game.pitch.placeBall(ball, anyWay(random, IN_PLAY.rolling).scale(random.next()));
    game.lastStep = Math.min(game.lastStep, stepsIn(IN_PLAY.seconds));
  };

/** In N s: what running into another player may do, and what nobody stays up through. */
const SHOVES = { barge: [20, 90], felling: [110, 220] } as const;

/** It is shoved from any side as the episode begins. */
const shoved =
  (start: Start<Drilling>, impulse: Span): Start<Drilling> =>
  (game, random, team) => {
    start(game, random, team);
    game.body.shove(bodyIndex('thorax'), anyWay(random, impulse));
  };

const withShoves = (start: Start<Drilling>): Record<'barged' | 'felled', Start<Drilling>> => ({
  barged: shoved(start, SHOVES.barge),
  felled: shoved(start, SHOVES.felling),
});

const underOrders: Start<Drilling> = (game, random, team) => {
  following([0, 0.8], [0, 9])(game, random, team);
  resumeAStride(game, random, new Vec3());
  game.lastStep = Math.min(game.lastStep, stepsIn(IN_PLAY.seconds));
};

const dribblingInPlay = inPlay(dribbling([0, 0], [2, 14]));
const kickingInPlay = inPlay(kicking([1, 3], Math.PI));
const shootingInPlay = inPlay(shooting([1, 20], [0.6, 4], Math.PI));

/** With the start `retry`, which is as `rules` until there has been a fall. */
const withRetry = <Starts extends Record<'rules', Start<Drilling>>>(
  starts: Starts,
): Starts & Record<'retry', Start<Drilling>> => ({
  ...starts,
  retry: (game, random, team) => void (retryAFall(game, random) || starts.rules(game, random, team)),
});

/** In radians: how far astray an easy start is. */
const LINED_UP = 0.5;

/** `orders` are what a bot gives in a match: a still or slow target that now and then leaps away. */
export const follow = withRetry({
  rules: following([1, 2.5]),
  orders: following([0, 0.8], [0, 9]),
  ...withShoves(underOrders),
});
export const dribble = withRetry({
  rules: dribbling([0.5, 1.5]),
  orders: dribbling([0, 0.3], [0, 7]),
  inPlay: dribblingInPlay,
  ...withShoves(dribblingInPlay),
});
export const kick = withRetry({
  rules: kicking([1, 3], Math.PI),
  linedUp: kicking([0.6, 2], LINED_UP),
  runUp: runningUp([3, 10]),
  inPlay: kickingInPlay,
  ...withShoves(kickingInPlay),
});
export const shoot = withRetry({
  rules: shooting([6, 12], [0.6, 4], Math.PI),
  linedUp: shooting([2, 12], [0.6, 2], LINED_UP),
  inPlay: shootingInPlay,
  ...withShoves(shootingInPlay),
});
