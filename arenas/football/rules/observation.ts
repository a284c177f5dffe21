// Two frames besides the root's. The team's: the pitch turned so that the team attacks +z. The player's: level, on the
// ground below the root, with +z the way it faces and +x to its left.
import type { Humanoid } from '../../../core/bodies/humanoid/humanoid.js';
import { asFaced, headingOf } from '../../../core/bodies/humanoid/heading.js';
import { MOTION } from '../../../core/bodies/humanoid/poses.js';
import { PROPRIOCEPTION } from '../../../core/bodies/humanoid/proprioception.js';
import { layOut, offsetsOf, PAIR, VECTOR, type Field } from '../../../core/layout.js';
import { Vec3 } from '../../../core/math/index.js';
import { ballOnPitchAfter } from './ball-path.js';
import type { Ball } from './ball.js';
import { attackSign, type Pitch } from './pitch.js';

const OWN_FIELDS = [
  ...PROPRIOCEPTION,
  { name: 'position', about: "The player, in the team's frame", unit: 'm', ...PAIR },
  { name: 'heading', about: "The way it faces, as a unit vector in the team's frame", ...PAIR },
  { name: 'fallen', about: '1 from a fall until it has got up or been helped up' },
  { name: 'ball', about: "The ball, in the player's frame", unit: 'm', ...VECTOR },
  { name: 'ballVelocity', about: "Its velocity over the ground, in the player's frame", unit: 'm/s', ...VECTOR },
  { name: 'ballSpin', about: "Its angular velocity, in the player's frame", unit: 'rad/s', ...VECTOR },
  { name: 'ballPosition', about: "The ball, in the team's frame", unit: 'm', ...PAIR },
  { name: 'ballDrift', about: "The ball's velocity, in the team's frame", unit: 'm/s', ...PAIR },
  { name: 'goal', about: "The middle of the goal to attack, in the player's frame", unit: 'm', ...PAIR },
  { name: 'ownGoal', about: "The middle of the goal to defend, in the player's frame", unit: 'm', ...PAIR },
  {
    name: 'edges',
    about: 'The distance to each line, as the team attacks; negative beyond it',
    unit: 'm',
    shape: [4],
    labels: ['left', 'right', 'ahead', 'behind'],
  },
  { name: 'score', about: 'Goals so far', shape: [2], labels: ['own', 'opponents'] },
  { name: 'secondsLeft', about: 'Time until the end of the match', unit: 's' },
] as const satisfies readonly Field[];

const OTHER_PLAYER_LEGEND = {
  x: 'How far its root is to the left',
  y: "Its root's height",
  z: 'How far its root is ahead',
  vx: 'Its velocity over the ground, to the left',
  vz: 'The same, ahead',
  headingX: 'The way it faces, as a unit vector: to the left',
  headingZ: 'The same, ahead. A player that the side does not have has no heading, and lies behind the own goal.',
  fallen: '1 while it is down, or if the side does not have it',
};

export const OTHER_PLAYER = Object.keys(OTHER_PLAYER_LEGEND);

/** In metres: how far behind the observer's own goal a player that a side does not have seems to lie. */
const ABSENT_BEHIND = 20;

/** Offsets of the fields that do not depend on the number of players. */
export const OBSERVED = offsetsOf(OWN_FIELDS);
export const OTHERS_OFFSET = layOut(OWN_FIELDS).size;

const PATH_SECONDS = [0.5, 1, 2, 4];
const BALL_PATH: Field = {
  name: 'ballPath',
  about: `Where the ball will be in ${PATH_SECONDS.join(', ')} s if nobody touches it, in the team's frame`,
  unit: 'm',
  shape: [PATH_SECONDS.length, 3],
  labels: VECTOR.labels,
  formerly: 'absent',
};
/** It comes after the other players. */
export const BALL_PATH_SIZE = layOut([BALL_PATH]).size;

/** Both sides have one layout, with room for as many players as the larger has. */
export function observationFields(teams: readonly number[]): Field[] {
  const most = Math.max(...teams);
  const players = (name: string, count: number): Field => ({
    name,
    about: "A row for each, in player order, in the player's frame",
    unit: 'm, m/s',
    shape: [count, OTHER_PLAYER.length],
    labels: OTHER_PLAYER,
    legend: OTHER_PLAYER_LEGEND,
  });
  return [...OWN_FIELDS, players('teammates', most - 1), players('opponents', most), BALL_PATH];
}

