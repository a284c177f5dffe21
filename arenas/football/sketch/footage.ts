// A real match as the sketch would have it: a frame for each round of orders, and the examples that those give.
import { ORDER_SECONDS } from '../skills/controller.js';
import { ORDER_LAYOUT } from '../skills/orders.js';
import { asFaced, headingOf } from '../../../core/bodies/humanoid/heading.js';
import { storeLevel, type Play } from '../rules/observation.js';
import type { Pitch } from '../rules/pitch.js';
import { Vec3 } from '../../../core/math/vec3.js';
import { OUTCOME } from './network.js';
import { PointPlayer, STUMBLE_STEPS } from './runner.js';
import { sense, SENSES, wayOf } from './senses.js';

/** `striker` and `isKickOff` tell of the step that led to the frame, and `orders` of the one that follows it. */
const FRAME = { ball: 0, ballVelocity: 2, striker: 4, isKickOff: 5, players: 6 };
const PLAYER = { place: 0, facing: 2, hasFallen: 4, orders: 5, size: 5 + ORDER_LAYOUT.size };
export const NOBODY = -1;
/** In m/s. A greater change in one step is the referee's help. */
const LEAP = 4;

const [place, facing, velocity, vector] = Array.from({ length: 4 }, () => new Vec3());

const levelAt = (frame: Float32Array, at: number, into: Vec3): Vec3 => into.set(frame[at], 0, frame[at + 1]);

const playersIn = ({ length }: Float32Array): number => (length - FRAME.players) / PLAYER.size;

export function frameOf(play: Play, orders: Float32Array, striker: number, isKickOff: boolean): Float32Array {
  const frame = new Float32Array(FRAME.players + play.players.length * PLAYER.size);
  storeLevel(play.ball.position, frame, FRAME.ball);
  storeLevel(play.ball.velocity, frame, FRAME.ballVelocity);
  frame.set([striker, Number(isKickOff)], FRAME.striker);
  play.players.forEach(({ pose }, player) => {
    const at = FRAME.players + player * PLAYER.size;
    storeLevel(place.load(pose), frame, at + PLAYER.place);
    storeLevel(headingOf(pose, facing), frame, at + PLAYER.facing);
    frame[at + PLAYER.hasFallen] = Number(play.hasFallen(player));
    frame.set(orders.subarray(player * ORDER_LAYOUT.size, (player + 1) * ORDER_LAYOUT.size), at + PLAYER.orders);
  });
  return frame;
}

export type Examples = Record<'senses' | 'outcomes', Float32Array>;

/** One for each player in each step that ends in no kick-off. */
export function examplesIn(matches: readonly (readonly Float32Array[])[], pitch: Pitch, firstSide: number): Examples {
  const most = matches.flat().reduce((sum, frame) => sum + playersIn(frame), 0);
  const examples = { senses: new Float32Array(most * SENSES.size), outcomes: new Float32Array(most * OUTCOME.size) };
  let rows = 0;
  for (const frames of matches) {
    const kickOffs = [...frames.keys()].filter((step) => step === 0 || frames[step][FRAME.isKickOff]);
    const length = playersIn(frames[0]);
    const runners = Array.from({ length }, (_, player) => new PointPlayer(pitch, Number(player >= firstSide)));
    kickOffs.forEach(
      (step, index) => (rows = follow(frames.slice(step, kickOffs[index + 1]), runners, examples, rows)),
    );
  }
  return {
    senses: examples.senses.subarray(0, rows * SENSES.size),
    outcomes: examples.outcomes.subarray(0, rows * OUTCOME.size),
  };
}

/** Leads runners through the frames from one kick-off to the next. Returns how many rows the examples then have. */
function follow(
  frames: readonly Float32Array[],
  runners: PointPlayer[],
  { senses, outcomes }: Examples,
  rows: number,
): number {
  const offsets = runners.map((_, player) => FRAME.players + player * PLAYER.size);
  offsets.forEach((at, player) =>
    runners[player].kickOff(
      levelAt(frames[0], at + PLAYER.place, place),
      levelAt(frames[0], at + PLAYER.facing, facing),
    ),
  );
  const ball = { position: new Vec3(), velocity: new Vec3() };

  for (let step = 0; step + 1 < frames.length; step++, rows += runners.length) {
    const [now, next] = [frames[step], frames[step + 1]];
    const soon = frames[Math.min(step + 1 + STUMBLE_STEPS, frames.length - 1)];
    levelAt(now, FRAME.ball, ball.position);
    levelAt(now, FRAME.ballVelocity, ball.velocity);
    runners.forEach((runner, player) => runner.receive(now, offsets[player] + PLAYER.orders));
    runners.forEach((runner, player) => sense(runner, runners, ball, senses, (rows + player) * SENSES.size));
    runners.forEach((runner, player) => {
      const [at, outcome] = [offsets[player], outcomes.subarray((rows + player) * OUTCOME.size)];
      const isDown = next[at + PLAYER.hasFallen] + soon[at + PLAYER.hasFallen] > 0;
      const metBall = next[FRAME.striker] === player;
      levelAt(next, at + PLAYER.place, place);
      velocity
        .copy(place)
        .subtract(runner.place)
        .scale(1 / ORDER_SECONDS);
      if (vector.copy(velocity).subtract(runner.velocity).length() > LEAP) velocity.scale(0);
      storeLevel(asFaced(vector.copy(velocity).subtract(runner.velocity), runner.facing, vector), outcome, 0);
      asFaced(levelAt(next, at + PLAYER.facing, facing), runner.facing, vector);
      outcome.set([Math.atan2(vector.x, vector.z), Number(isDown !== runner.isDown), Number(metBall)], OUTCOME.turn);
      asFaced(levelAt(next, FRAME.ballVelocity, vector), wayOf(runner, ball, new Vec3()), vector);
      storeLevel(vector, outcome, OUTCOME.ball);
      runner.move(velocity, facing, isDown, metBall);
      runner.place.copy(place);
    });
  }
  return rows;
}
