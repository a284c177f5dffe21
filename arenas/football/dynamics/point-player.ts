import { ORDER_SECONDS } from '../skills/controller.js';
import { headingOf } from '../../../core/bodies/humanoid/heading.js';
import { forwardKinematics, FRAMES_SIZE } from '../../../core/bodies/humanoid/kinematics.js';
import { MOTION, standingPose, STILL } from '../../../core/bodies/humanoid/poses.js';
import { POSE } from '../../../core/bodies/humanoid/skeleton.js';
import { Quat, Vec3, type Random } from '../../../core/math/index.js';
import type { Footballer } from '../rules/field.js';
import { teamsOf, type FootballOptions } from '../rules/options.js';
import { attackSign, pitchOf, type Pitch } from '../rules/pitch.js';
import { ORDER_AT } from '../skills/orders.js';
import { basicDrillOf, ORDER_CUES, targetOf, type Surroundings } from '../skills/cues.js';

/** A player loses its balance this many steps before it counts as fallen. */
export const STUMBLE_STEPS = 3;
/** In steps. Anything longer ago is as good as forgotten. */
const LONG_AGO = 50;
/** In m/s: the most by which a running pelvis sways about its mean velocity. */
const SWAY = 0.6;
const STANDING = standingPose();

const [rotation, vector] = [new Quat(), new Vec3()];
const seen = { place: new Vec3(), ball: { position: new Vec3(), velocity: new Vec3() } };

/** A footballer as a point that faces some way, with what it has lately done. A step is one order. */
export class PointPlayer implements Footballer {
  /** It glides about at ease, and sinks to its hips when it has fallen. */
  readonly pose = STANDING.slice();
  readonly motion = new Float64Array(MOTION.size);
  readonly place = new Vec3();
  readonly facing = new Vec3();
  /** Over the last step, and over the one before. */
  readonly velocity = new Vec3();
  readonly earlierVelocity = new Vec3();
  /** In the world's frame. */
  readonly target = new Vec3();
  /** Fading memories: of where it was sent, of the way to send the ball, and of what may have upset its balance. */
  readonly wish = new Vec3();
  readonly aim = new Vec3();
  readonly upsets = { switches: 0, swerves: 0, bumps: 0 };
  drill = 0;
  lastDrill = 0;
  /** From the stumble until it is up again. */
  isDown = false;
  /** The steps since it went down or got up, and since the ball met it. */
  readonly since = { footing: LONG_AGO, contact: LONG_AGO };

  constructor(
    private readonly pitch: Pitch,
    private readonly team: number,
  ) {}

  get hasFallen(): boolean {
    return this.isDown && this.since.footing >= STUMBLE_STEPS;
  }

  get frames(): Float64Array<ArrayBuffer> {
    const frames = new Float64Array(FRAMES_SIZE);
    forwardKinematics(this.pose, frames);
    return frames;
  }

  /** It stands up, unless the pose is that of a fallen point. */
  setPose(pose: ArrayLike<number>, motion = STILL): void {
    this.pose.set(pose);
    this.motion.set(motion);
    if (pose[1] > 0) this.isDown = false;
    this.kickOff(vector.set(pose[0], 0, pose[2]), headingOf(pose, this.facing));
    this.earlierVelocity.copy(this.velocity.load(motion));
  }

  /** Brings its pose and motion up to date. */
  show(random: Random): void {
    const { place, facing, velocity, pose } = this;
    const sway = SWAY * Math.min(1, velocity.length());
    vector.set(place.x, this.hasFallen ? 0 : STANDING[1], place.z).store(pose, POSE.position);
    rotation.identity().turn(1, Math.atan2(facing.x, facing.z)).store(pose, POSE.rotation);
    vector
      .set(random.between(-sway, sway), 0, random.between(-sway, sway))
      .add(velocity)
      .store(this.motion, MOTION.velocity);
  }

  /** One that has fallen stays so. */
  kickOff(place: Vec3, facing: Vec3): void {
    this.place.copy(place);
    this.facing.copy(facing);
    for (const vector of [this.velocity, this.earlierVelocity, this.wish, this.aim]) vector.scale(0);
    this.upsets.switches = this.upsets.swerves = this.upsets.bumps = 0;
    this.since.contact = LONG_AGO;
    if (!this.hasFallen) [this.isDown, this.since.footing] = [false, LONG_AGO];
  }

  /** Takes the drill's number and the target from an action of the level `drill`. */
  receive(
    orders: Float32Array,
    at: number,
    { position, velocity }: Surroundings['ball'],
    all: readonly PointPlayer[],
  ): void {
    const sign = attackSign(this.team);
    seen.place.copy(this.place).scale(sign);
    seen.ball.position.set(sign * position.x, position.y, sign * position.z);
    seen.ball.velocity.set(sign * velocity.x, velocity.y, sign * velocity.z);
    [this.lastDrill, this.drill] = [this.drill, basicDrillOf(ORDER_CUES[orders[at]])];
    const mate = ORDER_CUES[orders[at]].name === 'pass' ? this.mateAmong(all, orders[at + ORDER_AT.to]) : undefined;
    targetOf(orders, at, { pitch: this.pitch, place: seen.place, ball: seen.ball, mate }, this.target).scale(sign);
    // The model is of shots at the middle of the goal.
    if (ORDER_CUES[orders[at]].name === 'shoot') this.target.x = 0;
  }

  /** The team-mate with this index in the side, or else the nearest, in the team's frame. */
  private mateAmong(all: readonly PointPlayer[], index: number): Surroundings['mate'] {
    const side = all.filter(({ team }) => team === this.team);
    const gapTo = ({ place }: PointPlayer): number => vector.copy(place).subtract(this.place).length();
    const mates = side.filter((other) => other !== this).sort((one, other) => gapTo(one) - gapTo(other));
    const mate = mates.includes(side[index]) ? side[index] : mates[0];
    const inFrame = (given: Vec3): Vec3 => new Vec3().add(given, attackSign(this.team));
    return mate && { position: inFrame(mate.place), velocity: inFrame(mate.velocity) };
  }

  /** Ends a step. */
  move(velocity: Vec3, facing: Vec3, isDown: boolean, metBall: boolean): void {
    const { since } = this;
    this.earlierVelocity.copy(this.velocity);
    this.place.add(this.velocity.copy(velocity), ORDER_SECONDS);
    this.facing.copy(facing);
    since.footing = isDown === this.isDown ? Math.min(since.footing + 1, LONG_AGO) : 0;
    since.contact = metBall ? 0 : Math.min(since.contact + 1, LONG_AGO);
    this.isDown = isDown;
  }
}

export const pointPlayers = (options: FootballOptions): PointPlayer[] =>
  teamsOf(options).flatMap((length, team) => Array.from({ length }, () => new PointPlayer(pitchOf(options), team)));
