// In a scenario, z is metres along the course from the line, x is metres to the left of its centre, and a heading of 0
// follows the course.
import type { Staging } from '../../../core/scenario/staging.js';
import { CAR } from './car-model.js';
import { circuitOf } from './circuit/catalogue.js';
import { Section } from './circuit/circuit.js';
import type { Entry } from './entry.js';
import type { RacingOptions } from './options.js';

interface Race {
  readonly entries: readonly Entry[];
  place(player: number, station: number, offset: number, angle: number, speed: number): void;
}

/** How far before the line a car may start. The lap's end stops as far short, so that no two stations are one place. */
const RUN_UP = 100;

const section = new Section();

/** By how many metres the first side's leading car is ahead of the other side's. */
function leadOf({ entries }: Race): number {
  let [own, rival] = [-Infinity, -Infinity];
  for (const { team, distance } of entries) {
    if (team === 0) own = Math.max(own, distance);
    else rival = Math.max(rival, distance);
  }
  return own - rival;
}

function counted(stat: keyof Entry['stats']): (race: Race) => boolean {
  const hasOne = ({ team, stats }: Entry): boolean => team === 0 && stats[stat] > 0;
  return ({ entries }) => entries.some(hasOne);
}

export const staging: Staging<RacingOptions, Race> = {
  ground: `the course (a fixed track, from z = -${RUN_UP} to ${RUN_UP} m short of a lap)`,
  clearance(x, z, { track }) {
    if (track === 'random') return -Infinity;
    const circuit = circuitOf(track);
    const { left, right } = circuit.cut(z, section);
    return Math.min(left - x, right + x, z + RUN_UP, circuit.length - RUN_UP - z);
  },
  player: { radius: CAR.halfWidth, reach: CAR.halfLength, topSpeed: 80 },
  place: (race, players) =>
    players.forEach(({ x, z, heading, speed }, player) => race.place(player, z, x, heading, speed)),
  endings: {
    /** The leading car of the `players` is a car's length ahead of the opponents' leading car. */
    ahead: (race) => leadOf(race) > 2 * CAR.halfLength,
    /** It is a car's length behind that car. */
    behind: (race) => leadOf(race) < -2 * CAR.halfLength,
    /** One of their cars has driven a whole lap, from line to line. */
    lap: counted('laps'),
    /** One of their cars has left the course. */
    offCourse: counted('offCourse'),
    /** One of their cars has hit a barrier. */
    wall: counted('wallHits'),
    /** One of their cars has caused a collision. */
    atFault: counted('atFault'),
  },
};
