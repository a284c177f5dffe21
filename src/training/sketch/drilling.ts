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
  result.add(across, detour * STEERING.beside).scale(RUNNING.withBall);
  return result.add(way, RUNNING.drive * (1 - astray)).add(gap.set(ball.velocity.x, 0, ball.velocity.z));
}

/** The ball's new velocity, if the runner strikes it in this step. It goes where the runner has been aiming of late. */
export function strike({ drill, target }: Order, runner: Runner, ball: SketchedBall, random: Random): Vec3 | undefined {
  const { aim, waits } = runner;
  const distance = levelGap(ball.position, target, way).length();
  way.normalise();
  aim.add(
    gap
      .copy(way)
      .scale(Number(drill !== 'follow'))
      .subtract(aim),
    RUNNING.readiness * CONTROL_SECONDS,
  );
  if (drill === 'follow' || runner.isDown || waits.strike > 0) return undefined;
  if (levelGap(runner.place, ball.position, gap).length() > STRIKE.reach) return undefined;
  if (Math.min(gap.normalise().dot(way), runner.facing.dot(way)) < Math.cos(STRIKE.offLine)) return undefined;
  const delay = STRIKE.delay * (1 + ball.velocity.dot(ball.velocity) / STRIKE.halvedAt ** 2);
  if (random.next() > CONTROL_SECONDS / delay) return undefined;

  waits.strike = STRIKE.recovery;
  // An aim that has wavered is short.
  const isClean = random.next() < (STRIKE.clean * aim.dot(aim)) / (1 + ball.velocity.length() / STRIKE.halvedAt);
  const kind = drill === 'dribble' ? drill : 'kick';
  const {
    speed: [least, most],
    error,
  } = STRIKE.outcomes[isClean ? kind : 'mishit'];
  const speed = Math.min(random.between(least, most), kind === 'dribble' ? least + distance / ROLL : Infinity);
  const turn = random.between(-error, error) + random.between(-error, error);
  way.copy(aim).normalise();
  result.copy(way).scale(speed * Math.cos(turn));
  return result.add(across.set(way.z, 0, -way.x), speed * Math.sin(turn)).add(ball.velocity, STRIKE.carry);
}
