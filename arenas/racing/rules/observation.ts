// Everything is in the car's level frame: +z ahead, +x to the left, where positive steer leads, and +y up.
import { offsetsOf, VECTOR, type Field } from '../../../core/layout.js';
import { atan2 } from '../../../core/math/index.js';
import { CAR } from './car-model.js';
import { TYRES, type Car } from './car.js';
import { Section, type Circuit } from './circuit/circuit.js';
import type { Entry } from './entry.js';
import type { RacingOptions } from './options.js';

interface Race {
  readonly circuit: Circuit;
  readonly entries: readonly Entry[];
  readonly setup: { readonly options: RacingOptions };
  readonly track: unknown;
  positionOf(entry: Entry): number;
}

/** The points of each line are `seconds` apart at the car's speed, or at `leastSpeed` if that is more. */
export const COURSE = { points: 60, seconds: 0.1, leastSpeed: 15 };
/** How many other cars are shown each way, and up to how many metres along the course. */
export const NEARBY = { cars: 4, ahead: 150, behind: 50 };
const OTHER_CAR_LEGEND = {
  present: '1 if a car fills this row. Otherwise all are 0.',
  rival: '1 if it is of another team',
  gap: 'How far it is ahead, along the course',
  offset: 'How far it is to the left of the centre line',
  x: 'How far it is to the left of this car',
  y: 'The same, above',
  z: 'The same, ahead',
  vx: "Its velocity less this car's, to the left",
  vy: 'The same, upwards',
  vz: 'The same, ahead',
  ax: "Its acceleration less this car's, to the left",
  ay: 'The same, upwards',
  az: 'The same, ahead',
};
export const OTHER_CAR = Object.keys(OTHER_CAR_LEGEND);

const perTyre = { shape: [TYRES.length], labels: TYRES };
const line = { unit: 'm', shape: [COURSE.points, 3], labels: VECTOR.labels };
const cars = {
  unit: 'm, m/s, m/s^2',
  shape: [NEARBY.cars, OTHER_CAR.length],
  labels: OTHER_CAR,
  legend: OTHER_CAR_LEGEND,
};

export const OBSERVATION = [
  { name: 'velocity', about: "The car's velocity", unit: 'm/s', ...VECTOR },
  { name: 'angularVelocity', about: 'Its rates of pitch, yaw and roll', unit: 'rad/s', ...VECTOR },
  { name: 'acceleration', about: 'Its mean acceleration over the last step', unit: 'm/s^2', ...VECTOR },
  { name: 'tyreLoads', about: 'The load on each tyre', unit: 'N', ...perTyre },
  { name: 'slipAngles', about: "Each tyre's slip angle, positive as it slides to the left", unit: 'rad', ...perTyre },
  { name: 'wheel', about: 'Where the steering is now, -1 to 1; it lags behind steer' },
  { name: 'progress', about: 'The share of the lap that lies behind it, from 0 at the line' },
  { name: 'offset', about: 'How far it is to the left of the centre line', unit: 'm' },
  { name: 'heading', about: 'The way it faces against the centre line, positive to the left', unit: 'rad' },
  { name: 'incline', about: 'The slope of the course, positive uphill', unit: 'rad' },
  { name: 'barrierContact', about: '1 if it touched a barrier in the last step' },
  { name: 'offCourse', about: '1 while three or four tyres are off the course' },
  { name: 'carContact', about: '1 if it touched another car in the last step' },
  { name: 'slipstream', about: 'How deep it is in the wake of another car, 0 to 1' },
  { name: 'lapsLeft', about: 'Laps to go, with the present one' },
  { name: 'position', about: 'Its place in the race, from 1' },
  { name: 'circuit', about: 'With track=random, the number of the circuit that was drawn; otherwise 0' },
  { name: 'leftLine', about: 'The left edge, from beside the car to 6 s ahead', ...line },
  { name: 'centreLine', about: 'The centre line, at the same places', ...line },
  { name: 'rightLine', about: 'The right edge, at the same places', ...line },
  {
    name: 'carsAhead',
    about: `A row for each car within ${NEARBY.ahead} m ahead, nearest first`,
    ...cars,
  },
  { name: 'carsBehind', about: `The same within ${NEARBY.behind} m behind, where gaps are negative`, ...cars },
] as const satisfies readonly Field[];

export const OBSERVED = offsetsOf(OBSERVATION);

const ahead = new Section();

