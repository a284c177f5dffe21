import { MOTION } from '../../arenas/bodies/humanoid/poses.js';
import { CONTROL_SECONDS } from '../../arenas/bodies/humanoid/rig.js';
import { POSE } from '../../arenas/bodies/humanoid/skeleton.js';
import { Quat } from '../../arenas/math/quat.js';
import type { Random } from '../../arenas/math/random.js';
import { Vec3 } from '../../arenas/math/vec3.js';
import { RUNNING } from './tuning.js';

/** In m/s. It does not turn to face a slower wish. */
const IDLING = 0.3;

const vector = new Vec3();
const rotation = new Quat();

/** A footballer as a point that faces some way. Its `pose` and `motion` have only the root's part. */
export class Runner {
  readonly pose = new Float64Array(POSE.angles);
  readonly motion = new Float64Array(MOTION.spin);
  readonly place = new Vec3();
  readonly velocity = new Vec3();
  readonly facing = new Vec3();
  /** The velocity that it is making for, which lags behind its orders. */
  readonly wish = new Vec3();
  /** The way that it means to send the ball, which lags likewise. */
  readonly aim = new Vec3();
  /** Seconds until it is up again, and until it can strike the ball again. */
  readonly waits = { down: 0, strike: 0 };
  private readonly topSpeed: number;
  private readonly acceleration: number;
  private readonly turnRate: number;

  constructor(random: Random) {
    this.topSpeed = random.between(...RUNNING.topSpeed);
    this.acceleration = random.between(...RUNNING.acceleration);
    this.turnRate = random.between(...RUNNING.turnRate);
  }

  get isDown(): boolean {
    return this.waits.down > 0;
  }

  stand(pose: Float64Array): void {
    this.pose.set(pose.subarray(0, POSE.angles));
    this.place.set(pose[0], 0, pose[2]);
    this.facing.set(0, 0, 1).rotate(rotation.load(pose, POSE.rotation));
    this.velocity.scale(0);
    this.wish.scale(0);
    this.aim.scale(0);
    this.waits.down = this.waits.strike = 0;
  }

  /** Moves on by a control step. Returns how far, in m/s, its order was from what it had been making for. */
  run(wanted: Vec3): number {
    const { place, velocity, facing, wish, waits } = this;
    waits.down -= CONTROL_SECONDS;
    waits.strike -= CONTROL_SECONDS;
    wanted.scale(this.isDown ? 0 : Math.min(1, this.topSpeed / wanted.length()));
    wish.add(wanted.subtract(wish), RUNNING.readiness * CONTROL_SECONDS);

    const speed = wish.length();
    const ahead = speed > IDLING ? facing.dot(wish) / speed : 1;
    if (speed > IDLING && !this.isDown) {
      const aside = (facing.z * wish.x - facing.x * wish.z) / speed;
      const turn = this.turnRate * CONTROL_SECONDS * (ahead > 0 ? aside : Math.sign(aside) || 1);
      facing.set(facing.x + turn * facing.z, 0, facing.z - turn * facing.x).normalise();
    }
    vector.copy(wish).scale(Math.max(RUNNING.sideways, ahead)).subtract(velocity);
    velocity.add(vector, Math.min(1, (this.acceleration * CONTROL_SECONDS) / vector.length()));
    place.add(velocity, CONTROL_SECONDS);
    return wanted.length();
  }

  /** Writes `pose` and `motion`. */
  show(random: Random): void {
    const { place, velocity, facing, pose, motion } = this;
    const sway = RUNNING.sway * Math.min(1, velocity.length());
    [pose[0], pose[2]] = [place.x, place.z];
    rotation.identity().turn(1, Math.atan2(facing.x, facing.z)).store(pose, POSE.rotation);
    vector
      .set(random.between(-sway, sway), 0, random.between(-sway, sway))
      .add(velocity)
      .store(motion, MOTION.velocity);
  }
}
