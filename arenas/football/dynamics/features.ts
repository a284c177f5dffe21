// The dynamics model's features of one player. They are the same for a real player and a predicted one.
import { ORDER_SECONDS } from '../skills/controller.js';
import { asFaced } from '../../../core/bodies/humanoid/heading.js';
import { clamp, Vec3 } from '../../../core/math/index.js';
import type { Surroundings } from '../skills/cues.js';
import { BASIC_CUES } from '../skills/cues.js';
import { SCALE } from '../tasks/ground.js';
import { steer } from '../tasks/steering.js';
import type { PointPlayer } from './point-player.js';

/** First come vectors over the ground, as x and z, and then numbers that a mirror leaves as they are. */
export const FEATURES = { vectors: 20, size: 62 };

/** The share of a fading memory that each step replaces. */
const FADING = 0.35;
/** In metres: beyond this another player makes little difference. */
const PERSONAL_SPACE = 1.3;
/** In steps: the spans over which the time since something is felt. */
const [MOMENT, WHILE] = [3, 12];

type BallState = Surroundings['ball'];

const [way, wanted, toBall, drift, gap, closing, vector] = Array.from({ length: 7 }, () => new Vec3());

const levelGap = (from: Vec3, to: Vec3, into: Vec3): Vec3 => into.set(to.x - from.x, 0, to.z - from.z);
const bell = (given: Vec3, width: number): number => 1 / (1 + (given.dot(given) / (width * width)) ** 2);

/** Where something at `place` comes nearest within `seconds`. */
const nearestOn = (place: Vec3, velocity: Vec3, seconds: number): Vec3 =>
  vector.copy(place).add(velocity, clamp(-place.dot(velocity) / (velocity.dot(velocity) || 1), 0, seconds));

const playsBall = ({ drill }: PointPlayer): boolean => BASIC_CUES[drill].heads !== 'target';

/** The way that a player is to send the ball. One that only runs knocks it the way that it faces. */
export const wayOf = (player: PointPlayer, ball: BallState, into: Vec3): Vec3 =>
  playsBall(player) ? levelGap(ball.position, player.target, into).normalise() : into.copy(player.facing);

/** With the ball, it is the point that the real encoders are shown. */
const whereToHead = (player: PointPlayer): Vec3 =>
  playsBall(player) ? steer(wanted.copy(toBall), way) : levelGap(player.place, player.target, wanted);

/** One row of features, as it is written. */
const row = {
  into: new Float32Array() as Float32Array,
  vectorsAt: 0,
  numbersAt: 0,
  /** Its length is squashed into 0 to `weight`. */
  vector({ x, z }: Vec3, frame: Vec3, scale: number, weight = 1): void {
    const factor = weight / (Math.sqrt(x * x + z * z + scale * scale) || 1);
    asFaced(vector.set(factor * x, 0, factor * z), frame, vector);
    this.into[this.vectorsAt++] = vector.x;
    this.into[this.vectorsAt++] = vector.z;
  },
  number(value: number | boolean): void {
    this.into[this.numbersAt++] = Number(value);
  },
};

/** Call it once a step, after the orders, since it also brings the player's memories up to date. */
export function writeFeatures(
  player: PointPlayer,
  all: readonly PointPlayer[],
  ball: BallState,
  into: Float32Array,
  at: number,
): void {
  [row.into, row.vectorsAt, row.numbersAt] = [into, at, at + 2 * FEATURES.vectors];
  wayOf(player, ball, way);
  levelGap(player.place, ball.position, toBall);
  drift.set(ball.velocity.x, 0, ball.velocity.z);
  writeOwn(player);
  writeBall(player, ball);
  writeOthers(player, all);
}

function writeOwn(player: PointPlayer): void {
  const { facing, velocity, wish, upsets, since, drill, isDown } = player;
  whereToHead(player).scale(1 / Math.hypot(wanted.x, wanted.z, SCALE.near));
  const swerve = gap.copy(wanted).subtract(wish);
  upsets.swerves += FADING * (swerve.length() - upsets.swerves);
  upsets.switches += FADING * (Number(drill !== player.lastDrill) - upsets.switches);
  wish.add(swerve, FADING);

  row.vector(velocity, facing, SCALE.velocity);
  row.vector(closing.copy(velocity).subtract(player.earlierVelocity), facing, 1);
  row.vector(wanted, facing, 1);
  row.vector(wanted, facing, SCALE.way);
  row.vector(wish, facing, 1);
  for (let other = 0; other < BASIC_CUES.length; other++) row.number(drill === other);
  row.number(velocity.length() / SCALE.velocity);
  row.number(upsets.swerves);
  row.number(upsets.switches);
  row.number(isDown);
  row.number(isDown && Math.exp(-since.footing / MOMENT));
  row.number(isDown && since.footing / WHILE - 1);
  row.number(!isDown && Math.exp(-since.footing / WHILE));
}

function writeBall(player: PointPlayer, ball: BallState): void {
  const { facing, velocity, aim, since, target } = player;
  const plays = playsBall(player);
  const heed = plays ? 1 : bell(toBall, PERSONAL_SPACE);
  aim.add(gap.copy(way).scale(Number(plays)).subtract(aim), FADING);
  gap.copy(nearestOn(toBall, closing.copy(drift).subtract(velocity), ORDER_SECONDS));

  row.vector(toBall, facing, SCALE.atFeet, heed);
  row.vector(toBall, facing, SCALE.near, heed);
  row.vector(drift, facing, SCALE.velocity, heed);
  row.vector(gap, facing, SCALE.atFoot, bell(gap, 1));
  row.vector(way, facing, 0, Number(plays));
  row.vector(aim, way, 1);
  row.vector(toBall, way, SCALE.atFeet, heed);
  row.vector(velocity, way, SCALE.velocity, heed);
  row.vector(drift, way, SCALE.velocity, heed);
  row.number(bell(toBall, SCALE.atFeet));
  row.number(bell(toBall, SCALE.near));
  row.number(bell(gap, SCALE.atFoot));
  row.number(bell(gap, SCALE.atFeet));
  row.number(Math.exp(-since.contact / MOMENT));
  row.number(plays && bell(levelGap(ball.position, target, gap), SCALE.far));
}

function writeOthers(player: PointPlayer, all: readonly PointPlayer[]): void {
  const { place, facing, velocity, upsets } = player;
  let [nearest, nearness, crowding] = [player, 0, 0];
  const crowd = wanted.scale(0);
  for (const other of all) {
    if (other === player) continue;
    const near = bell(levelGap(place, other.place, gap), PERSONAL_SPACE);
    crowding += near;
    crowd.add(gap, near);
    if (near > nearness) [nearest, nearness] = [other, near];
  }
  levelGap(place, nearest.place, gap);
  closing.copy(nearest.velocity).subtract(velocity);
  const touching = bell(gap, SCALE.atFeet);
  upsets.bumps += FADING * (touching * (1 + closing.length()) - upsets.bumps);

  row.vector(gap, facing, SCALE.atFeet, nearness);
  row.vector(closing, facing, SCALE.velocity, nearness);
  row.vector(nearest.facing, facing, 0, nearness);
  row.vector(gap, way, SCALE.atFeet, nearness);
  row.vector(crowd.add(gap, -nearness), facing, 1);
  row.vector(nearestOn(gap, closing, 2 * ORDER_SECONDS), facing, SCALE.atFoot, nearness);
  row.number(nearness * bell(nearestOn(gap, closing, 2 * ORDER_SECONDS), SCALE.atFeet));
  row.number(touching);
  row.number(crowding);
  row.number(upsets.bumps);
  row.number(nearest.isDown && nearness);
}
