import { clamp } from '../../../core/math/index.js';
import { GRIP_LIMIT } from '../rules/car-model.js';
import { Section, type Circuit } from '../rules/circuit/circuit.js';
import { racingLineOf, type RacingLine } from './racing-line.js';
import { speedProfileOf, type SpeedProfile } from './speed-profile.js';
import { TUNING } from './tuning.js';

/** What a driver has worked out about a circuit before racing on it. */
export class Study {
  private static readonly done = new WeakMap<Circuit, Study>();
  readonly line: RacingLine;
  readonly profile: SpeedProfile;
  /** The tangent of the line's heading against the course, at each of its points. */
  readonly slants: Float64Array;

  static of(circuit: Circuit): Study {
    if (!Study.done.has(circuit)) Study.done.set(circuit, new Study(circuit));
    return Study.done.get(circuit)!;
  }

  private constructor(readonly circuit: Circuit) {
    this.line = racingLineOf(circuit, TUNING.margin);
    const { x, z, spacing } = this.line;
    const cuts = Array.from(x, (_, point) => circuit.cut(point * spacing, new Section()));
    const grip = { turning: TUNING.turning * GRIP_LIMIT, braking: TUNING.braking * GRIP_LIMIT };
    this.profile = speedProfileOf(this.line, grip, (point) => circuit.slope[cuts[point].node]);
    this.slants = Float64Array.from(cuts, ({ forwardX, forwardZ }, point) => {
      const [dx, dz] = [x[(point + 1) % x.length] - x.at(point - 1)!, z[(point + 1) % x.length] - z.at(point - 1)!];
      return (dx * forwardZ - dz * forwardX) / (dx * forwardX + dz * forwardZ);
    });
  }

  /** The time that the profile takes from the line to a station, over any laps. */
  timeTo(station: number): number {
    const { times, seconds } = this.profile;
    const place = station / this.line.spacing;
    const laps = Math.floor(place / times.length);
    const point = Math.floor(place) - laps * times.length;
    const next = point + 1 < times.length ? times[point + 1] : seconds;
    return laps * seconds + times[point] + (place - Math.floor(place)) * (next - times[point]);
  }

  /** Reads an array of the line's or of the profile's between its points. */
  at(values: Float64Array, station: number): number {
    const place = this.circuit.withinLap(station) / this.line.spacing;
    const point = clamp(Math.floor(place), 0, values.length - 1);
    return values[point] + (place - point) * (values[(point + 1) % values.length] - values[point]);
  }
}
