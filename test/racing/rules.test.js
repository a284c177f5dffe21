import { expect, test } from '@jest/globals';
import { speedProfileOf } from '../../dist/arenas/racing/bots/speed-profile.js';
import { Study } from '../../dist/arenas/racing/bots/study.js';
import { GRIP_LIMIT } from '../../dist/arenas/racing/rules/car-model.js';
import { asTrack, driveOn, hold, newRace, oval, seenBy } from './support.js';

const short = asTrack(oval({ straight: 200, radius: 30 }));
const long = asTrack(oval());

test.each(['harbour', 'highlands', 'crossover', 7000])('pursuit laps %s cleanly, near the grip limit', (track) => {
  const race = driveOn(newRace({ track, laps: 2 }));
  const limit = speedProfileOf(Study.of(race.circuit).line, { turning: GRIP_LIMIT, braking: GRIP_LIMIT }).seconds;
  expect(race.stats(0)).toMatchObject({ laps: 2, cleanLaps: 2, flyingLaps: 1 });
  expect(race.stats(0).flyingSeconds / limit).toBeGreaterThan(1);
  expect(race.stats(0).flyingSeconds / limit).toBeLessThan(1.1);
});

test('pursuit gets going again from a barrier', () => {
  const race = newRace({ track: short, laps: 1, seconds: 90 });
  race.place(0, 50, 12, 2, 0);
  expect(driveOn(race).stats(0).laps).toBe(1);
});

test('reversing over the line, and driving over it again, earns no lap', () => {
  const shuttle = newRace({ track: long });
  const crossings = [];
  for (let trip = 0; trip < 3; trip++) {
    for (const pedal of [0.5, -1]) {
      const isShort = () => Math.sign(pedal) * shuttle.entries[0].car.state.station < 3;
      while (isShort()) hold(shuttle, [pedal, 0], 1);
      crossings.push(Math.round(seenBy(shuttle).progress));
    }
  }
  expect([crossings.join(''), shuttle.stats(0).laps]).toEqual(['010101', 0]);
});

test('a whole lap the wrong way earns none', () => {
  const race = newRace({ track: asTrack(oval({ straight: 10, radius: 60 })) });
  race.place(0, 5, 0, Math.PI, 10);
  const { car } = race.entries[0];
  for (let step = 0; step < 600; step++)
    hold(race, [car.speed < 12 ? 0.3 : 0, 3 * car.across + 0.2 * car.state.offset - 0.15], 1);
  expect(car.state.station).toBeLessThan(-race.circuit.length);
  expect(race.stats(0).laps).toBe(0);
});

test('a lap with a cut across the grass does not count, and the next one does', () => {
  const race = newRace({ track: short, laps: 1 });
  const [entry] = race.entries;
  const events = [];
  driveOn(race, () => entry.car.state.station > 20);
  while (entry.car.state.station < 220) {
    const { offset, heading } = seenBy(race);
    hold(race, [entry.car.speed < 10 ? 0.4 : -0.5, 0.15 * Math.min(3, 12 - offset) - 2 * heading], 1);
    events.push(...race.events.map(({ type }) => type));
  }
  driveOn(race);
  expect(events).toEqual(['cut']);
  expect(race.stats(0)).toMatchObject({ laps: 1, cutLaps: 1 });
  expect(entry.car.state.station).toBeGreaterThan(2 * race.circuit.length);
});

test('the teams take turns on the grid, and eight cars share 39 points by where they finish', () => {
  const race = newRace({ track: short, teams: 2, players: 4, laps: 2 });
  expect(race.timing().map(({ position }) => position)).toEqual([1, 3, 5, 7, 2, 4, 6, 8]);
  expect(race.score).toEqual([10 + 6 + 4 + 2, 8 + 5 + 3 + 1]);
  const finishers = [];
  driveOn(race, () => void finishers.push(...race.events.filter(({ type }) => type === 'finish')));
  finishers.push(...race.events.filter(({ type }) => type === 'finish'));
  const points = [0, 0];
  finishers.forEach(({ team }, place) => (points[team] += [10, 8, 6, 5, 4, 3, 2, 1][place]));
  expect([finishers.length, race.score]).toEqual([8, points]);
});

test('the car behind is to blame for a shunt, and the one that moves across for a sideswipe', () => {
  const blame = (...places) => {
    const race = newRace({ track: long, teams: 2 });
    places.forEach((place, player) => race.place(player, ...place));
    let flagged = 0;
    hold(race, [0, 0, 0, 0], 15, () => (flagged += seenBy(race, 0).carContact * seenBy(race, 1).carContact));
    expect([flagged > 0, race.stats(0).collisions, race.stats(1).collisions]).toEqual([true, 1, 1]);
    return [race.stats(0).atFault, race.stats(1).atFault];
  };
  expect(blame([0, 0, 0, 70], [20, 0, 0, 5])).toEqual([1, 0]);
  expect(blame([0, 0, 0, 30], [1, 3, -0.1, 30])).toEqual([0, 1]);
  expect(blame([1, 0, 0.1, 30], [0, 3, 0, 30])).toEqual([1, 0]);
});

test('a figure of eight has a bridge, where one car passes over another', () => {
  const race = newRace({ track: 'crossover', teams: 2 });
  const { x, y, z, spacing } = race.circuit;
  const over = y.indexOf(Math.max(...y));
  const apart = (node) =>
    y[node] > 0
      ? Infinity
      : Math.min(...[...Array(40).keys()].map((on) => Math.hypot(x[node] - x[over + on], z[node] - z[over + on])));
  const gaps = [...x.keys()].map(apart);
  const under = gaps.indexOf(Math.min(...gaps));
  const top = [...x.keys()].find((node) => y[node] > 0 && Math.hypot(x[node] - x[under], z[node] - z[under]) < spacing);
  [top, under].forEach((node, player) => race.place(player, node * spacing - 20, 0, 0, 20));
  const [high, low] = race.entries.map(({ car }) => car);
  let nearest = Infinity;
  hold(
    race,
    [0, 0, 0, 0],
    20,
    () => (nearest = Math.min(nearest, Math.hypot(high.body.x - low.body.x, high.body.z - low.body.z))),
  );
  expect(nearest).toBeLessThan(3);
  expect(y[top] - y[under]).toBeGreaterThan(5);
  for (const team of [0, 1]) expect(race.stats(team)).toMatchObject({ collisions: 0, wallHits: 0, offCourse: 0 });
  expect(Math.min(high.speed, low.speed)).toBeGreaterThan(18);
});

test('a snapshot from the middle of a pile-up at a barrier goes on to the same hash', () => {
  const [race, copy] = [0, 1].map(() => newRace({ track: short, teams: 2, players: 4 }));
  const actions = race.entries.flatMap((_, player) => [0.3 + 0.1 * player, player % 2 === 0 ? -0.3 : 0.3]);
  hold(race, actions, 40);
  copy.restore(race.snapshot());
  for (const game of [race, copy]) hold(game, actions, 60);
  expect(Math.min(race.stats(0).collisions, race.stats(0).wallHits)).toBeGreaterThan(0);
  expect([copy.hash(), copy.stats(0)]).toEqual([race.hash(), race.stats(0)]);
});
