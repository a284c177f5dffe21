import { expect, test } from '@jest/globals';
import { Random } from '../../dist/index.js';
import { bradleyTerry } from '../../dist/server/tournament/statistics/bradley-terry.js';
import { nashAveraging } from '../../dist/server/tournament/statistics/nash.js';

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

test("it agrees with Agresti's fit of the 1987 American League East", () => {
  // Wins of row over column. R's BradleyTerry2 gives the same fit as his table 10.11, with Baltimore as the zero.
  const wins = [
    [0, 7, 9, 7, 7, 9, 11],
    [6, 0, 7, 5, 11, 9, 9],
    [4, 6, 0, 7, 7, 8, 12],
    [6, 8, 6, 0, 6, 7, 10],
    [6, 2, 6, 7, 0, 7, 12],
    [4, 4, 5, 6, 6, 0, 6],
    [2, 4, 1, 3, 1, 7, 0],
  ];
  const ratings = bradleyTerry(wins).map(({ rating }) => (rating * Math.LN10) / 400);
  [1.58, 1.44, 1.29, 1.25, 1.11, 0.68, 0].forEach((published, team) => {
    expect(Math.abs(ratings[team] - ratings[6] - published)).toBeLessThan(0.01);
  });
});

const ROCK_PAPER_SCISSORS = [
  [0, -1, 1],
  [1, 0, -1],
  [-1, 1, 0],
];
const among = (game, bots) => bots.map((row) => bots.map((column) => game[row][column]));
const near = (numbers) => numbers.map((number) => expect.closeTo(number, 3));

test('Nash averaging shows a cycle as a tie, and splits the weight of a duplicate', () => {
  const averages = nashAveraging(among(ROCK_PAPER_SCISSORS, [0, 1, 2, 2]));
  expect(averages.map(({ weight }) => weight)).toEqual(near([1 / 3, 1 / 3, 1 / 6, 1 / 6]));
  expect(averages.map(({ advantage }) => advantage)).toEqual(near([0, 0, 0, 0]));
});

test('in any field nobody beats the equilibrium, and a duplicate changes no average', () => {
  const random = new Random(2);
  for (let size = 2; size <= 30; size += 2) {
    const noise = Array.from({ length: size }, () => Array.from({ length: size }, () => random.next()));
    const game = noise.map((row, i) => row.map((value, j) => value - noise[j][i]));
    const averages = (bots) => nashAveraging(among(game, bots)).map(({ advantage }) => advantage);
    const alone = averages([...game.keys()]);
    expect(Math.max(...alone)).toBeCloseTo(0, 3);
    expect(averages([...game.keys(), 0, 0])).toEqual(near([...alone, alone[0], alone[0]]));
  }
});
