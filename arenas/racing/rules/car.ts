import { approach, atan2, clamp, cos, length2, sin } from '../../../core/math/index.js';
import type { PlanarBody, PlanarWorld } from '../../../core/physics/planar-world.js';
import { CAR, dragAt, driveAt, FRONT, GRAVITY, REAR, steeringLock } from './car-model.js';
import { Section, type Circuit } from './circuit/circuit.js';

export const TYRES = ['frontLeft', 'frontRight', 'rearLeft', 'rearRight'];

/** Its share of the road's grip, and how it holds a tyre back, in 1/s. */
const GRASS = { grip: 0.65, drag: 0.08 };
/** How far the steering moves in a second, where lock to lock is 2. */
const STEERING_RATE = 8;
/** Slip is measured against at least this speed, in m/s. Any less, and a tyre would be too stiff for the step. */
const CRAWL = 8;
/** Below this speed, in m/s, the brakes fade into reverse gear. */
const STANDSTILL = 1;
/** The share of its drag that a car loses right behind another. */
const SLIPSTREAM_SAVING = 0.5;
/** How quickly load follows acceleration, in 1/s. It stands for the springs. */
const LOAD_RATE = 12;
const TYRES_OUT = 3;
/** Rapier gives the body the inertia of an even slab. This is that, for each kilogram. */
const INERTIA = (CAR.halfWidth * CAR.halfWidth + CAR.halfLength * CAR.halfLength) / 3;

/** One car on a circuit. Its own frame has +z ahead and +x to the left. */
export class Car {
  readonly body: PlanarBody;
  /** The circuit where the car is. */
  readonly section = new Section();
  readonly state = {
    station: 0,
    /** Metres to the left of the centre line. */
    offset: 0,
    forwardX: 0,
    forwardZ: 1,
    wheel: 0,
    /** The acceleration that the springs have caught up with, in the car's frame. */
    leanX: 0,
    leanZ: 0,
    slipstream: 0,
    tyresOut: 0,
    /** Each tyre's load for a kilogram of car, in m/s^2, and the tangent of its slip angle. */
    loads: TYRES.map(() => GRAVITY / TYRES.length),
    slips: TYRES.map(() => 0),
  };

  constructor(
    private readonly world: PlanarWorld,
    private readonly circuit: Circuit,
  ) {
    this.body = world.add(CAR, CAR);
  }

  get speed(): number {
    return length2(this.body.vx, this.body.vz);
  }

  get isOffCourse(): boolean {
    return this.state.tyresOut >= TYRES_OUT;
  }

  /** The sine of its heading against the course, positive to the left. */
  get across(): number {
    return this.state.forwardX * this.section.forwardZ - this.state.forwardZ * this.section.forwardX;
  }

  /** The cosine of the same. */
  get along(): number {
    return this.state.forwardX * this.section.forwardX + this.state.forwardZ * this.section.forwardZ;
  }

  get slope(): number {
    return this.circuit.slope[this.section.node];
  }

  /** In m/s. */
  get climb(): number {
    return this.slope * (this.body.vx * this.section.forwardX + this.body.vz * this.section.forwardZ);
  }

  /** `angle` is against the course. */
  place(station: number, offset: number, angle: number, speed: number): void {
    const { body, state } = this;
    const { x, z, forwardX, forwardZ } = this.circuit.cut(station, this.section);
    const heading = atan2(forwardX, forwardZ) + angle;
    this.world.place(body, x + offset * forwardZ, z - offset * forwardX, heading);
    Object.assign(body, { vx: speed * sin(heading), vz: speed * cos(heading) });
    Object.assign(state, { station, wheel: 0, leanX: 0, leanZ: 0, slipstream: 0 });
    state.slips.fill(0);
    this.followBody();
  }

  /** Call whenever the body has moved. */
  followBody(): void {
    const { body, state, section, circuit } = this;
    state.forwardX = sin(body.heading);
    state.forwardZ = cos(body.heading);
    state.station = circuit.follow(state.station, section, body.x, body.z);
    circuit.cut(state.station, section);
    state.offset = (body.x - section.x) * section.forwardZ - (body.z - section.z) * section.forwardX;
    state.tyresOut = 0;
    for (let tyre = 0; tyre < TYRES.length; tyre++) if (this.isOnGrass(tyre)) state.tyresOut++;
  }