export function observe(race: Race, entry: Entry, into: Float32Array, at: number): void {
  const { car, incidents } = entry;
  const { body, state } = car;
  const { circuit, setup } = race;
  putSeenBy(car, into, at + OBSERVED.velocity, body.vx, car.climb, body.vz);
  // The course tips the car about its own left, at the rate that the slope changes under it.
  const tipping = -incidents.ay / Math.max(car.speed, COURSE.leastSpeed);
  const { forwardX, forwardZ } = car.section;
  putSeenBy(car, into, at + OBSERVED.angularVelocity, tipping * forwardZ, body.spin, -tipping * forwardX);
  putSeenBy(car, into, at + OBSERVED.acceleration, incidents.ax, incidents.ay, incidents.az);
  for (let tyre = 0; tyre < TYRES.length; tyre++) {
    into[at + OBSERVED.tyreLoads + tyre] = CAR.mass * state.loads[tyre];
    into[at + OBSERVED.slipAngles + tyre] = atan2(state.slips[tyre], 1);
  }
  into[at + OBSERVED.wheel] = state.wheel;
  into[at + OBSERVED.progress] = circuit.withinLap(state.station) / circuit.length;
  into[at + OBSERVED.offset] = state.offset;
  into[at + OBSERVED.heading] = atan2(car.across, car.along);
  into[at + OBSERVED.incline] = atan2(car.slope, 1);
  into[at + OBSERVED.barrierContact] = Number(incidents.hitWall);
  into[at + OBSERVED.offCourse] = Number(car.isOffCourse);
  into[at + OBSERVED.carContact] = Number(incidents.hitCar);
  into[at + OBSERVED.slipstream] = state.slipstream;
  into[at + OBSERVED.lapsLeft] = setup.options.laps - entry.stats.laps;
  into[at + OBSERVED.position] = race.positionOf(entry);
  into[at + OBSERVED.circuit] = setup.options.track === 'random' ? (race.track as number) : 0;
  putCourse(race, car, into, at);
  putCars(race, entry, 1, into, at + OBSERVED.carsAhead);
  putCars(race, entry, -1, into, at + OBSERVED.carsBehind);
}

function putCourse({ circuit }: Race, car: Car, into: Float32Array, at: number): void {
  const { body, state, section } = car;
  const spacing = COURSE.seconds * Math.max(car.speed, COURSE.leastSpeed);
  for (let point = 0; point < COURSE.points; point++, at += 3) {
    const { x, y, z, forwardX, forwardZ, left, right } = circuit.cut(state.station + point * spacing, ahead);
    const seenX = (x - body.x) * state.forwardZ - (z - body.z) * state.forwardX;
    const seenZ = (x - body.x) * state.forwardX + (z - body.z) * state.forwardZ;
    const leftX = forwardZ * state.forwardZ + forwardX * state.forwardX;
    const leftZ = forwardZ * state.forwardX - forwardX * state.forwardZ;
    into[at + OBSERVED.leftLine] = seenX + left * leftX;
    into[at + OBSERVED.leftLine + 1] = y - section.y;
    into[at + OBSERVED.leftLine + 2] = seenZ + left * leftZ;
    into[at + OBSERVED.centreLine] = seenX;
    into[at + OBSERVED.centreLine + 1] = y - section.y;
    into[at + OBSERVED.centreLine + 2] = seenZ;
    into[at + OBSERVED.rightLine] = seenX - right * leftX;
    into[at + OBSERVED.rightLine + 1] = y - section.y;
    into[at + OBSERVED.rightLine + 2] = seenZ - right * leftZ;
  }
}

/** `way` is 1 for the cars ahead and -1 for those behind. Rows that no car fills are zeros. */
function putCars({ entries, circuit }: Race, entry: Entry, way: number, into: Float32Array, at: number): void {
  const end = at + NEARBY.cars * OTHER_CAR.length;
  for (let shown = 1 << entry.player; at < end; at += OTHER_CAR.length) {
    let nearest: Entry | undefined;
    let least = way > 0 ? NEARBY.ahead : NEARBY.behind;
    for (const other of entries) {
      if ((shown & (1 << other.player)) !== 0 || !other.isRacing) continue;
      const gap = circuit.gap(entry.car.state.station, other.car.state.station);
      if (gap >= 0 !== way > 0 || way * gap >= least) continue;
      nearest = other;
      least = way * gap;
    }
    if (!nearest) break;
    shown |= 1 << nearest.player;
    putCar(entry, nearest, way * least, into, at);
  }
  for (; at < end; at++) into[at] = 0;
}

function putCar({ car, team, incidents: own }: Entry, other: Entry, gap: number, into: Float32Array, at: number): void {
  const { body, section, state } = other.car;
  const { ax, ay, az } = other.incidents;
  into[at] = 1;
  into[at + 1] = Number(other.team !== team);
  into[at + 2] = gap;
  into[at + 3] = state.offset;
  putSeenBy(car, into, at + 4, body.x - car.body.x, section.y - car.section.y, body.z - car.body.z);
  putSeenBy(car, into, at + 7, body.vx - car.body.vx, other.car.climb - car.climb, body.vz - car.body.vz);
  putSeenBy(car, into, at + 10, ax - own.ax, ay - own.ay, az - own.az);
}

function putSeenBy({ state }: Car, into: Float32Array, at: number, x: number, y: number, z: number): void {
  into[at] = x * state.forwardZ - z * state.forwardX;
  into[at + 1] = y;
  into[at + 2] = x * state.forwardX + z * state.forwardZ;
}
