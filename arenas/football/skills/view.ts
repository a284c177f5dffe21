// What a player in a match is shown, for an encoder to carry out its order.
import { STANDING_FROM } from '../../../core/bodies/humanoid/footing.js';
import { asFaced } from '../../../core/bodies/humanoid/heading.js';
import { DRILL_AT, NEIGHBOUR_SIZE, SCRIMMAGE_AT } from './layout.js';
import { isAbsent, OBSERVED, OTHER_PLAYER, OTHERS_OFFSET, storeLevel } from '../rules/observation.js';
import { length2, Vec3 } from '../../../core/math/index.js';
import { PROPRIOCEPTION_SIZE } from '../../humanoid/rules/layout.js';

/** In metres: how much further from the ball a fallen player counts as being, and where one that does not exist is. */
const [LYING_DOWN, ABSENT] = [4, 1000];
/** The last of the extremities. */
const HEAD = OBSERVED.extremities + 12;
const OTHER_SIZE = OTHER_PLAYER.length;
const FALLEN = OTHER_PLAYER.indexOf('fallen');

const [forward, vector] = [new Vec3(), new Vec3()];

export const levelAt = (numbers: Float32Array, at: number, into: Vec3): Vec3 =>
  into.set(numbers[at], 0, numbers[at + 1]);

/** As on the training pitch. `seen` is football's observation, and the target and its drift are in the team's frame. */
export function viewDrill(seen: Float32Array, drill: number, target: Vec3, drift: Vec3, view: Float32Array): void {
  view.fill(0).set(seen.subarray(0, PROPRIOCEPTION_SIZE));
  view.set(seen.subarray(OBSERVED.ball, OBSERVED.ballSpin), DRILL_AT.ball);
  vector.copy(target).subtract(levelAt(seen, OBSERVED.position, forward));
  levelAt(seen, OBSERVED.heading, forward);
  storeLevel(asFaced(vector, forward, vector), view, DRILL_AT.target);
  storeLevel(asFaced(drift, forward, vector), view, DRILL_AT.targetVelocity);
  // With no drill the latent is zero, so the decoder does what its prior expects: it gets up and finds its balance.
  view[DRILL_AT.drill + drill] = 1 - seen[OBSERVED.fallen];
}

/** Adds what a scrimmage shows. Encoders that trained there have learned to take over as soon as the body stands. */
export function viewScrimmage(seen: Float32Array, drill: number, view: Float32Array): void {
  const head = seen[OBSERVED.height] + forward.load(seen, OBSERVED.up).dot(vector.load(seen, HEAD));
  if (head > STANDING_FROM) view[DRILL_AT.drill + drill] = 1;
  // There is one row more for opponents than for team-mates.
  const opponentsAt = (OTHERS_OFFSET + seen.length - OTHER_SIZE) / 2;
  view.set(seen.subarray(OBSERVED.goal, OBSERVED.edges), SCRIMMAGE_AT.goal);
  showNearest(seen, OTHERS_OFFSET, seen.length, fromPlayer, view, SCRIMMAGE_AT.neighbours);
  showNearest(seen, opponentsAt, seen.length, fromBall, view, SCRIMMAGE_AT.neighbours + NEIGHBOUR_SIZE);
  showNearest(seen, OTHERS_OFFSET, opponentsAt, fromBall, view, SCRIMMAGE_AT.neighbours + 2 * NEIGHBOUR_SIZE);
}

type Gap = (seen: Float32Array, at: number) => number;

const fromPlayer: Gap = (seen, at) => length2(seen[at], seen[at + 2]);
const fromBall: Gap = (seen, at) =>
  length2(seen[at] - seen[OBSERVED.ball], seen[at + 2] - seen[OBSERVED.ball + 2]) + LYING_DOWN * seen[at + FALLEN];

function showNearest(seen: Float32Array, first: number, end: number, gap: Gap, view: Float32Array, to: number): void {
  let nearest: number | undefined;
  for (let at = first; at < end; at += OTHER_SIZE) {
    if (!isAbsent(seen, at) && (nearest === undefined || gap(seen, at) < gap(seen, nearest))) nearest = at;
  }
  if (nearest === undefined) return void (view[to + 1] = ABSENT);
  // All but its height.
  for (let index = 0; index < NEIGHBOUR_SIZE; index++) view[to + index] = seen[nearest + index + Math.sign(index)];
}
