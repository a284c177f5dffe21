import type { ActionField } from '../../../core/layout.js';

export const GRAVITY = 9.81;

/** A GT car with rear-wheel drive, anti-lock brakes and traction control. In SI units. */
export const CAR = {
  mass: 1300,
  halfWidth: 0.95,
  halfLength: 2.25,
  /** From the centre of mass to each axle, and to each side's tyres. */
  halfWheelbase: 1.35,
  halfTrack: 0.8,
  centreHeight: 0.3,
  power: 370_000,
  /** The engine's push at low speed, as an acceleration. */
  mostDrive: 6.5,
  /** Newtons for each (m/s)^2. */
  drag: 0.75,
  reverseSpeed: 8,
  /** Of the bodywork, in a collision. */
  friction: 0.4,
  restitution: 0.4,
} as const;

/**
 * `grip` is the most force for a unit of load. At a slip of `slipScale` radians, or with the brakes at 1/`braking`, a
 * tyre that never saturated would reach it. The rear gives way last, so the car understeers.
 */
export const FRONT = { grip: 1.45, slipScale: 0.05, braking: 2 } as const;
export const REAR = { grip: 1.6, slipScale: 0.025, braking: 1.2 } as const;

/** The acceleration that all four tyres together can never pass, in m/s^2. */
export const GRIP_LIMIT = (GRAVITY * (FRONT.grip + REAR.grip)) / 2;

const LOCK = { most: 0.55, slip: 0.06 };

/** The front wheels' angle at full steer. It narrows with speed, to a little more than the tyres can use. */
export const steeringLock = (speed: number): number =>
  Math.min(LOCK.most, (2 * CAR.halfWheelbase * GRIP_LIMIT) / (speed * speed) + LOCK.slip);

/** The engine's push at full throttle, in m/s^2. */
export const driveAt = (speed: number): number => Math.min(CAR.mostDrive, CAR.power / (CAR.mass * Math.abs(speed)));

/** What the air takes, in m/s^2. */
export const dragAt = (speed: number): number => (CAR.drag / CAR.mass) * speed * speed;

export const CAR_ACTION = [
  { name: 'acceleration', about: 'Throttle above 0 and brake below. At rest, the brake reverses', min: -1, max: 1 },
  { name: 'steer', about: 'Positive is to the left. The lock narrows with speed', min: -1, max: 1 },
] as const satisfies readonly ActionField[];
