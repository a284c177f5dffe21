import { Study } from '../bots/study.js';
import { clamp, type Random } from '../../../core/math/index.js';
import { CAR } from '../rules/car-model.js';
import { Section, type Circuit } from '../rules/circuit/circuit.js';
import type { Entry } from '../rules/entry.js';
import type { Race } from '../rules/simulation.js';
import type { Start } from '../../../training/tasks/task.js';

type RacingStart = Start<Race>;
type Range = readonly [least: number, most: number];

/** Metres from one car to the next. */
const GAPS = { traffic: [8, 30], slipstream: [10, 35], defence: [7, 20], chicane: [7, 18] } as const;
/** Shares of the speed that `pursuit` would have there. */
const PACE = { racing: [0.8, 0.95], anywhere: [0.2, 1] } as const;
/** How far a car starts from the racing line, in metres. */
const SCATTER = 3;
/** A chicane is a bend each way within `reach` metres. Cars start `runUp` metres before it. */
const CHICANE = { reach: 50, runUp: [60, 200] } as const;
/** A tow starts where there is most speed to gain in this many metres. */
const TOW_METRES = 350;
/** In metres behind the rival and to its side, and as a share of its speed. */
const ATTACK = { behind: [-2, 14], aside: [2.3, 3.6], pace: [1, 1.1] } as const;
const SPOTS_TRIED = 24;
const RECOVERY = { offCourse: 2, speed: 20 };

/** The arena's own standing start. */
export const grid: RacingStart = () => {};

/** Each car by itself, spread round the lap, at any speed that it could hold. */
export const alone: RacingStart = (race, random) =>
  spread(race, random, race.entries, (entry, station) => roll(race, entry, station, PACE.anywhere, random));

/** Each car by itself, on or just off the course, slow and facing any way. */
export const recovery: RacingStart = (race, random) =>
  spread(race, random, race.entries, ({ player }, station) => {
    const { left, right } = race.circuit.cut(station, new Section());
    const offset = random.between(-right - RECOVERY.offCourse, left + RECOVERY.offCourse);
    const speed = RECOVERY.speed * random.next() ** 2;
    race.place(player, station, offset, Math.PI * random.between(-1, 1) * random.next(), speed);
  });

/** The whole field in one train, in any order. */
export const traffic: RacingStart = (race, random) =>
  train(race, shuffled(race.entries, random), random.between(0, race.circuit.length), GAPS.traffic, random);

/** As `traffic`, but closer, and on the way into a chicane. */
export const chicane: RacingStart = (race, random) => {
  const { circuit } = race;
  const station = bestOf([...circuit.x.keys()], (node) => twistAt(circuit, node) * random.next()) * circuit.spacing;
  train(race, shuffled(race.entries, random), station - random.between(...CHICANE.runUp), GAPS.chicane, random);
};

/** Each of the team's cars in the wake of a rival, at the start of a straight. */
export const slipstream: RacingStart = (race, random, team) => {
  const study = Study.of(race.circuit);
  const gain = (station: number): number =>
    study.at(study.profile.speeds, station + TOW_METRES) + study.at(study.profile.speeds, station + TOW_METRES / 2);
  const duels = duelsOf(race, team);
  const stretch = race.circuit.length / duels.length / 2;
  spread(race, random, duels, (cars, from) => {
    const spots = Array.from({ length: SPOTS_TRIED }, () => from + random.between(0, stretch));
    train(race, cars.toReversed(), bestOf(spots, gain), GAPS.slipstream, random);
  });
};

/** Each of the team's cars with a rival right behind it. */
export const defence: RacingStart = (race, random, team) =>
  spread(race, random, duelsOf(race, team), (cars, station) => train(race, cars, station, GAPS.defence, random));

/** Each of the team's cars part of the way through a pass. A driver that only follows never learns what one is worth. */
export const attack: RacingStart = (race, random, team) =>
  spread(race, random, duelsOf(race, team), (cars, station) => {
    train(race, cars.toReversed(), station, GAPS.traffic, random);
    const [own, rival = own] = cars;
    const { state, speed } = rival.car;
    const study = Study.of(race.circuit);
    const from = state.station - random.between(...ATTACK.behind);
    const { left, right } = race.circuit.cut(from, new Section());
    const offset = state.offset + (2 * state.offset > left - right ? -1 : 1) * random.between(...ATTACK.aside);
    race.place(
      own.player,
      from,
      offset,
      Math.atan(study.at(study.slants, from)),
      speed * random.between(...ATTACK.pace),
    );
  });

/** Each of a team's cars, and then the one of the same number from each other team. */
const duelsOf = ({ entries, setup: { options } }: Race, team: number): Entry[][] =>
  entries
    .filter((own) => own.team === team)
    .map((own) => [
      own,
      ...entries.filter((other) => other !== own && (other.player - own.player) % options.players === 0),
    ]);

function spread<Group>(
  { circuit }: Race,
  random: Random,
  groups: readonly Group[],
  place: (group: Group, station: number) => void,
): void {
  const first = random.between(0, circuit.length);
  groups.forEach((group, index) => place(group, first + (index * circuit.length) / groups.length));
}

/** The first car at `station`, and each of the others behind the one before. */
function train(race: Race, cars: readonly Entry[], station: number, gaps: Range, random: Random): void {
  for (const entry of cars) {
    roll(race, entry, station, PACE.racing, random);
    station -= random.between(...gaps);
  }
}

/** Near the racing line, and heading along it. */
function roll(race: Race, { player }: Entry, station: number, pace: Range, random: Random): void {
  const study = Study.of(race.circuit);
  const { left, right } = race.circuit.cut(station, new Section());
  const wanted = study.at(study.line.offsets, station) + SCATTER * random.between(-1, 1) * random.next();
  const offset = clamp(wanted, CAR.halfWidth - right, left - CAR.halfWidth);
  const speed = random.between(...pace) * study.at(study.profile.speeds, station);
  race.place(player, station, offset, Math.atan(study.at(study.slants, station)), speed);
}

/** How sharply the course bends one way at a node, and the other way soon after. */
function twistAt({ curvature, spacing }: Circuit, node: number): number {
  return -curvature[node] * curvature[(node + Math.round(CHICANE.reach / spacing)) % curvature.length];
}

function bestOf(choices: readonly number[], merit: (choice: number) => number): number {
  const merits = choices.map(merit);
  return choices[merits.indexOf(Math.max(...merits))];
}

const shuffled = <Item>(items: readonly Item[], random: Random): Item[] =>
  items
    .map((item) => ({ item, lot: random.next() }))
    .sort((a, b) => a.lot - b.lot)
    .map(({ item }) => item);
