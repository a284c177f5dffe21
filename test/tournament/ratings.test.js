import { expect, test } from '@jest/globals';
import { Random } from '../../dist/index.js';
import { bradleyTerry } from '../../dist/server/tournament/bradley-terry.js';

test('three wins to one is 191 Elo, with the binomial interval', () => {
  const [better, worse] = bradleyTerry([
    [0, 3000],
    [1000, 0],
  ]);
  expect(better.rating - worse.rating).toBeCloseTo(400 * Math.log10(3), 1);
  expect(better.rating + worse.rating).toBeCloseTo(3000);
  const deviationOfGap = 400 / Math.LN10 / Math.sqrt(4000 * 0.75 * 0.25);
  expect(better.margin).toBeCloseTo((1.96 * deviationOfGap) / 2, 1);
});

test('an unbeaten bot and one that has not played get finite ratings', () => {
  const ratings = bradleyTerry([
    [0, 5000, 0],
    [0, 0, 0],
    [0, 0, 0],
  ]);
  expect(ratings.flatMap(Object.values).every(Number.isFinite)).toBe(true);
  expect(ratings.map(({ rating }) => Math.sign(Math.round(rating - 1500)))).toEqual([1, -1, 0]);
});

test('about 95% of intervals hold the true rating', () => {
  const truth = [1300, 1450, 1550, 1700];
  const random = new Random(1);
  const held = Array.from({ length: 200 }, () => {
    const points = truth.map(() => truth.map(() => 0));
    for (let game = 0; game < 400; game++) {
      const [a, b] = [random.below(4), random.below(4)];
      const [winner, loser] = random.next() < 1 / (1 + 10 ** ((truth[b] - truth[a]) / 400)) ? [a, b] : [b, a];
      if (a !== b) points[winner][loser]++;
    }
    return bradleyTerry(points).map(({ rating, margin }, bot) => Math.abs(rating - truth[bot]) < margin);
  }).flat();
  expect(Math.abs(held.filter(Boolean).length / held.length - 0.95)).toBeLessThan(0.025);
});