  /** Changes the body's velocities by what the tyres, the air and the slope do in `seconds`. */
  drive(pedal: number, steer: number, seconds: number): void {
    const { body, state, section, speed } = this;
    const { forwardX, forwardZ, loads, slips } = state;
    const sideways = body.vx * forwardZ - body.vz * forwardX;
    const ahead = body.vx * forwardX + body.vz * forwardZ;
    state.wheel = approach(state.wheel, steer, STEERING_RATE * seconds);
    const angle = state.wheel * steeringLock(speed);
    const steerSin = sin(angle);
    const steerCos = cos(angle);
    const isReversing = pedal < 0 && ahead < STANDSTILL;
    const engine = pedal * driveAt(ahead) * (isReversing ? Math.max(0, 1 + ahead / CAR.reverseSpeed) : 1);
    const brake = pedal < 0 && !isReversing ? pedal : 0;
    this.shareLoad();

    let pushX = 0;
    let pushZ = 0;
    let torque = 0;
    for (let tyre = 0; tyre < TYRES.length; tyre++) {
      const isFront = tyre < 2;
      const axle = isFront ? FRONT : REAR;
      const x = sideOf(tyre) * CAR.halfTrack;
      const z = endOf(tyre) * CAR.halfWheelbase;
      const turnSin = isFront ? steerSin : 0;
      const turnCos = isFront ? steerCos : 1;
      const rolling = (sideways + body.spin * z) * turnSin + (ahead - body.spin * x) * turnCos;
      const sliding = (sideways + body.spin * z) * turnCos - (ahead - body.spin * x) * turnSin;
      slips[tyre] = sliding / Math.max(CRAWL, Math.abs(rolling));

      // What is asked of the tyre, along it and across it, as shares of its grip. Together they saturate at 1.
      const driven = isFront || brake < 0 ? 0 : engine / (REAR.grip * (loads[2] + loads[3]));
      const lengthways = brake * axle.braking + driven;
      const crossways = -slips[tyre] / axle.slipScale;
      const demand = lengthways * lengthways + crossways * crossways;
      const isOnGrass = state.tyresOut > 0 && this.isOnGrass(tyre);
      const grip = (loads[tyre] * axle.grip * (isOnGrass ? GRASS.grip : 1)) / Math.sqrt(Math.sqrt(1 + demand * demand));
      const pull = grip * lengthways - (isOnGrass ? (GRASS.drag * rolling) / TYRES.length : 0);
      const forceX = pull * turnSin + grip * crossways * turnCos;
      const forceZ = pull * turnCos - grip * crossways * turnSin;
      pushX += forceX;
      pushZ += forceZ;
      torque += z * forceX - x * forceZ;
    }

    state.leanX += (pushX - state.leanX) * LOAD_RATE * seconds;
    state.leanZ += (pushZ - state.leanZ) * LOAD_RATE * seconds;
    const air = (dragAt(speed) * (1 - SLIPSTREAM_SAVING * state.slipstream)) / (speed || 1);
    const downhill = -GRAVITY * this.slope;
    body.vx += (pushX * forwardZ + pushZ * forwardX + downhill * section.forwardX - air * body.vx) * seconds;
    body.vz += (pushZ * forwardZ - pushX * forwardX + downhill * section.forwardZ - air * body.vz) * seconds;
    body.spin += (torque / INERTIA) * seconds;
  }

  /** Braking loads the front tyres, and turning loads the outer ones. */
  private shareLoad(): void {
    const { leanX, leanZ, loads } = this.state;
    const rearwards = (leanZ * CAR.centreHeight) / (GRAVITY * CAR.halfWheelbase);
    const rightwards = clamp((leanX * CAR.centreHeight) / (GRAVITY * CAR.halfTrack), -1, 1);
    for (let tyre = 0; tyre < TYRES.length; tyre++) {
      loads[tyre] = (GRAVITY / TYRES.length) * (1 - endOf(tyre) * rearwards) * (1 - sideOf(tyre) * rightwards);
    }
  }

  private isOnGrass(tyre: number): boolean {
    const out = sideOf(tyre) * CAR.halfTrack * this.along + endOf(tyre) * CAR.halfWheelbase * this.across;
    return this.state.offset + out > this.section.left || this.state.offset + out < -this.section.right;
  }
}

const sideOf = (tyre: number): number => (tyre % 2 === 0 ? 1 : -1);
const endOf = (tyre: number): number => (tyre < 2 ? 1 : -1);
