import { ORDER_SECONDS } from '../skills/controller.js';
import { DRILLS } from '../skills/names.js';
import { attackSign, type Pitch } from '../rules/pitch.js';
import { clamp } from '../../../core/math/scalar.js';
import { Vec3 } from '../../../core/math/vec3.js';

/** A player loses its balance this many steps before it counts as fallen. */
export const STUMBLE_STEPS = 3;
/** In steps. Anything longer ago is as good as forgotten. */
const LONG_AGO = 50;

/** A footballer as a point that faces some way, with what it has lately done. A step is one order. */
export class PointPlayer {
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
  receive(orders: Float32Array, at: number): void {
    const { halfWidth, halfLength } = this.pitch;
    [this.lastDrill, this.drill] = [this.drill, orders[at]];
    if (DRILLS[this.drill] === 'shoot') this.target.set(0, 0, halfLength);
    else
      this.target.set(clamp(orders[at + 1], -halfWidth, halfWidth), 0, clamp(orders[at + 2], -halfLength, halfLength));
    this.target.scale(attackSign(this.team));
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
