// A real match's trajectory, as the dynamics model has it: a frame for each round of orders, and the examples that those give.
import { ORDER_SECONDS } from '../skills/controller.js';
import { ORDER_SIZE, STEPS_PER_ORDER } from '../skills/orders.js';
import { asFaced, headingOf } from '../../../core/bodies/humanoid/heading.js';
import { storeLevel } from '../rules/observation.js';
import type { FootballOptions } from '../rules/options.js';
import type { FootballSimulation } from '../rules/simulation.js';
import { Vec3 } from '../../../core/math/index.js';
import { levelAt } from '../skills/view.js';
import { OUTCOME } from './network.js';
import { pointPlayers, STUMBLE_STEPS, type PointPlayer } from './point-player.js';
import { FEATURES, wayOf, writeFeatures } from './features.js';

/** `striker` and `isKickOff` tell of the step that led to the frame, and `orders` of the one that follows it. */
const FRAME = { ball: 0, ballVelocity: 2, striker: 4, isKickOff: 5, players: 6 };
const PLAYER = { place: 0, facing: 2, hasFallen: 4, orders: 5, size: 5 + ORDER_SIZE };
const NOBODY = -1;
/** In m/s. A greater change in one step is the referee's help. */
const LEAP = 4;

const [place, facing, velocity, vector] = Array.from({ length: 4 }, () => new Vec3());

export function frameOf(play: FootballSimulation, orders: Float32Array, isKickOff: boolean): Float32Array {
  const { player } = play.lastContact;
  const striker = player in play.players && play.stepsSinceContact(player) < STEPS_PER_ORDER ? player : NOBODY;
  const frame = new Float32Array(FRAME.players + play.players.length * PLAYER.size);
  storeLevel(play.ball.position, frame, FRAME.ball);
  storeLevel(play.ball.velocity, frame, FRAME.ballVelocity);
  frame.set([striker, Number(isKickOff)], FRAME.striker);
  play.players.forEach(({ pose }, player) => {
    const at = FRAME.players + player * PLAYER.size;
    storeLevel(place.load(pose), frame, at + PLAYER.place);
    storeLevel(headingOf(pose, facing), frame, at + PLAYER.facing);
    frame[at + PLAYER.hasFallen] = Number(play.hasFallen(player));
    frame.set(orders.subarray(player * ORDER_SIZE, (player + 1) * ORDER_SIZE), at + PLAYER.orders);
  });
  return frame;
}

export type Examples = Record<'features' | 'outcomes', Float32Array>;

/** One for each player in each step that ends in no kick-off. */
export function examplesIn(matches: readonly (readonly Float32Array[])[], options: FootballOptions): Examples {
  const most = matches.flat().length * pointPlayers(options).length;
  const examples = {
    features: new Float32Array(most * FEATURES.size),
    outcomes: new Float32Array(most * OUTCOME.size),
  };
  let rows = 0;
  for (const frames of matches) {
    const kickOffs = [...frames.keys()].filter((step) => step === 0 || frames[step][FRAME.isKickOff]);
    const points = pointPlayers(options);
    kickOffs.forEach((step, index) => (rows = follow(frames.slice(step, kickOffs[index + 1]), points, examples, rows)));
  }
  return {
    features: examples.features.subarray(0, rows * FEATURES.size),
    outcomes: examples.outcomes.subarray(0, rows * OUTCOME.size),
  };
}

/** Leads points through the frames from one kick-off to the next. Returns how many rows the examples then have. */
function follow(
  frames: readonly Float32Array[],
  points: PointPlayer[],
  { features, outcomes }: Examples,
  rows: number,
): number {
  const offsets = points.map((_, player) => FRAME.players + player * PLAYER.size);
  offsets.forEach((at, player) =>
    points[player].kickOff(
      levelAt(frames[0], at + PLAYER.place, place),
      levelAt(frames[0], at + PLAYER.facing, facing),
    ),
  );
  const ball = { position: new Vec3(), velocity: new Vec3() };

  for (let step = 0; step + 1 < frames.length; step++, rows += points.length) {
    const [now, next] = [frames[step], frames[step + 1]];
    const soon = frames[Math.min(step + 1 + STUMBLE_STEPS, frames.length - 1)];
    levelAt(now, FRAME.ball, ball.position);
    levelAt(now, FRAME.ballVelocity, ball.velocity);
    points.forEach((point, player) => point.receive(now, offsets[player] + PLAYER.orders, ball, points));
    points.forEach((point, player) => writeFeatures(point, points, ball, features, (rows + player) * FEATURES.size));
    points.forEach((point, player) => {
      const [at, outcome] = [offsets[player], outcomes.subarray((rows + player) * OUTCOME.size)];
      const isDown = next[at + PLAYER.hasFallen] + soon[at + PLAYER.hasFallen] > 0;
      const metBall = next[FRAME.striker] === player;
      levelAt(next, at + PLAYER.place, place);
      velocity
        .copy(place)
        .subtract(point.place)
        .scale(1 / ORDER_SECONDS);
      if (vector.copy(velocity).subtract(point.velocity).length() > LEAP) velocity.scale(0);
      storeLevel(asFaced(vector.copy(velocity).subtract(point.velocity), point.facing, vector), outcome, 0);
      asFaced(levelAt(next, at + PLAYER.facing, facing), point.facing, vector);
      outcome.set([Math.atan2(vector.x, vector.z), Number(isDown !== point.isDown), Number(metBall)], OUTCOME.turn);
      asFaced(levelAt(next, FRAME.ballVelocity, vector), wayOf(point, ball, new Vec3()), vector);
      storeLevel(vector, outcome, OUTCOME.ball);
      point.move(velocity, facing, isDown, metBall);
      point.place.copy(place);
    });
  }
  return rows;
}
