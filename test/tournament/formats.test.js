import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { Random } from '../../dist/index.js';
import { Draw, specOf } from '../../dist/server/tournament/draw.js';
import { combine } from '../../dist/server/tournament/file.js';
import { FORMATS } from '../../dist/server/tournament/formats/registry.js';
import { gradesOf } from '../../dist/server/tournament/grades.js';
import { plannedMatches, planTournament } from '../../dist/server/tournament/plan.js';
import { tabulate } from '../../dist/server/tournament/standings.js';

const field = (count) => Array.from({ length: count }, (_, index) => `remote:${index}`);
/** The higher number wins by a goal. */
const byStrength = ([home, away]) => (home > away ? [1, 0] : [0, 1]);

/** Runs a format on made-up scores. */
async function simulate(request, scoreOf = byStrength) {
  const plan = await planTournament({ arena: 'hockey', games: 2, ...request });
  const [marks, outcomes] = [[], []];
  const rounds = FORMATS[plan.format].rounds(new Draw(plan), marks);
  for (let round = rounds.next(); !round.done;) {
    const played = round.value.map((fixture) => {
      const score = scoreOf(fixture.entrants, fixture.pair);
      const winner = score[0] === score[1] ? null : Number(score[1] > score[0]);
      return { ...fixture, result: { score, winner, teams: score.map(() => ({ status: 'ok', stats: {} })) } };
    });
    outcomes.push(...played);
    round = rounds.next(played);
  }
  expect(new Set(outcomes.map(({ key }) => key)).size).toBe(outcomes.length);
  return { plan, outcomes, standings: tabulate(plan.entrants, outcomes, marks).standings };
}

test('games come in side-swapped pairs, each pair with a seed of its own', async () => {
  const { outcomes } = await simulate({ agents: ['idle', 'random', 'chaser'], games: 4 });
  expect(outcomes).toHaveLength(12);
  expect(new Set(outcomes.map(({ seed }) => seed)).size).toBe(6);
  for (const { seed, entrants } of outcomes) {
    expect(outcomes).toContainEqual(expect.objectContaining({ seed, entrants: entrants.toReversed() }));
  }
});

test('in a gauntlet the first bot meets the rest, or each meets the named opponents', async () => {
  const games = async (request) => (await simulate(request)).standings.map(({ played }) => played).sort();
  expect(await games({ format: 'gauntlet', agents: field(4) })).toEqual([2, 2, 2, 6]);
  expect(await games({ agents: field(3), against: ['idle', 'chaser'] })).toEqual([4, 4, 4, 6, 6]);
});

test('a Swiss never has a rematch or a second bye, up to its longest length', async () => {
  await fc.assert(
    fc.asyncProperty(fc.integer({ min: 2, max: 21 }), fc.nat(), async (count, seed) => {
      const [rounds, random] = [Math.ceil(count / 2), new Random(seed)];
      const { plan, outcomes, standings } = await simulate(
        { format: 'swiss', agents: field(count), rounds, seed },
        () => [random.below(2), random.below(2)],
      );
      expect(outcomes).toHaveLength(plannedMatches(plan));
      expect(standings.every(({ played }) => played >= 2 * (rounds - 1))).toBe(true);
    }),
    { seed: 1, numRuns: 150 },
  );
});

test('a Swiss ranks by points, and then by the points of the opponents', async () => {
  const { standings } = await simulate({ format: 'swiss', agents: field(8) });
  expect(standings.map(({ marks }) => marks.points)).toEqual([6, 4, 4, 4, 2, 2, 2, 0]);
  expect(standings[0].agent).toBe('remote:7');
  const ofSeconds = standings.slice(1, 4).map(({ marks }) => marks.buchholz);
  expect(ofSeconds).toEqual(ofSeconds.toSorted((a, b) => b - a));
});

test.each([2, 5, 8, 13])('the strongest of %d wins a knockout', async (count) => {
  const { outcomes, standings } = await simulate({ format: 'knockout', agents: field(count) });
  expect(outcomes).toHaveLength(2 * (count - 1));
  expect(standings[0]).toMatchObject({
    agent: `remote:${count - 1}`,
    marks: { round: Math.ceil(Math.log2(count)) + 1 },
  });
});

test('a level tie goes to goals, then to extra pairs, then to a lot that ignores the order of entry', async () => {
  const decide = async (scoreOf, agents = field(2), seed = 0) => {
    const { outcomes, standings } = await simulate({ format: 'knockout', agents, seed }, scoreOf);
    return [standings[0].agent, outcomes.length];
  };
  expect(await decide(([home]) => [1 + home, 0])).toEqual(['remote:1', 2]);
  expect(await decide((entrants, pair) => (pair < 2 ? [0, 0] : byStrength(entrants)))).toEqual(['remote:1', 6]);
  const lots = (agents) =>
    Promise.all([...Array(12).keys()].map(async (seed) => (await decide(() => [0, 0], agents, seed))[0]));
  expect(new Set(await lots(field(2))).size).toBe(2);
  expect(await lots(field(2).reverse())).toEqual(await lots(field(2)));
});

test("the course's preset is 4 opponents x 4 starts x 2 sides, with full marks at a goal a game", async () => {
  const scoreOf = (entrants, pair) =>
    entrants.map((entrant) => (entrant === 0 ? 2 : entrant === 1 && pair === 0 ? 1 : 0));
  const { plan, outcomes } = await simulate(combine({ preset: 'course', agents: field(2) }), scoreOf);
  const own = outcomes.filter(({ entrants }) => entrants.includes(0));
  expect(new Set(own.map((fixture) => `${fixture.entrants} ${specOf(plan, fixture).options.puck}`)).size).toBe(32);
  expect(gradesOf(plan, outcomes)).toEqual([
    { grade: 100, goalsPerGame: 2, walkovers: 0 },
    { grade: 25, goalsPerGame: 0.25, walkovers: 0 },
  ]);
});