const origin = new Vec3();
const forward = new Vec3();
const vector = new Vec3();

const turnedToPlayer = (given: Vec3): Vec3 => asFaced(given, forward, vector);
const seenByPlayer = (point: Vec3): Vec3 => turnedToPlayer(vector.copy(point).subtract(origin));

export function storeLevel({ x, z }: Vec3, into: Float32Array, at: number, sign = 1): void {
  into[at] = sign * x;
  into[at + 1] = sign * z;
}

/** A match, in whatever physics. */
interface Play {
  readonly pitch: Pitch;
  readonly score: readonly number[];
  readonly teams: readonly number[];
  readonly secondsLeft: number;
  readonly players: readonly Pick<Humanoid, 'pose' | 'motion'>[];
  readonly ball: Ball;
  teamOf(player: number): number;
  hasFallen(player: number): boolean;
}

/** Writes every field after those of the body. */
export function observePlay(game: Play, player: number, into: Float32Array, at: number): void {
  const { ball, players, score } = game;
  const { halfWidth, halfLength } = game.pitch;
  const { pose } = players[player];
  const team = game.teamOf(player);
  const sign = attackSign(team);
  origin.set(pose[0], 0, pose[2]);
  headingOf(pose, forward);

  storeLevel(origin, into, at + OBSERVED.position, sign);
  storeLevel(forward, into, at + OBSERVED.heading, sign);
  into[at + OBSERVED.fallen] = Number(game.hasFallen(player));
  seenByPlayer(ball.position).store(into, at + OBSERVED.ball);
  turnedToPlayer(ball.velocity).store(into, at + OBSERVED.ballVelocity);
  turnedToPlayer(ball.spin).store(into, at + OBSERVED.ballSpin);
  storeLevel(ball.position, into, at + OBSERVED.ballPosition, sign);
  storeLevel(ball.velocity, into, at + OBSERVED.ballDrift, sign);
  storeLevel(seenByPlayer(vector.set(0, 0, sign * halfLength)), into, at + OBSERVED.goal);
  storeLevel(seenByPlayer(vector.set(0, 0, -sign * halfLength)), into, at + OBSERVED.ownGoal);
  into[at + OBSERVED.edges] = halfWidth - sign * origin.x;
  into[at + OBSERVED.edges + 1] = halfWidth + sign * origin.x;
  into[at + OBSERVED.edges + 2] = halfLength - sign * origin.z;
  into[at + OBSERVED.edges + 3] = halfLength + sign * origin.z;
  into[at + OBSERVED.score] = score[team];
  into[at + OBSERVED.score + 1] = score[1 - team];
  into[at + OBSERVED.secondsLeft] = game.secondsLeft;

  const { teams } = game;
  const most = Math.max(teams[0], teams[1]);
  let next = at + OTHERS_OFFSET;
  for (let turn = 0; turn < 2 * most; turn++) {
    const side = turn < most ? team : 1 - team;
    const place = turn % most;
    const other = side * teams[0] + place;
    if (place >= teams[side]) observeAbsent(-sign * (halfLength + ABSENT_BEHIND), into, next);
    else if (other !== player) observeOther(game, other, into, next);
    else continue;
    next += OTHER_PLAYER.length;
  }
  for (const seconds of PATH_SECONDS) {
    const { x, y, z } = ballOnPitchAfter(ball, seconds, game.pitch, vector);
    vector.set(sign * x, y, sign * z).store(into, next);
    next += 3;
  }
}

function observeAbsent(z: number, into: Float32Array, at: number): void {
  into.fill(0, at, at + OTHER_PLAYER.length);
  seenByPlayer(vector.set(0, 0, z)).store(into, at);
  into[at + 7] = 1;
}

/** Whether the row at `at` is of a player that the side does not have. Any other has a heading. */
export const isAbsent = (seen: Float32Array, at: number): boolean => seen[at + 5] === 0 && seen[at + 6] === 0;

function observeOther(game: Play, other: number, into: Float32Array, at: number): void {
  const { pose, motion } = game.players[other];
  seenByPlayer(vector.load(pose)).store(into, at);
  storeLevel(turnedToPlayer(vector.load(motion, MOTION.velocity)), into, at + 3);
  storeLevel(turnedToPlayer(headingOf(pose, vector)), into, at + 5);
  into[at + 7] = Number(game.hasFallen(other));
}
