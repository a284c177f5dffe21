// What the sketch's network is told of one player. It is the same for a real player and a sketched one.
import { ORDER_SECONDS } from '../skills/controller.js';
import { asFaced } from '../../../core/bodies/humanoid/heading.js';
import { DRILLS } from '../skills/names.js';
import { clamp } from '../../../core/math/scalar.js';
import { Vec3 } from '../../../core/math/vec3.js';
import { SCALE, STEERING } from '../tasks/drills/ground.js';
import type { PointPlayer } from './runner.js';

/** First come vectors over the ground, as x and z, and then numbers that a mirror leaves as they are. */
export const SENSES = { vectors: 20, size: 62 };

/** The share of a fading memory that each step replaces. */
const FADING = 0.35;
/** In metres: beyond this another player makes little difference. */
const PERSONAL_SPACE = 1.3;
/** In steps: the spans over which the time since something is felt. */
const [MOMENT, WHILE] = [3, 12];

export type SketchedBall = Readonly<Record<'position' | 'velocity', Vec3>>;

const [way, wanted, toBall, drift, gap, closing, vector] = Array.from({ length: 7 }, () => new Vec3());

const levelGap = (from: Vec3, to: Vec3, into: Vec3): Vec3 => into.set(to.x - from.x, 0, to.z - from.z);
const bell = (given: Vec3, width: number): number => 1 / (1 + (given.dot(given) / (width * width)) ** 2);

/** Where something at `place` comes nearest within `seconds`. */
const nearestOn = (place: Vec3, velocity: Vec3, seconds: number): Vec3 =>
  vector.copy(place).add(velocity, clamp(-place.dot(velocity) / (velocity.dot(velocity) || 1), 0, seconds));

/** The way that a runner is to send the ball. One that only follows knocks it the way that it faces. */
export const wayOf = ({ drill, facing, target }: PointPlayer, ball: SketchedBall, into: Vec3): Vec3 =>
  DRILLS[drill] === 'follow' ? into.copy(facing) : levelGap(ball.position, target, into).normalise();

/** With the ball, it is the point that the real encoders are shown. */
function whereToHead({ drill, place, target }: PointPlayer): Vec3 {
  if (DRILLS[drill] === 'follow') return levelGap(place, target, wanted);
  const across = vector.set(way.z, 0, -way.x);
  const cosine = toBall.dot(way) / (toBall.length() || 1);
  const astray = clamp((1 - cosine) / STEERING.astray, 0, 1);
  const detour = (toBall.dot(across) > 0 ? -1 : 1) * clamp(1 - 2 * STEERING.astray - cosine, 0, 1);
  wanted.copy(toBall).add(way, (1 - astray) * STEERING.beyond - astray * STEERING.behind);
  return wanted.add(across, detour * STEERING.beside);
}

/** One row of senses, as it is written. */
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

/** Call it once a step, after the orders, since it also brings the runner's memories up to date. */
export function sense(
  runner: PointPlayer,
  all: readonly PointPlayer[],
  ball: SketchedBall,
  into: Float32Array,
  at: number,
): void {
  [row.into, row.vectorsAt, row.numbersAt] = [into, at, at + 2 * SENSES.vectors];
  wayOf(runner, ball, way);
  levelGap(runner.place, ball.position, toBall);
  drift.set(ball.velocity.x, 0, ball.velocity.z);
  senseItself(runner);
  senseTheBall(runner, ball);
  senseOthers(runner, all);
}

function senseItself(runner: PointPlayer): void {
  const { facing, velocity, wish, upsets, since, drill, isDown } = runner;
  whereToHead(runner).scale(1 / Math.hypot(wanted.x, wanted.z, SCALE.near));
  const swerve = gap.copy(wanted).subtract(wish);
  upsets.swerves += FADING * (swerve.length() - upsets.swerves);
  upsets.switches += FADING * (Number(drill !== runner.lastDrill) - upsets.switches);
  wish.add(swerve, FADING);

  row.vector(velocity, facing, SCALE.velocity);
  row.vector(closing.copy(velocity).subtract(runner.earlierVelocity), facing, 1);
  row.vector(wanted, facing, 1);
  row.vector(wanted, facing, SCALE.way);
  row.vector(wish, facing, 1);
  for (let other = 0; other < DRILLS.length; other++) row.number(drill === other);
  row.number(velocity.length() / SCALE.velocity);
  row.number(upsets.swerves);
  row.number(upsets.switches);
  row.number(isDown);
  row.number(isDown && Math.exp(-since.footing / MOMENT));
  row.number(isDown && since.footing / WHILE - 1);
  row.number(!isDown && Math.exp(-since.footing / WHILE));
}

function senseTheBall({ facing, velocity, aim, drill, since, target }: PointPlayer, ball: SketchedBall): void {
  const plays = DRILLS[drill] !== 'follow';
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

function senseOthers(runner: PointPlayer, all: readonly PointPlayer[]): void {
  const { place, facing, velocity, upsets } = runner;
  let [nearest, nearness, crowding] = [runner, 0, 0];
  const crowd = wanted.scale(0);
  for (const other of all) {
    if (other === runner) continue;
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
