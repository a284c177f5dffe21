import { dragAt, driveAt, GRAVITY } from '../rules/car-model.js';
import { curvatureAt, distanceOn, type RacingPath } from './racing-line.js';

/** Faster than any car goes, in m/s. */
const UNBOUNDED = 120;

/** The most acceleration to ask of the tyres, in m/s^2. Between the two, they share an ellipse. */
export interface Grip {
  readonly turning: number;
  readonly braking: number;
}

export interface SpeedProfile {
  readonly curvatures: Float64Array;
  /** The most at each point from which every later bend can still be made. */
  readonly limits: Float64Array;
  /** The same, where the engine can reach it. */
  readonly speeds: Float64Array;
  /** From the first point to each, at those speeds. */
  readonly times: Float64Array;
  /** Of the whole lap. */
  readonly seconds: number;
  /** The most speed that the next point can be reached with, from a speed at this one. */
  speedAfter(point: number, speed: number): number;
  /** The time to the next point, likewise. */
  secondsFrom(point: number, speed: number): number;
}

/** How fast a point mass with the car's engine and drag can follow a path. */
export function speedProfileOf(
  path: RacingPath,
  grip: Grip,
  slopeAt: (point: number) => number = () => 0,
): SpeedProfile {
  const count = path.x.length;
  const next = (point: number): number => (point + 1) % count;
  const curvatures = path.x.map((_, point) => curvatureAt(path, (point + count - 1) % count, point, next(point)));
  const lengths = path.x.map((_, point) => distanceOn(path, point, next(point)));
  const spareAt = (point: number, speed: number): number => {
    const used = (speed * speed * curvatures[point]) / grip.turning;
    return grip.braking * Math.sqrt(Math.max(0, 1 - used * used));
  };
  const resistance = (point: number, speed: number): number => dragAt(speed) + GRAVITY * slopeAt(point);
  const after = (speed: number, acceleration: number, point: number): number =>
    Math.sqrt(Math.max(1, speed * speed + 2 * acceleration * lengths[point]));

  // Twice round each way, since a lap has no first point.
  const limits = curvatures.map((curvature) => Math.min(UNBOUNDED, Math.sqrt(grip.turning / Math.abs(curvature))));
  for (let at = 2 * count - 1; at >= 0; at--) {
    const [point, speed] = [at % count, limits[next(at)]];
    limits[point] = Math.min(limits[point], after(speed, spareAt(next(at), speed) + resistance(point, speed), point));
  }
  const speedAfter = (point: number, speed: number): number => {
    const push = Math.min(driveAt(speed), spareAt(point, speed)) - resistance(point, speed);
    return Math.min(limits[next(point)], after(speed, push, point));
  };
  const secondsFrom = (point: number, speed: number): number =>
    (2 * lengths[point]) / (speed + speedAfter(point, speed));
  const speeds = limits.slice();
  for (let at = 0; at < 2 * count; at++) speeds[next(at)] = speedAfter(at % count, speeds[at % count]);

  let seconds = 0;
  const times = speeds.map((speed, point) => (seconds += secondsFrom(point, speed)) - secondsFrom(point, speed));
  return { curvatures, limits, speeds, times, seconds, speedAfter, secondsFrom };
}
