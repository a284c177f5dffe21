import { approach, cos, length2, sin } from '../math/index.js';
import type { PlanarBody, PlanarWorld } from '../physics/planar-world.js';
import { CONTROL, KART_OUTLINE, turnRadius, type KartModel } from './kart-model.js';

/** Not published. Fitted so that bots trained in SuperTuxKart can dribble the puck, as they do there. */
const BODYWORK = { friction: 0.5, restitution: 0.3 };

export const NITRO_TANK = 20;
const NITRO_SPEED = 5;
const NITRO_FORCE = 1.2;

// In m/s², and rad/s² for the last.
const BRAKING = 16;
const COASTING = 1.5;
const SIDE_GRIP = 55;
const YAW_GRIP = 25;

const SECONDS_TO_HALF_LOCK = 0.17;
const SECONDS_FROM_HALF_TO_FULL_LOCK = 0.28;
const SECONDS_TO_CENTRE = 0.1;

const SKID_MIN_SPEED = 10;
const SKID_TIGHTENING = 1.5;
const SKID_BOOST_FORCE = 1.5;
const SKID_BOOSTS = [
  { heldFor: 3, speed: 6.5, seconds: 4 },
  { heldFor: 1, speed: 4.5, seconds: 3 },
];

/** The engine's force, as a share of first gear's, at a share of top speed. */
function gearing(share: number): number {
  return (share < 0.1 ? 2.4 : share < 0.25 ? 2 : share < 0.45 ? 1.7 : share < 0.7 ? 1.4 : 1.2) / 2.4;
}

/** Turns a driver's controls into the velocities of a planar body. Rapier then moves it and resolves its contacts. */
export class Kart {
  readonly body: PlanarBody;
  /** All that a snapshot needs beyond the body. `forwardX` and `forwardZ` spare everyone a sine and a cosine. */
  readonly state = { forwardX: 0, forwardZ: 1, wheel: 0, nitro: NITRO_TANK, skid: 0, boost: 0, boostSpeed: 0 };

  constructor(
    private readonly world: PlanarWorld,
    readonly model: KartModel,
  ) {
    this.body = world.add(KART_OUTLINE, { ...BODYWORK, mass: model.mass });
  }

  place(x: number, z: number, heading: number, speed = 0): void {
    const { body, state } = this;
    this.world.place(body, x, z, heading);
    Object.assign(state, { wheel: 0, skid: 0, boost: 0 });
    this.followBody();
    body.vx = speed * state.forwardX;
    body.vz = speed * state.forwardZ;
  }

  /** Call after each step of the world. */
  followBody(): void {
    this.state.forwardX = sin(this.body.heading);
    this.state.forwardZ = cos(this.body.heading);
  }

  /** Reads this kart's controls from `actions`, starting at `at`. */
  drive(actions: Float32Array, at: number, seconds: number): void {
    const { body, state } = this;
    const { forwardX, forwardZ } = state;
    const rolling = body.vx * forwardX + body.vz * forwardZ;
    const sliding = approach(body.vx * forwardZ - body.vz * forwardX, 0, SIDE_GRIP * seconds);

    this.turnWheel(actions[at + CONTROL.steer], seconds);
    this.skid(actions[at + CONTROL.drift] > 0 && rolling >= SKID_MIN_SPEED, seconds);
    const speed = this.roll(rolling, actions, at, seconds);
    const curvature =
      (state.wheel * (state.skid === 0 ? 1 : SKID_TIGHTENING)) / turnRadius(this.model, Math.abs(speed));

    body.vx = speed * forwardX + sliding * forwardZ;
    body.vz = speed * forwardZ - sliding * forwardX;
    body.spin = approach(body.spin, speed * curvature, YAW_GRIP * seconds);
  }

  halt(): void {
    this.body.vx = this.body.vz = this.body.spin = 0;
  }

  /** From the kart's outline to a point. */
  distanceTo(x: number, z: number): number {
    const { forwardX, forwardZ } = this.state;
    const { halfWidth, halfLength } = KART_OUTLINE;
    const dx = x - this.body.x;
    const dz = z - this.body.z;
    const aside = Math.max(0, Math.abs(dx * forwardZ - dz * forwardX) - halfWidth);
    const ahead = Math.max(0, Math.abs(dx * forwardX + dz * forwardZ) - halfLength);
    return length2(aside, ahead);
  }

  private turnWheel(steer: number, seconds: number): void {
    const { state } = this;
    if ((steer - state.wheel) * state.wheel < 0) {
      state.wheel = approach(state.wheel, steer * state.wheel > 0 ? steer : 0, seconds / SECONDS_TO_CENTRE);
      return;
    }
    const halfLockTakes = Math.abs(state.wheel) < 0.5 ? SECONDS_TO_HALF_LOCK : SECONDS_FROM_HALF_TO_FULL_LOCK;
    state.wheel = approach(state.wheel, steer, (0.5 * seconds) / halfLockTakes);
  }

  /** `state.skid` counts the seconds of one unbroken skid, signed by its direction. */
  private skid(wanted: boolean, seconds: number): void {
    const { state } = this;
    state.boost = Math.max(0, state.boost - seconds);
    if (wanted && state.wheel !== 0 && state.wheel * state.skid >= 0) {
      state.skid += Math.sign(state.wheel) * seconds;
    } else if (state.skid !== 0) {
      const earned = SKID_BOOSTS.find(({ heldFor }) => Math.abs(state.skid) >= heldFor);
      if (earned) Object.assign(state, { boost: earned.seconds, boostSpeed: earned.speed });
      state.skid = 0;
    }
  }

  private roll(speed: number, actions: Float32Array, at: number, seconds: number): number {
    const { model, state } = this;
    const throttle = actions[at + CONTROL.acceleration];
    if (throttle === 0) {
      if (actions[at + CONTROL.brake] === 0) return approach(speed, 0, COASTING * seconds);
      return approach(speed, -model.topSpeed * model.reverseShare, (speed > 0 ? BRAKING : model.launch) * seconds);
    }
    if (speed < 0) return speed + throttle * BRAKING * seconds;

    let topSpeed = model.topSpeed;
    let push = throttle * model.launch * gearing(speed / topSpeed);
    if (actions[at + CONTROL.nitro] > 0 && state.nitro > 0) {
      state.nitro = Math.max(0, state.nitro - seconds);
      topSpeed += NITRO_SPEED;
      push *= NITRO_FORCE;
    }
    if (state.boost > 0) {
      topSpeed += state.boostSpeed;
      push *= SKID_BOOST_FORCE;
    }
    return approach(speed, topSpeed, (speed > topSpeed ? model.launch : push) * seconds);
  }
}
