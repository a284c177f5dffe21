import { expect, test } from '@jest/globals';
import { Random } from '../../dist/index.js';
import { eloOf, logLikelihoodRatio, verdictAt } from '../../dist/server/tournament/statistics/sprt.js';
import { touchline } from '../support/cli.js';

test("it reproduces fishtest's reference value", () => {
  expect(logLikelihoodRatio([365, 16618, 36029 + 200, 16974, 390], { elo0: 0, elo1: 2 })).toBeCloseTo(2.25, 2);
});

/** Pairs of independent games, a fifth of them drawn, between bots that are this far apart in normalised Elo. */
function simulate(normalisedElo, hypotheses, random) {
  const deviations = (normalisedElo * Math.LN10) / 800;
  const lead = deviations * Math.sqrt(0.2 / (1 + deviations ** 2));
  const halfPoints = () =>
    [0.4 - lead, 0.6 - lead].filter(
      (
        (luck) => (bound) =>
          luck > bound
      )(random.next()),
    ).length;
  const pairs = [0, 0, 0, 0, 0];
  for (;;) {
    pairs[halfPoints() + halfPoints()]++;
    const verdict = verdictAt(logLikelihoodRatio(pairs, hypotheses), hypotheses);
    if (verdict !== 'undecided') return verdict;
  }
}

test('in 1,000 simulated comparisons the error rates match their settings', () => {
  const hypotheses = { elo0: 0, elo1: 100, alpha: 0.05, beta: 0.1 };
  const random = new Random(1);
  const share = (elo, verdict) =>
    Array.from({ length: 500 }, () => simulate(elo, hypotheses, random)).filter((found) => found === verdict).length /
    500;
  expect(Math.abs(share(0, 'stronger') - 0.05)).toBeLessThan(0.025);
  expect(Math.abs(share(100, 'not-stronger') - 0.1)).toBeLessThan(0.035);
});

test('Elo follows the score, and stays finite in a clean sweep', () => {
  expect(eloOf([0, 0, 10, 0, 10]).elo).toBeCloseTo(400 * Math.log10(3));
  expect(eloOf([0, 0, 0, 0, 10]).elo).toBeCloseTo(400 * Math.log10(80));
  expect(eloOf([0, 0, 0, 0, 10]).interval).toEqual([expect.closeTo(270, -2), eloOf([0, 0, 0, 0, 10]).elo]);
});

test('compare stops when it knows, the same on any number of workers, and fails only when told to', async () => {
  const compare = (...args) => touchline(['compare', 'hockey', ...args, '--set', 'seconds=10', '--json']);
  const [stronger, onOne] = await Promise.all(
    [2, 1].map((workers) => compare('tactician', 'idle', '--require-stronger', '--workers', workers)),
  );
  expect([stronger.code, stronger.json.verdict]).toEqual([0, 'stronger']);
  expect(stronger.json.games).toBeLessThan(100);
  expect(onOne.json).toEqual(stronger.json);
  expect(await compare('idle', 'idle', '--elo1', 100)).toMatchObject({
    code: 0,
    json: { verdict: 'not-stronger', elo: 0 },
  });
  expect(await compare('idle', 'idle', '--max-games', 4, '--require-stronger')).toMatchObject({
    code: 1,
    json: { verdict: 'undecided', games: 4 },
  });
});
