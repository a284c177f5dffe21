import { expect, test } from '@jest/globals';
import { Random } from '../../dist/core/math/random.js';
import { evaluate } from '../../dist/index.js';
import * as rewards from '../../dist/arenas/racing/tasks/rewards.js';
import * as starts from '../../dist/arenas/racing/tasks/starts.js';
import { asTrack, driveOn, hold, newRace, oval, seenBy } from './support.js';

const track = asTrack(oval());

function placed(...places) {
  const race = newRace({ track, teams: places.length });
  places.forEach((place, player) => race.place(player, ...place));
  return race;
}

/** Each car's total of a term that is earned step by step, while nobody touches a control. */
function earned(term, race, steps) {
  const totals = race.entries.map(() => 0);
  const add = () => totals.forEach((_, player) => (totals[player] += rewards[term](race, player, player)));
  hold(race, Array(2 * totals.length).fill(0), steps, add);
  return totals;
}

test('passing and being passed sum to zero: between the two cars at every step, and for each over a loop', () => {
  const race = placed([-540, 3, 0, 40], [-500, -3, 0, 25]);
  const lead = (player) => rewards.passing.changeIn(race, player, player);
  const start = lead(0);
  const gap = () => race.entries[0].car.state.station - race.entries[1].car.state.station;
  const step = (actions) => {
    const before = [lead(0), lead(1)];
    hold(race, actions, 1);
    expect(lead(0) - before[0] + lead(1) - before[1]).toBeCloseTo(0, 9);
  };
  while (gap() < 40) step([0, 0, 0, 0]);
  expect(lead(0) - start).toBe(40);
  while (gap() > -40) step([0, 0, 1, 0]);
  expect(lead(0) - start).toBe(0);
});

test('progress is the time gained on a quick lap, and there is none off course', () => {
  const [fast, slow, onGrass, backwards] = [
    [0, 0, 70],
    [0, 0, 35],
    [10, 0, 70],
    [0, Math.PI, 35],
  ].map((place) => earned('progress', placed([0, ...place]), 1)[0] + 0.1);
  expect([fast / slow, onGrass, backwards / slow]).toEqual([2, 0, -1].map((value) => expect.closeTo(value, 1)));
});

test('momentum pays at once for the time that more speed saves along a straight', () => {
  const worth = (speed) => rewards.momentum.changeIn(placed([-900, 0, 0, speed]), 0, 0);
  const timeFrom = (speed) => {
    const race = placed([-900, 0, 0, speed]);
    while (race.entries[0].car.state.station < 600) hold(race, [1, 0], 1);
    return race.seconds;
  };
  expect((worth(50) - worth(20)) / (timeFrom(20) - timeFrom(50))).toBeCloseTo(1, 0);
});

test('going off course and scraping a barrier cost more at speed, and sliding costs too', () => {
  const cost = (term, ...place) => earned(term, placed([0, ...place]), 1)[0];
  expect(cost('offCourse', 10, 0, 40) / cost('offCourse', 10, 0, 20)).toBeCloseTo(1.5, 1);
  expect(cost('wall', 14, 0, 40) / cost('wall', 14, 0, 20)).toBeCloseTo(2, 1);
  expect(['offCourse', 'wall', 'tyreSlip'].map((term) => cost(term, 6, 0, 40))).toEqual([0, 0, 0]);
  const sliding = placed([0, 0, 0, 30]);
  sliding.entries[0].car.body.vz += 10;
  expect(earned('tyreSlip', sliding, 1)[0]).toBeGreaterThan(0.3);
});

test('sawing grows as the square of a turn of the wheel, and holding the wheel is free', () => {
  const costs = (steer) => {
    const [race, each] = [placed([0, 0, 0, 30]), []];
    hold(race, [0, steer], 2, () => each.push(rewards.sawing(race, 0, 0)));
    return each;
  };
  expect([...costs(0.25), ...costs(-0.5)]).toEqual([0.0625, 0, 0.25, 0]);
});

test('the outside is the racing line on the way into a bend, and each metre from it costs', () => {
  const cost = (offset) => rewards.offLine(placed([880, offset, 0, 30]), 0, 0);
  expect([cost(-5.9), cost(4) - cost(1)]).toEqual([0, expect.closeTo(3)]);
});

test('a shunt costs both cars, the one behind more, and more again on the way into a tight bend', () => {
  const shunt = (term, station) => {
    const race = newRace({ track: asTrack(oval({ radius: 30 })), teams: 2 });
    race.place(0, station, 0, 0, 15);
    race.place(1, station + 6, 0, 0, 5);
    return earned(term, race, 2);
  };
  expect(shunt('collision', 0)).toEqual([1, 1]);
  expect(shunt('rearEnd', 0)).toEqual([expect.closeTo(100, -1), 0]);
  expect([shunt('unsporting', 0), shunt('unsporting', 970)]).toEqual([
    [0, 0],
    [1, 0],
  ]);
});

test.each(Object.keys(starts))('from the start %s, no two cars touch and pursuit drives on', (name) => {
  const race = newRace({ track: 'highlands', teams: 2, players: 4, seconds: 15 });
  starts[name](race, new Random(3), 1);
  const from = race.entries.map(({ car }) => car.state.station);
  hold(race, Array(16).fill(0), 1);
  expect(race.stats(0).collisions + race.stats(1).collisions).toBe(0);
  if (name === 'slipstream') expect(seenBy(race, 4).carsAhead.slice(0, 2)).toEqual([1, 1]);
  if (name === 'attack') expect(Math.abs(from[4] - from[0] + 6)).toBeLessThan(8);
  if (name === 'defence') expect(seenBy(race, 4).carsBehind.slice(0, 2)).toEqual([1, 1]);
  driveOn(race).entries.forEach(({ car }, player) => expect(car.state.station - from[player]).toBeGreaterThan(50));
});

test('a lap that is never finished is not a clean one', async () => {
  const { metrics } = await evaluate({
    task: 'racing/time-trial',
    agent: 'pursuit',
    options: { seconds: 100 },
    episodes: 1,
  });
  expect(metrics.cleanLaps).toBeCloseTo(1 / 3);
  expect(metrics).not.toHaveProperty('lapTime');
});
