import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { nameFields } from '../../dist/agents/bot.js';
import { CONTROL, KART_ACTION } from '../../dist/core/bodies/kart-model.js';
import { hockey } from '../../dist/arenas/hockey/rules/arena.js';
import { distanceToBoards, RINK } from '../../dist/arenas/hockey/rules/rink.js';
import { HockeyScorer } from '../../dist/arenas/hockey/rules/scorer.js';
import { layOut } from '../../dist/core/layout.js';
import { planMatch, playMatch } from '../../dist/index.js';

function newGame(settings = {}, seed = 1) {
  const options = hockey.options.parse(settings);
  const game = hockey.create({ options, seed });
  const actions = new Float32Array(2 * options.players * KART_ACTION.length);
  const run = (steps) => Array.from({ length: steps }, () => (game.step(actions), [...game.events])).flat();
  const seenBy = (player) => {
    const layout = layOut(hockey.rules(options).observation);
    const flat = new Float32Array(layout.size);
    game.observe(player, flat, 0);
    return nameFields(layout, flat)[0];
  };
  return { game, actions, run, seenBy };
}

const isInside = ({ x, z }) =>
  distanceToBoards(x, z) > 0 || (Math.abs(x) < RINK.goalHalfWidth && Math.abs(z) < RINK.halfLength + RINK.goalDepth);

test('a shot is a touch, a shot and a goal, and play restarts', () => {
  const { game, run } = newGame();
  game.placePuck(6, 45);
  game.karts[0].place(6, 40, 0, 20);
  expect(run(15)).toEqual(['touch', 'shot', 'goal'].map((type) => ({ type, team: 0, player: 0 })));
  expect(game.score).toEqual([1, 0]);
  expect(game.stats(0)).toMatchObject({ touches: 1, shots: 1, ownGoals: 0 });
  expect(game.stats(0).possession).toBeGreaterThan(0.5);
  expect(Math.hypot(game.puck.x, game.puck.z)).toBeLessThan(2);
});

test('a push that an opponent interrupts is one touch and one shot', () => {
  const scorer = new HockeyScorer(2);
  for (const player of [0, 2, 0]) {
    scorer.contact(player, { x: 0, z: 50, vx: 0, vz: 20 });
    scorer.pass(0.1);
  }
  expect(scorer.state.stats[0]).toMatchObject({ touches: 1, shots: 1 });
});

test('an own goal counts for the other team', () => {
  const { game, run } = newGame();
  game.placePuck(6, 45);
  game.karts[2].place(6, 40, 0, 20);
  run(15);
  expect(game.score).toEqual([1, 0]);
  expect(game.stats(1)).toMatchObject({ touches: 1, shots: 0, ownGoals: 1 });
});

test('the match ends when the scores sum to three, or on time', () => {
  const { game, run } = newGame();
  for (const end of [1, -1, 1]) {
    expect(game.finished).toBe(false);
    game.placePuck(5, 62 * end, 0, 20 * end);
    run(2);
  }
  expect([game.finished, game.score]).toEqual([true, [2, 1]]);

  const short = newGame({ seconds: 1 });
  short.run(9);
  expect(short.game.finished).toBe(false);
  short.run(1);
  expect(short.game.finished).toBe(true);
});

test('a puck that is stuck is dropped again', () => {
  const { game, actions, run } = newGame();
  game.placePuck(43.5, 0);
  game.karts[0].place(41, 0, Math.PI / 2);
  actions[CONTROL.acceleration] = 1;
  expect(run(90)).toContainEqual({ type: 'face-off' });
  expect(Math.abs(game.puck.x)).toBeLessThan(2);
});

test('a rescue holds a kart for two seconds, and returns it to its start', () => {
  const { game, actions, run } = newGame();
  const { body } = game.karts[0];
  game.karts[0].place(30, 30, 1, 20);
  actions[CONTROL.rescue] = 1;
  run(1);
  actions.fill(0);
  run(19);
  expect([body.x, body.z]).toEqual([30, 30]);
  run(1);
  expect(body.z).toBeCloseTo(-53.06);
});

test('the can refills nitro', () => {
  const { game, run, seenBy } = newGame();
  game.karts[0].state.nitro = 0;
  game.karts[0].place(31.71, -3, 0, 10);
  run(5);
  expect(seenBy(0).nitro).toBe(3);
});

test('both teams see a turned rink alike', () => {
  const { game, seenBy } = newGame();
  const spots = [
    [5, -20, 0.3, 7],
    [-12, 8, 2, 3],
  ];
  spots.forEach(([x, z, heading, speed], index) => {
    game.karts[index].place(x, z, heading, speed);
    game.karts[2 + index].place(-x, -z, heading + Math.PI, speed);
  });
  const numbers = (player, puckSign) => {
    game.placePuck(3 * puckSign, 9 * puckSign, puckSign, -2 * puckSign);
    return Object.values({ ...seenBy(player), nitroCan: 0 }).flat(2);
  };
  const [home, away] = [numbers(1, 1), numbers(3, -1)];
  home.forEach((value, index) => expect(away[index]).toBeCloseTo(value, 4));
});

test('however hard a kart drives the puck at the boards, both stay inside', () => {
  const angle = fc.double({ min: -Math.PI, max: Math.PI, noNaN: true });
  fc.assert(
    fc.property(angle, angle, (direction, offset) => {
      const { game, actions, run } = newGame({ goals: 0 });
      const [x, z] = [30 * Math.sin(offset), 45 * Math.cos(offset)];
      game.placePuck(x, z, 50 * Math.sin(direction), 50 * Math.cos(direction));
      game.karts[0].place(x - 3 * Math.sin(direction), z - 3 * Math.cos(direction), direction, 34);
      actions[CONTROL.acceleration] = actions[CONTROL.nitro] = 1;
      for (let step = 0; step < 60; step++) {
        run(1);
        if (![game.puck, game.karts[0].body].every(isInside)) return false;
      }
      game.dispose();
    }),
    { seed: 1, numRuns: 150 },
  );
});

test('seeds vary the starts', () => {
  const starts = [1, 2, 3].map((seed) => newGame({}, seed).game.hash());
  expect(new Set(starts).size).toBe(3);
  expect(newGame({}, 1).game.hash()).toBe(starts[0]);
});

test.each([
  ['tactician', 'chaser', 2],
  ['chaser', 'random', 2],
  ['tactician', 'random', 1],
  ['tactician', 'random', 4],
])('%s beats %s at %d a side', async (stronger, weaker, players) => {
  const wins = [0, 0];
  for (let seed = 0; seed < 10; seed++) {
    const { result } = await playMatch(
      await planMatch({ arena: 'hockey', agents: [stronger, weaker], seed, options: { players } }),
    );
    if (result.winner !== null) wins[result.winner]++;
  }
  expect(wins[0]).toBeGreaterThan(2 * wins[1] + 2);
});
