import { approach, atan2, clamp, length2, sin, wrapAngle } from '../../../core/math/index.js';
import { CAR, dragAt, driveAt, GRAVITY, GRIP_LIMIT, steeringLock } from '../rules/car-model.js';
import { Section } from '../rules/circuit/circuit.js';
import { OBSERVED } from '../rules/observation.js';
import { STEP_SECONDS } from '../rules/options.js';
import type { Study } from './study.js';
import type { Traffic } from './traffic.js';
import { TUNING } from './tuning.js';

/** How fast it moves its lane across the course, in m/s. */
const LANE_CHANGE = 1.6;
/** Off its line a bend is tighter than it planned for, so each metre costs this share of the speed, up to `most`. */
const OFF_LINE = { free: 0.7, slowing: 0.04, most: 0.15 };
/** In m/s: on the grass, or pointing further than `astray` radians from where it should. */
const RECOVERY = { speed: 14, turningSpeed: 6, astray: 0.8, steepest: 0.6 };
/** After this many steps below this speed, it backs off for as many again. */
const STUCK = { steps: 12, speed: 1 };
/** It creeps round a car that has stopped, in m/s. */
const CREEP = 2.5;
const LEAST_SPEED = 3;

/** One car of `pursuit` or of `blocker`. */
export class RaceDriver {
  private readonly section = new Section();
  /** How far its lane is to the left of the racing line. It starts wherever the car does. */
  private shift?: number;
  /** Counts up while it stands still, and from below zero while it backs off. */
  private stuckFor = 0;

  constructor(
    private readonly study: Study,
    private readonly traffic: Traffic,
  ) {}

  drive(seen: Float32Array, at: number, actions: Float32Array, to: number): void {
    const { study, traffic } = this;
    const station = seen[at + OBSERVED.progress] * study.circuit.length;
    const speed = Math.max(LEAST_SPEED, length2(seen[at + OBSERVED.velocity], seen[at + OBSERVED.velocity + 2]));
    const line = study.at(study.line.offsets, station);
    const offLine = seen[at + OBSERVED.offset] - line;
    const aim = TUNING.aimMetres + TUNING.aimSeconds * speed;
    const lineAhead = study.at(study.line.offsets, station + aim);
    traffic.read(seen, at, lineAhead, study.circuit.cut(station + aim, this.section));
    this.shift = approach(this.shift ?? offLine, traffic.lane - lineAhead, LANE_CHANGE * STEP_SECONDS);
    this.shift = clamp(this.shift, traffic.rightmost - lineAhead, traffic.leftmost - lineAhead);

    // Pure pursuit of a point on the line's tangent. The line's own curvature comes on top, so no corner is cut.
    const drift = atan2(seen[at + OBSERVED.velocity], Math.max(LEAST_SPEED, seen[at + OBSERVED.velocity + 2]));
    const rejoining = clamp(atan2(this.shift - offLine, aim), -RECOVERY.steepest, RECOVERY.steepest);
    const wanted = atan2(study.at(study.slants, station), 1) + rejoining;
    const bearing = wrapAngle(wanted - seen[at + OBSERVED.heading] - drift);
    const bend = study.at(study.profile.curvatures, station + TUNING.steerLead * speed);
    const curvature = bend + (2 * sin(clamp(bearing, -Math.PI / 2, Math.PI / 2))) / aim;

    const caution = clamp(
      OFF_LINE.slowing * (Math.max(Math.abs(offLine), Math.abs(this.shift)) - OFF_LINE.free),
      0,
      OFF_LINE.most,
    );
    let target =
      (1 - caution) * study.at(study.profile.limits, station + (TUNING.pedalLead + TUNING.pedalSeconds) * speed);
    target = Math.min(target, Math.max(CREEP, traffic.topSpeed));
    if (seen[at + OBSERVED.offCourse] > 0) target = Math.min(target, Math.max(RECOVERY.speed, speed - 1));
    if (Math.abs(bearing) > RECOVERY.astray) target = Math.min(target, RECOVERY.turningSpeed);

    const isBacking = this.mustBackOff(seen[at + OBSERVED.velocity + 2]);
    actions[to] = isBacking ? -1 : pedalFor(target, seen, at);
    actions[to + 1] = isBacking
      ? -Math.sign(bearing)
      : steerFor(curvature, speed, seen[at + OBSERVED.angularVelocity + 1]);
  }

  private mustBackOff(speed: number): boolean {
    this.stuckFor = this.stuckFor < 0 || Math.abs(speed) < STUCK.speed ? this.stuckFor + 1 : 0;
    if (this.stuckFor > STUCK.steps) this.stuckFor = -STUCK.steps;
    return this.stuckFor < 0;
  }
}

function steerFor(curvature: number, speed: number, spin: number): number {
  const shareOfGrip = clamp((curvature * speed * speed) / GRIP_LIMIT, -1, 1);
  const shortfall = (shareOfGrip * GRIP_LIMIT) / (speed * speed) - spin / speed;
  const angle = 2 * CAR.halfWheelbase * (curvature + TUNING.yawGain * shortfall) + TUNING.understeer * shareOfGrip;
  return clamp(angle / steeringLock(speed), -1, 1);
}

function pedalFor(target: number, seen: Float32Array, at: number): number {
  const speed = seen[at + OBSERVED.velocity + 2];
  const push = (target - speed) / TUNING.pedalSeconds + dragAt(speed) + GRAVITY * seen[at + OBSERVED.incline];
  if (push < 0) return Math.max(-1, push / TUNING.brakeBite);
  const sliding = Math.abs(seen[at + OBSERVED.slipAngles + 2]) / TUNING.slide;
  return Math.min(push / driveAt(speed), clamp(2 - sliding, 0, 1));
}
