// What a player is shown, for an encoder to carry out its order. It is made from `seen`: football's own
// observation, up to the end of the other players.
import { STANDING_FROM } from '../../../core/bodies/humanoid/footing.js';
import { asFaced } from '../../../core/bodies/humanoid/heading.js';
import { clamp, length2, Vec3 } from '../../../core/math/index.js';
import { PROPRIOCEPTION_SIZE } from '../../humanoid/rules/layout.js';
import { VARIANTS } from '../rules/drill-names.js';
import { isAbsent, OBSERVED, OTHER_PLAYER, OTHERS_OFFSET, storeLevel } from '../rules/observation.js';
import { cuesShown, isAtTarget, type Cues } from './cues.js';
import { DRILL_AT, NEIGHBOUR_SIZE, SCRIMMAGE_AT, SKILL_AT, SKILL_SIZE } from './layout.js';
import { type Moving } from '../rules/ball-path.js';
import { findMeeting, findPassing } from './rolling.js';

/** In metres: how much further from the ball a fallen player counts as being, and where one that does not exist is. */
const [LYING_DOWN, ABSENT] = [4, 1000];
/** Another player is in the way by how near it will come within `seconds`, and by a `share` of how near it is now. */
const IN_THE_WAY = { seconds: 1.5, share: 0.3 };
/** The last of the extremities. */
const HEAD = OBSERVED.extremities + 12;
const OTHER_SIZE = OTHER_PLAYER.length;
const [FALLEN, VELOCITY] = ['fallen', 'vx'].map((label) => OTHER_PLAYER.indexOf(label));

const [forward, vector, HERE] = [new Vec3(), new Vec3(), new Vec3()];
const ball = { position: new Vec3(), velocity: new Vec3() };

/** In the team's frame. */
export interface Order {
  readonly cues: Cues;
  /** The place of its encoder in the field `drill`. */
  readonly encoder: number;
  readonly target: Vec3;
  /** The target's velocity. */
  readonly drift: Vec3;
  /** A place to face. */
  readonly face?: Vec3;
}

export const levelAt = (numbers: Float32Array, at: number, into: Vec3): Vec3 =>
  into.set(numbers[at], 0, numbers[at + 1]);

/** There is one row more for opponents than for team-mates. */
export const opponentsAt = (size: number): number => (OTHERS_OFFSET + size - OTHER_SIZE) / 2;

/** From the team's frame into the player's. The result is reused. */
export function placeSeen(seen: Float32Array, place: Vec3): Vec3 {
  vector.copy(place).subtract(levelAt(seen, OBSERVED.position, forward));
  return wayFaced(seen, vector);
}

export const wayFaced = (seen: Float32Array, way: Vec3): Vec3 =>
  asFaced(way, levelAt(seen, OBSERVED.heading, forward), vector);

/** The team-mate with this index among its side, in the team's frame. For the player's own, or one that is absent, the nearest. */
export function mateIn(seen: Float32Array, player: number, index: number): Moving | undefined {
  const end = opponentsAt(seen.length);
  const named = OTHERS_OFFSET + (index - Number(index > player)) * OTHER_SIZE;
  const isNamed = index !== player && named < end && !isAbsent(seen, named);
  const at = isNamed ? named : nearestOf(seen, OTHERS_OFFSET, end, fromPlayer);
  if (at === undefined) return undefined;
  // Facing the mirror image of a heading undoes facing it.
  const back = new Vec3(-seen[OBSERVED.heading], 0, seen[OBSERVED.heading + 1]);
  const [position, velocity] = [new Vec3(seen[at], 0, seen[at + 2]), levelAt(seen, at + VELOCITY, new Vec3())];
  asFaced(position, back, position).add(levelAt(seen, OBSERVED.position, vector));
  return { position, velocity: asFaced(velocity, back, velocity) };
}

/** The fields that every encoder sees. */
export function viewDrill(seen: Float32Array, { encoder, target, drift }: Order, view: Float32Array): void {
  view.fill(0).set(seen.subarray(0, PROPRIOCEPTION_SIZE));
  view.set(seen.subarray(OBSERVED.ball, OBSERVED.ballSpin), DRILL_AT.ball);
  storeLevel(placeSeen(seen, target), view, DRILL_AT.target);
  storeLevel(wayFaced(seen, drift), view, DRILL_AT.targetVelocity);
  // With no drill the latent is zero, so the decoder does what its prior expects: it gets up and finds its balance.
  view[DRILL_AT.drill + encoder] = 1 - seen[OBSERVED.fallen];
}

