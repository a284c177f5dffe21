import { CONTROL, KART_MODELS, turnRadius } from '../../../core/bodies/kart-model.js';
import { OBSERVED } from '../rules/observation.js';
import { distanceToBoards } from '../rules/rink.js';
import { atan2, clamp, length2 } from '../../../core/math/index.js';
import { TUNING } from './tuning.js';

/** The quickest off the mark and the tightest in a turn, which matters more here than top speed. */
export const WEIGHT = 'light';
const MODEL = KART_MODELS[WEIGHT];
const STALLED = { speed: 1, steps: 6, backOutSteps: 7 };

/** Gets one kart to where its team wants it. Points are in the team's frame. */
export class KartDriver {
  x = 0;
  z = 0;
  headingX = 0;
  headingZ = 1;
  speed = 0;
  private spin = 0;
  private stalledFor = 0;
  /** Steps left of pulling away from an obstacle: forwards if positive, backwards if negative. */
  private escape = 0;

  constructor(
    private readonly observationAt: number,
    private readonly actionAt: number,
  ) {}

  look(seen: Float32Array): void {
    const at = this.observationAt;
    this.x = seen[at + OBSERVED.position];
    this.z = seen[at + OBSERVED.position + 1];
    this.headingX = seen[at + OBSERVED.heading];
    this.headingZ = seen[at + OBSERVED.heading + 1];
    this.speed = seen[at + OBSERVED.velocity + 1];
    this.spin = seen[at + OBSERVED.spin];
  }

  bearingTo(x: number, z: number): number {
    const dx = x - this.x;
    const dz = z - this.z;
    return atan2(dx * this.headingZ - dz * this.headingX, dx * this.headingX + dz * this.headingZ);
  }

  /** A rough estimate: accelerate straight there, and pay for the turn. */
  secondsTo(x: number, z: number): number {
    const dx = x - this.x;
    const dz = z - this.z;
    const distance = length2(dx, dz) + 1e-6;
    const facing = (dx * this.headingX + dz * this.headingZ) / distance;
    const closing = this.speed * facing;
    const pickUp = TUNING.pickUp;
    const accelerating = (Math.sqrt(closing * closing + 2 * pickUp * distance) - closing) / pickUp;
    return Math.max(accelerating, distance / TUNING.topSpeed) + TUNING.turnCost * (1 - facing);
  }

  driveTo(x: number, z: number, speedLimit: number, actions: Float32Array): void {
    const { speed, actionAt } = this;
    const bearing = this.bearingTo(x, z);
    const distance = length2(x - this.x, z - this.z);
    // The steering lags, so aim by where the nose is about to point.
    const error = bearing - this.spin * TUNING.steerLead;
    const radius = turnRadius(MODEL, Math.abs(speed));
    const turnNeeded = (2 * radius * error) / (distance + 1e-6);
    const steer = clamp(TUNING.steerGain * error + TUNING.arcGain * turnNeeded, -1, 1);

    const tooTight = Math.abs(turnNeeded) > TUNING.tightestArc;
    const behind = Math.abs(bearing) > (speed < 0 ? TUNING.reverseUntil : TUNING.reverseBeyond);
    const backwards = this.escapeOr(behind || tooTight || speed > speedLimit || this.facesBoards(distance), speedLimit);

    actions[actionAt + CONTROL.steer] = speed < 0 ? -steer : steer;
    actions[actionAt + (backwards ? CONTROL.brake : CONTROL.acceleration)] = 1;
    actions[actionAt + CONTROL.nitro] = Number(Math.abs(bearing) < TUNING.nitroCone && speed > TUNING.nitroAbove);
    actions[actionAt + CONTROL.drift] = Number(Math.abs(bearing) > TUNING.driftBeyond);
  }

  private facesBoards(targetDistance: number): boolean {
    const ahead = Math.min(targetDistance, this.speed * TUNING.boardsWarning);
    return distanceToBoards(this.x + this.headingX * ahead, this.z + this.headingZ * ahead) < 0 && this.speed > 8;
  }

  /** A kart that pushes without moving is against something, and goes the other way for a moment. */
  private escapeOr(backwards: boolean, speedLimit: number): boolean {
    const stalled = Math.abs(this.speed) < STALLED.speed && speedLimit > STALLED.speed;
    this.stalledFor = stalled && this.escape === 0 ? this.stalledFor + 1 : 0;
    if (this.stalledFor >= STALLED.steps) this.escape = backwards ? STALLED.backOutSteps : -STALLED.backOutSteps;
    if (this.escape === 0) return backwards;
    const direction = Math.sign(this.escape);
    this.escape -= direction;
    return direction < 0;
  }
}
