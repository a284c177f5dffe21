// What the drills' starts are made of.
import { standingPose } from '../../../../core/bodies/humanoid/poses.js';
import { stepsIn } from '../../../../core/bodies/humanoid/rig.js';
import { bodyIndex } from '../../../../core/bodies/humanoid/skeleton.js';
import { clamp, Vec3, type Random } from '../../../../core/math/index.js';
import type { Start } from '../../../../training/tasks/task.js';
import type { DrillGame, Leg } from './game.js';
import type { Passer } from './sight.js';
import { resumeAStride } from './moments.js';

export type Span = readonly [least: number, most: number];
export type DrillStart = Start<DrillGame>;

export const FULL_TURN: Span = [0, 2 * Math.PI];
export const OUT_OF_THE_WAY = new Vec3(150, 0, 150);
/** In radians: how far astray an easy start is. */
export const LINED_UP = 0.5;
/** As a bot finds things in a match: how long it has, how far off the ball is, and how fast that rolls. */
export const IN_PLAY = { seconds: 6, metres: [0.8, 7], rolling: [0, 4] } as const;
/** In seconds: from one turn of a moving target to the next. */
const LEG_SECONDS: Span = [2, 4];

/** A vector over the ground. Its bearing is in radians from +z towards +x. */
export function anyWay(random: Random, metres: Span, bearings = FULL_TURN): Vec3 {
  const bearing = random.between(...bearings);
  return new Vec3(Math.sin(bearing), 0, Math.cos(bearing)).scale(random.between(...metres));
}

const onThePitch = ({ pitch: { halfWidth, halfLength } }: DrillGame, place: Vec3): Vec3 =>
  place.set(clamp(place.x, -halfWidth, halfWidth), 0, clamp(place.z, -halfLength, halfLength));

/** Stands the player at a place, with a heading in radians from +z towards +x. */
export const stand = ({ body }: DrillGame, { x, z }: Vec3, heading: number): void =>
  body.setPose(standingPose(x, z, heading));

/** Stands the player at a place, facing another. */
export const standFacing = (game: DrillGame, place: Vec3, { x, z }: Vec3): void =>
  stand(game, place, Math.atan2(x - place.x, z - place.z));

/** The player is `metres` from the ball, and at most `astray` radians from being behind it, and from facing it. */
export function standOff(game: DrillGame, random: Random, ball: Vec3, metres: Span, astray: number): void {
  const behind = Math.atan2(ball.x - game.target.x, ball.z - game.target.z) + random.between(-astray, astray);
  const place = onThePitch(game, anyWay(random, metres, [behind, behind]).add(ball));
  stand(game, place, behind + Math.PI + random.between(-astray, astray));
  game.play.placeBall(ball);
}

/** Sets the target moving. At each turn it takes a new speed and any direction, and may leap. */
export function wander(game: DrillGame, random: Random, speeds: Span, leaps: Span = [0, 0]): void {
  const flat = ({ x, z }: Vec3): Leg['leap'] => [x, z];
  for (let time = 0; time < game.options.seconds; time += random.between(...LEG_SECONDS)) {
    const [velocity, leap] = [speeds, leaps].map((span) => flat(anyWay(random, span)));
    game.state.legs.push({ step: stepsIn(time), velocity, leap });
  }
}

/** Sets the target moving at one velocity. */
export function sendOff({ state }: DrillGame, { x, z }: Vec3): void {
  state.legs = [{ step: 0, velocity: [x, z], leap: [0, 0] }];
}

/** How a player is expected to run, in s and m/s, and by how many seconds another may miss it. */
const CROSSING = { delay: 0.8, speed: 3.2, miss: 0.6 };

/**
 * Players who cross the straight way to a place, one in each equal part of it, at about the moment when the player
 * would be there. They come at 1.5 to 3 m/s, and at most `slant` radians from square across.
 */
export function crossings(game: DrillGame, random: Random, count: number, to = game.target, slant = 0.3): Passer[] {
  const way = new Vec3().copy(to).subtract(game.place);
  return Array.from({ length: count }, (_, index) => {
    const share = (index + 1 + random.between(-0.2, 0.2)) / (count + 1);
    const seconds = CROSSING.delay + (share * way.length()) / CROSSING.speed + random.between(-1, 1) * CROSSING.miss;
    const square = Math.atan2(way.x, way.z) + (random.next() < 0.5 ? 1 : -1) * (Math.PI / 2);
    const velocity = anyWay(random, [1.5, 3], [square - slant, square + slant]);
    const place = new Vec3().copy(game.place).add(way, share).add(velocity, -seconds);
    return { place: [place.x, place.z], velocity: [velocity.x, velocity.z] };
  });
}

/** The same from any side, and some of them all but standing in the way. */
export function crowd(game: DrillGame, random: Random, count: number, to = game.target): void {
  const { x, z } = game.place;
  game.state.passers = crossings(game, random, count, to, Math.PI / 2).map((passer, index) => {
    if (random.next() < 0.7) return passer;
    const [share, aside] = [(index + 1) / (count + 1), anyWay(random, [0, 0.5])];
    const velocity = anyWay(random, [0.01, 0.2]);
    return {
      place: [x + share * (to.x - x) + aside.x, z + share * (to.z - z) + aside.z],
      velocity: [velocity.x, velocity.z],
    };
  });
}

/** The start with a shove from any side, in N s: what running into another player may do, and what fells anybody. */
export function withShoves(start: DrillStart): Record<'barged' | 'felled', DrillStart> {
  const shoved =
    (impulse: Span): DrillStart =>
    (game, random, team) => {
      start(game, random, team);
      game.body.shove(bodyIndex('thorax'), anyWay(random, impulse));
    };
  return {
    /** In mid-stride, and shoved as hard as another player might. */
    barged: shoved([20, 90]),
    /** In mid-stride, and shoved too hard to stay up. */
    felled: shoved([110, 220]),
  };
}

/** In mid-stride, with the ball that `start` lays somewhere near and often rolling, and the same with a passer or shoves. */
export function inPlay(start: DrillStart): Record<'inPlay' | 'crowded' | 'barged' | 'felled', DrillStart> {
  /** In mid-stride, with the ball up to 7 m away and often rolling. */
  const inPlay: DrillStart = (game, random, team) => {
    start(game, random, team);
    const ball = new Vec3().copy(game.ball.position);
    const place = anyWay(random, IN_PLAY.metres).scale(random.between(0.5, 1)).add(ball);
    resumeAStride(game, random, onThePitch(game, place));
    game.play.placeBall(ball, anyWay(random, IN_PLAY.rolling).scale(random.next()));
    game.endWithin(IN_PLAY.seconds);
  };
  /** As `inPlay`, and a player with no body crosses the way. The reward `crowding` counts it. */
  const crowded: DrillStart = (game, random, team) => {
    inPlay(game, random, team);
    if (game.gapToBall > 3) crowd(game, random, 1, game.ball.position);
  };
  return { inPlay, crowded, ...withShoves(inPlay) };
}
