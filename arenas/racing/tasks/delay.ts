import { Study } from '../bots/study.js';
import type { Circuit } from '../rules/circuit/circuit.js';

/** Each point's speeds, from rest to its limit, are tabled in this many steps. */
const STEPS = 40;

const tables = new WeakMap<Study, Delays>();

/** The seconds that a car with this speed at this station will lose to a quick lap, or gain on it, if driven perfectly. */
export function delayOf(circuit: Circuit, station: number, speed: number): number {
  const study = Study.of(circuit);
  if (!tables.has(study)) tables.set(study, new Delays(study));
  const delays = tables.get(study)!;
  const place = circuit.withinLap(station) / study.line.spacing;
  const point = Math.floor(place);
  const here = delays.at(point, speed);
  return here + (place - point) * (delays.at(point + 1, speed) - here);
}

/** Worked out backwards, twice round the lap: a point's delay is that of the next, and what is lost on the way there. */
class Delays {
  private readonly table: Float32Array;

  constructor(private readonly study: Study) {
    const { limits, speeds, speedAfter, secondsFrom } = study.profile;
    const table = (this.table = new Float32Array(limits.length * (STEPS + 1)));
    for (let at = 2 * limits.length - 1; at >= 0; at--) {
      const point = at % limits.length;
      const first = point * (STEPS + 1);
      for (let step = 0; step <= STEPS; step++) {
        const speed = (limits[point] * step) / STEPS;
        table[first + step] = secondsFrom(point, speed) + this.at(point + 1, speedAfter(point, speed));
      }
      const onTime = this.at(point, speeds[point]);
      for (let step = 0; step <= STEPS; step++) table[first + step] -= onTime;
    }
  }

  /** Speed beyond the limit has to be braked away, and is worth nothing. */
  at(point: number, speed: number): number {
    const { limits } = this.study.profile;
    const place = STEPS * Math.min(1, speed / limits[point % limits.length]);
    const step = Math.min(STEPS - 1, Math.floor(place));
    const at = (point % limits.length) * (STEPS + 1) + step;
    return this.table[at] + (place - step) * (this.table[at + 1] - this.table[at]);
  }
}
