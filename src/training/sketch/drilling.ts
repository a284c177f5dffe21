// What each drill has a runner do.
import { CONTROL_SECONDS } from '../../arenas/bodies/humanoid/rig.js';
import type { DrillName } from '../../arenas/drills/names.js';
import type { Random } from '../../arenas/math/random.js';
import { clamp } from '../../arenas/math/scalar.js';
import { Vec3 } from '../../arenas/math/vec3.js';
import { STEERING } from '../tasks/football/ground.js';
import { ROLL } from '../tasks/football/rolling.js';
import type { Runner } from './runner.js';
import { RUNNING, STRIKE } from './tuning.js';

export interface Order {
  drill: DrillName;
  /** In the world's frame. */
  readonly target: Vec3;
}

export type SketchedBall = Readonly<Record<'position' | 'velocity', Vec3>>;

/** In m/s: how much faster than the ball it runs through it. */
const DRIVE = 1;

const [gap, way, across, result] = Array.from({ length: 4 }, () => new Vec3());

function levelGap(from: Vec3, to: Vec3, into: Vec3): Vec3 {
  return into.set(to.x - from.x, 0, to.z - from.z);
}

/** The velocity that an order asks for. With the ball, it heads for the same point as the real encoders are shown. */
export function wantedBy({ drill, target }: Order, { place }: Runner, ball: SketchedBall): Vec3 {
  if (drill === 'follow') return levelGap(place, target, result).scale(RUNNING.gain);
  levelGap(ball.position, target, way).normalise();
  across.set(way.z, 0, -way.x);
  levelGap(place, ball.position, gap);
  const cosine = gap.dot(way) / (gap.length() || 1);
  const astray = clamp((1 - cosine) / STEERING.astray, 0, 1);
  const detour = (gap.dot(across) > 0 ? -1 : 1) * clamp(1 - 2 * STEERING.astray - cosine, 0, 1);
  result.copy(gap).add(way, (1 - astray) * STEERING.beyond - astray * STEERING.behind);
  result.add(across, detour * STEERING.beside).scale(RUNNING.gain);
  return result.add(way, DRIVE * (1 - astray)).add(gap.set(ball.velocity.x, 0, ball.velocity.z));
}

/** The ball's new velocity, if the runner strikes it in this step. */
export function strike({ drill, target }: Order, runner: Runner, ball: SketchedBall, random: Random): Vec3 | undefined {
  if (drill === 'follow' || runner.isDown || runner.waits.strike > 0) return undefined;
  if (levelGap(runner.place, ball.position, gap).length() > STRIKE.reach) return undefined;
  const distance = levelGap(ball.position, target, way).length();
  const isLinedUp = gap.normalise().dot(way.normalise()) > Math.cos(STRIKE.offLine);
  if (!isLinedUp || runner.facing.dot(way) < Math.cos(STRIKE.offFacing)) return undefined;
  if (random.next() > CONTROL_SECONDS / STRIKE.delay) return undefined;

  runner.waits.strike = STRIKE.recovery;
  const [least, most] = STRIKE.speed[drill];
  const speed = Math.min(random.between(least, most), drill === 'dribble' ? least + distance / ROLL : Infinity);
  const error = random.between(-STRIKE.error, STRIKE.error) + random.between(-STRIKE.error, STRIKE.error);
  result.copy(way).scale(speed * Math.cos(error));
  return result.add(across.set(way.z, 0, -way.x), speed * Math.sin(error)).add(ball.velocity, STRIKE.carry);
}
