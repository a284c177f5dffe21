import { expect, test } from '@jest/globals';
import { Random } from '../../dist/core/math/index.js';
import { GAMES_OF_A_PAIRING, Schedule } from '../../dist/server/service/ladder/schedule.js';
import { bradleyTerry } from '../../dist/server/tournament/statistics/bradley-terry.js';

const botsOf = (count) =>
  Array.from({ length: count }, (_, serial) => ({ serial, estimate: { rating: 1500, margin: 1000 } }));

function take(schedule, field) {
  const slots = schedule.next(field);
  for (const slot of slots) schedule.book(slot);
  return slots;
}

function rankCorrelation(...lists) {
  const [a, b] = lists.map((values) => values.map((value) => values.filter((other) => other < value).length));
  const squares = a.reduce((sum, rank, index) => sum + (rank - b[index]) ** 2, 0);
  return 1 - (6 * squares) / (a.length * (a.length ** 2 - 1));
}

// The strengths are normal, with a deviation of 200 Elo. The ratings are refitted after every 200 matches.
test.each([1, 2, 3])("a fifth of a round robin's matches ranks 100 bots of known strength (seed %d)", (seed) => {
  const random = new Random(seed);
  const normal = () => Math.sqrt(-2 * Math.log(1 - random.next())) * Math.cos(2 * Math.PI * random.next());
  const field = botsOf(100);
  const strengths = field.map(() => 200 * normal());
  const points = field.map(() => field.map(() => 0));
  const schedule = new Schedule(false, () => random.next());
  const fifth = (GAMES_OF_A_PAIRING * 100 * 99) / 2 / 5;
  for (let played = 0; played < fifth;) {
    for (const { sides } of take(schedule, field)) {
      const [home, away] = sides.map(({ serial }) => serial);
      if (random.next() < 1 / (1 + 10 ** ((strengths[away] - strengths[home]) / 400))) points[home][away]++;
      else points[away][home]++;
      played++;
    }
    if (played % 200 === 0) bradleyTerry(points).forEach((estimate, bot) => (field[bot].estimate = estimate));
  }
  const ratings = bradleyTerry(points).map(({ rating }) => rating);
  expect(rankCorrelation(strengths, ratings)).toBeGreaterThan(0.95);
});

test('the newest of those who have played least meets a close and well-known opponent, on both sides', () => {
  const field = botsOf(5);
  const [newest, , far, close] = field;
  far.estimate = { rating: 2600, margin: 50 };
  close.estimate = { rating: 1520, margin: 50 };
  expect(take(new Schedule(false), field).map(({ sides }) => sides)).toEqual([
    [newest, close],
    [close, newest],
  ]);
});

test('in the end every pairing is played in full, and once', () => {
  const [field, schedule, played] = [botsOf(6), new Schedule(false), []];
  for (let slots; (slots = take(schedule, field)).length > 0;)
    played.push(...slots.map(({ sides, pair }) => [sides[0].serial, sides[1].serial, pair].join()));
  expect([played.length, new Set(played).size]).toEqual([60, 60]);
});