/** For encoders that have learned to take over from a get-up as soon as the body stands. */
function takeOverEarly(seen: Float32Array, { encoder }: Order, view: Float32Array): void {
  const head = seen[OBSERVED.height] + forward.load(seen, OBSERVED.up).dot(vector.load(seen, HEAD));
  if (head > STANDING_FROM) view[DRILL_AT.drill + encoder] = 1;
}

/** All the fields of the training pitch. */
export function viewSkills(
  seen: Float32Array,
  order: Order,
  view: Float32Array,
  opponents = opponentsAt(seen.length),
): void {
  viewDrill(seen, order, view);
  takeOverEarly(seen, order, view);
  const at = view.length - SKILL_SIZE;
  ball.position.load(seen, OBSERVED.ball);
  ball.velocity.load(seen, OBSERVED.ballVelocity);
  const toTarget = length2(view[DRILL_AT.target], view[DRILL_AT.target + 1]);
  const toBall = length2(ball.position.x, ball.position.z);
  const ballSpeed = ball.velocity.length();
  const { name } = cuesShown(order.cues, { toTarget, toBall, facing: ball.position.z / toBall, ballSpeed });
  const variant = (VARIANTS as readonly string[]).indexOf(name);
  if (variant >= 0) view[at + SKILL_AT.variant + variant] = 1;

  const facesBall = order.cues.facesBall && isAtTarget(toTarget);
  const face = facesBall ? vector.copy(ball.position) : order.face && placeSeen(seen, order.face);
  if (face) storeLevel(face.set(face.x, 0, face.z).normalise(), view, at + SKILL_AT.face);
  view[at + SKILL_AT.passing + 3] = findPassing(ball, HERE, vector);
  vector.store(view, at + SKILL_AT.passing);
  view[at + SKILL_AT.meeting + 3] = findMeeting(ball, HERE, vector);
  vector.store(view, at + SKILL_AT.meeting);

  const first = nearestOf(seen, OTHERS_OFFSET, seen.length, inTheWay);
  const second = nearestOf(seen, OTHERS_OFFSET, seen.length, inTheWay, first);
  showNeighbours(seen, [first, second, nearestOf(seen, opponents, seen.length, fromBall)], view, at + SKILL_AT.others);
}

/** All the fields of a scrimmage. */
export function viewScrimmage(seen: Float32Array, order: Order, view: Float32Array): void {
  viewDrill(seen, order, view);
  takeOverEarly(seen, order, view);
  const opponents = opponentsAt(seen.length);
  view.set(seen.subarray(OBSERVED.goal, OBSERVED.edges), SCRIMMAGE_AT.goal);
  const rows = [
    nearestOf(seen, OTHERS_OFFSET, seen.length, fromPlayer),
    nearestOf(seen, opponents, seen.length, fromBall),
    nearestOf(seen, OTHERS_OFFSET, opponents, fromBall),
  ];
  showNeighbours(seen, rows, view, SCRIMMAGE_AT.neighbours);
}

type Gap = (seen: Float32Array, at: number) => number;

const fromPlayer: Gap = (seen, at) => length2(seen[at], seen[at + 2]);
const fromBall: Gap = (seen, at) =>
  length2(seen[at] - seen[OBSERVED.ball], seen[at + 2] - seen[OBSERVED.ball + 2]) + LYING_DOWN * seen[at + FALLEN];

const inTheWay: Gap = (seen, at) => {
  const [x, z] = [seen[at], seen[at + 2]];
  // The player's own velocity is in its root's frame, which is nearly level while it runs.
  const closing = levelAt(seen, at + VELOCITY, vector).subtract(forward.load(seen, OBSERVED.velocity));
  const squared = closing.x ** 2 + closing.z ** 2;
  const seconds = clamp(-(x * closing.x + z * closing.z) / (squared || 1), 0, IN_THE_WAY.seconds);
  return length2(x + seconds * closing.x, z + seconds * closing.z) + IN_THE_WAY.share * length2(x, z);
};

/** Where the row with the least gap is, among those from `first` up to `end`. */
function nearestOf(seen: Float32Array, first: number, end: number, gapOf: Gap, except?: number): number | undefined {
  let [nearest, least] = [undefined as number | undefined, Infinity];
  for (let at = first; at < end; at += OTHER_SIZE) {
    const gap = at === except || isAbsent(seen, at) ? Infinity : gapOf(seen, at);
    if (gap < least) [nearest, least] = [at, gap];
  }
  return nearest;
}

function showNeighbours(
  seen: Float32Array,
  rows: readonly (number | undefined)[],
  view: Float32Array,
  to: number,
): void {
  for (const at of rows) {
    if (at === undefined) view[to + 1] = ABSENT;
    // All but its height.
    else for (let index = 0; index < NEIGHBOUR_SIZE; index++) view[to + index] = seen[at + index + Math.sign(index)];
    to += NEIGHBOUR_SIZE;
  }
}
