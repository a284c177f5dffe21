import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { CAR, GRAVITY, GRIP_LIMIT } from '../../dist/arenas/racing/rules/car-model.js';
import { asTrack, hold, newRace, oval, seenBy } from './support.js';

const wide = asTrack(oval({ halfWidth: 50, radius: 200 }));
const narrow = asTrack(oval());
const sum = (values) => values.reduce((total, value) => total + value);

function rolling(track, speed, offset = 0, angle = 0) {
  const race = newRace({ track });
  race.place(0, -900, offset, angle, speed);
  return race;
}

test('at full throttle it tends to the speed at which drag takes all of its power', () => {
  const race = rolling(wide, 75);
  hold(race, [1, 0], 230);
  expect(race.entries[0].car.speed / Math.cbrt(CAR.power / CAR.drag)).toBeCloseTo(1, 1);
});

test('no pedal and no steering gets more from the tyres than the grip limit, and full lock gets nearly all of it', () => {
  const control = fc.float({ min: -1, max: 1, noNaN: true });
  const hardest = (moves) => {
    const race = rolling(wide, 25);
    let most = 0;
    const note = () => {
      const [x, , z] = seenBy(race).acceleration;
      most = Math.max(most, Math.hypot(x, z));
    };
    for (const move of moves) hold(race, move, 4, note);
    return most;
  };
  const drag = 0.7;
  fc.assert(
    fc.property(fc.array(fc.tuple(control, control), { maxLength: 4 }), (moves) => hardest(moves) < GRIP_LIMIT + drag),
    { seed: 1, numRuns: 25 },
  );
  expect(hardest(Array(4).fill([0.2, 1]))).toBeGreaterThan(0.92 * GRIP_LIMIT);
});

test('braking loads the front tyres, a left turn the right ones, and together they carry the car', () => {
  const [braking, turning] = [
    [-1, 0],
    [0, 1],
  ].map((action) => {
    const race = rolling(wide, 40);
    hold(race, action, 6);
    return seenBy(race);
  });
  expect(braking.tyreLoads[0]).toBeGreaterThan(1.5 * braking.tyreLoads[2]);
  expect(turning.tyreLoads[1]).toBeGreaterThan(2 * turning.tyreLoads[0]);
  expect(sum(turning.tyreLoads)).toBeCloseTo(CAR.mass * GRAVITY, 1);
  expect(Math.max(...turning.slipAngles)).toBeLessThan(0);
  expect(Math.min(turning.angularVelocity[1], turning.heading, turning.offset)).toBeGreaterThan(0);
});

test('it stops less well on the grass, where it is off course once three tyres are out', () => {
  const slowing = (offset) => {
    const race = rolling(narrow, 30, offset);
    hold(race, [-1, 0], 5);
    return 30 - race.entries[0].car.speed;
  };
  expect(slowing(10) / slowing(0)).toBeLessThan(0.85);
  const flags = [
    [7.5, 0],
    [7.9, 0],
    [-7.9, 0],
    [7.5, 0.4],
  ].map((place) => seenBy(rolling(narrow, 0, ...place)).offCourse);
  expect(flags).toEqual([0, 1, 1, 1]);
});

test.each([0.2, 0.8, -Math.PI / 2])('a barrier holds a car that comes at 80 m/s and %d radians', (angle) => {
  const race = rolling(narrow, 80, 0, angle);
  let [furthest, contacts] = [0, 0];
  hold(race, [1, 0], 30, () => {
    furthest = Math.max(furthest, Math.abs(seenBy(race).offset));
    contacts += seenBy(race).barrierContact;
  });
  expect(furthest).toBeLessThan(race.circuit.leftBarrier[0]);
  expect(Math.min(contacts, race.stats(0).wallHits)).toBeGreaterThan(0);
});

test('it rolls down a slope, which it sees', () => {
  const race = rolling(asTrack(oval({ height: (x) => 0.1 * x })), 0);
  hold(race, [0, 0], 10);
  const { velocity, incline, centreLine } = seenBy(race);
  expect(velocity[2]).toBeCloseTo(-0.1 * GRAVITY, 2);
  expect([velocity[1] / velocity[2], incline, centreLine.at(-2) / centreLine.at(-1)]).toEqual(
    Array(3).fill(expect.closeTo(0.1, 2)),
  );
});

test('a car in the wake of another loses less to the air than one beside it', () => {
  const race = newRace({ track: wide, players: 3 });
  [
    [0, 0],
    [-15, 0],
    [-15, 6],
  ].forEach(([station, offset], player) => race.place(player, station, offset, 0, 70));
  hold(race, Array(6).fill(0), 10);
  const [leader, towed, beside] = race.entries.map(({ car }) => 70 - car.speed);
  expect(beside).toBeCloseTo(leader, 6);
  expect(towed / leader).toBeLessThan(0.7);
  expect([0, 1, 2].map((player) => seenBy(race, player).slipstream > 0.7)).toEqual([false, true, false]);
});

test('the course points cover six seconds, and nearby cars come nearest first', () => {
  const race = newRace({ track: narrow, teams: 2, players: 3 });
  [0, 90, -20, 30, 400, -8].forEach((station, player) => race.place(player, station, player - 2, 0, 50 - player));
  const { leftLine, centreLine, rightLine, carsAhead, carsBehind } = seenBy(race);
  const near = (values) => values.map((value) => expect.closeTo(value, 1));
  expect([leftLine, centreLine, rightLine].flatMap((line) => line.slice(-3))).toEqual(
    near([9, 0, 295, 2, 0, 295, -5, 0, 295]),
  );
  const rows = (cars) => [0, 1, 2].map((row) => cars.slice(13 * row, 13 * row + 10));
  const none = Array(10).fill(0);
  expect(rows(carsAhead)).toEqual(
    [[1, 1, 30, 1, 3, 0, 30, 0, 0, -3], [1, 0, 90, -1, 1, 0, 90, 0, 0, -1], none].map(near),
  );
  expect(rows(carsBehind).map((row) => row[2])).toEqual(near([-8, -20, 0]));
});
