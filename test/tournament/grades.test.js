import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { stepClock } from '../../dist/server/match/time-control.js';
import { combine } from '../../dist/server/tournament/file.js';
import { gradesOf } from '../../dist/server/tournament/grades.js';
import { planTournament } from '../../dist/server/tournament/plan.js';
import { sandboxTest } from '../sandbox/support.js';
import { scratchFolder, touchline } from '../support/cli.js';
import { play } from '../support/matches.js';

const scratch = scratchFolder();
const plan = await planTournament(combine({ preset: 'course', agents: ['idle'] }));

/** A game of the challenger's, from either side. */
function game(opponent, goals, side = 0, statuses = ['ok', 'ok']) {
  const seated = (pair) => (side === 0 ? pair : pair.toReversed());
  const teams = seated(statuses).map((status) => ({ status }));
  return { entrants: seated([0, opponent]), result: { score: seated([goals, 0]), teams } };
}

const eightGames = (opponent, goals) =>
  Array.from({ length: 8 }, (_, index) => game(opponent, Math.floor((goals + index) / 8), index % 2));

const gradeOf = (games, of = plan) => gradesOf(of, games)[0];

test.each([
  [[24, 24, 5, 0], 65.6],
  [[8, 8, 8, 8], 100],
  [[24, 0, 0, 0], 25],
])('each opponent is worth a quarter: %j goals grade %d', (goals, grade) => {
  expect(gradeOf(goals.flatMap((total, index) => eightGames(index + 1, total))).grade).toBe(grade);
});

test("no opponent's forfeit lowers a grade", () => {
  const one = fc.tuple(fc.integer({ min: 1, max: 2 }), fc.nat(3), fc.nat(1), fc.boolean());
  fc.assert(
    fc.property(fc.array(one), fc.constantFrom(0, 3), (games, goals) => {
      const limited = { ...plan, conditions: { options: { goals } } };
      const whole = games.map(([opponent, scored, side]) => game(opponent, scored, side));
      const cut = games.map(([opponent, , side, fails], index) =>
        fails ? game(opponent, 0, side, ['ok', 'crashed']) : whole[index],
      );
      expect(gradeOf(cut, limited).grade).toBeGreaterThanOrEqual(gradeOf(whole, limited).grade);
    }),
    { seed: 1 },
  );
});

test('a walkover is worth three goals, and nothing to a challenger that forfeits too', () => {
  const withFirst = (statuses) => gradeOf(eightGames(1, 0).with(0, game(1, 0, 0, statuses)));
  expect(withFirst(['ok', 'timeout'])).toEqual({ grade: 37.5, goalsPerGame: 0, walkovers: 1 });
  expect(withFirst(['crashed', 'crashed'])).toEqual({ grade: 0, goalsPerGame: 0, walkovers: 0 });
});

test('one forfeit loses the share of that opponent, and of no other', () => {
  const games = [1, 2, 3, 4].flatMap((opponent) => eightGames(opponent, 16));
  expect(gradeOf(games.with(0, game(1, 2, 0, ['timeout', 'ok']))).grade).toBe(75);
});

test("each of the preset's opponents scores against a team that stands still", async () => {
  for (const { label } of plan.entrants.slice(1)) {
    const { result } = await play([label, 'idle'], { seconds: 120 });
    expect([label, result.score[0] > 0]).toEqual([label, true]);
  }
});

test.each([
  [undefined, 12],
  [{ keep: [] }, 60],
  [{ keep: ['heading', 'velocity.z'] }, 60],
  [{ keep: ['heading', 'puck'] }, 12],
  [{ keep: 'all' }, 12],
])('under the preset a bot with the camera %j may think for %d s', (camera, seconds) => {
  let used = 0;
  const clock = stepClock({ camera, cpuSeconds: () => used }, plan.conditions.timeControl, false);
  clock.asked();
  used = seconds - 0.1;
  clock.check();
  used = seconds + 0.1;
  expect(() => clock.check()).toThrow(`a bank of ${seconds} s`);
});

test("no bot is asked, and so timed, until its opponent's picture is drawn", async () => {
  const order = [];
  const agentFor = (_, team) => () => ({ act: () => void order.push(`act ${team}`) });
  const watch = (_arena, _setup, simulation) => {
    simulation.observe = (player) => order.push(`observe ${player}`);
    return () => {};
  };
  await play(['idle', 'idle'], { seconds: 1, agentFor, watch });
  expect(order.slice(0, 6)).toEqual(['observe 0', 'observe 1', 'observe 2', 'observe 3', 'act 0', 'act 1']);
});

const grade = (agent, ...flags) => {
  const settings = ['--preset', 'course', '--games', 2, '--set', 'seconds=1', '--workers', 1, '--json'];
  return touchline(['tournament', 'hockey', agent, ...settings, ...flags], { cwd: scratch.path() });
};

sandboxTest('the preset keeps a hand-in from the files around it, unless told not to', async () => {
  const secret = JSON.stringify(scratch.write('teacher/notes.txt', ''));
  const source = `import fs from 'node:fs'; fs.readFileSync(${secret}); export default () => ({ act: () => [{}, {}] });`;
  scratch.write('ann/agent.mjs', source);
  const faultWith = async (...flags) => (await grade('ann', '--against', 'idle', ...flags)).json.standings[0].fault;
  expect(await faultWith()).toMatch(/ENOENT/);
  expect(await faultWith('--no-sandbox')).toBeUndefined();
});

test('with no sandbox on the machine, the preset refuses and says what to do', async () => {
  const args = ['tournament', 'hockey', 'idle', '--preset', 'course'];
  const { code, stderr } = await touchline(args, { cwd: scratch.path(), env: { PATH: '' } });
  expect([code, stderr]).toEqual([2, expect.stringMatching(/has none: .*\n.*--no-sandbox/)]);
});
