import { expect, test } from '@jest/globals';
import { battle } from '../../dist/arenas/battle/rules/arena.js';
import { ACTION, BUTTON } from '../../dist/arenas/battle/rules/layout.js';
import { HALF_SIDE } from '../../dist/arenas/battle/rules/yard.js';
import { checkArena, evaluate, Random, readReplay, train, verifyReplay } from '../../dist/index.js';
import { loadArena } from '../../dist/server/match/load-arena.js';
import { chase, forage } from '../../dist/arenas/battle/tasks/rewards.js';
import { fromRoot, scratchFolder } from '../support/cli.js';

const scratch = scratchFolder();

/** Kart 0 stands in the middle facing +z, and kart 1 in a corner. */
function newGame(settings) {
  const game = battle.create({ options: battle.options.parse({ kits: 0, boxes: 0, ...settings }), seed: 1 });
  game.karts[0].place(0, 0, 0);
  game.karts[1].place(-18, -18, 0);
  const hold = (steps, ...buttons) => {
    const actions = new Float32Array(2 * ACTION.length);
    for (const name of buttons) actions[BUTTON[name]] = 1;
    for (let step = 0; step < steps; step++) game.step(actions);
  };
  return { game, hold, own: game.fighters[0], other: game.fighters[1] };
}

test.each([
  [['forward'], [0, 1]],
  [['back'], [0, -1]],
  [
    ['forward', 'left'],
    [1, 1],
  ],
  [
    ['forward', 'right'],
    [-1, 1],
  ],
  [
    ['forward', 'left', 'right'],
    [0, 1],
  ],
])('%j moves a kart towards %j', (buttons, signs) => {
  const { game, hold } = newGame();
  hold(8, ...buttons);
  const { x, z } = game.karts[0].body;
  expect([x, z].map((metres) => Math.sign(Math.round(10 * metres)) + 0)).toEqual(signs);
});

test('a kart fires twice a second until its balls run out, and the third hit kills', () => {
  const { game, hold, own, other } = newGame({ ammunition: 3 });
  game.karts[1].place(0, 10, 0);
  hold(10, 'fire');
  expect([own.ammunition, other.health]).toEqual([1, 32]);
  hold(20, 'fire');
  expect(game.score).toEqual([1, 0]);
  expect(game.stats(0)).toMatchObject({ shots: 3, hits: 3, kills: 1 });
  expect(game.stats(1)).toMatchObject({ hitsTaken: 3, deaths: 1 });
  expect(other).toMatchObject({ health: 100, net: { health: -100 } });
  expect(game.karts[1].distanceTo(0, 10)).toBeGreaterThan(0);
});

test('a kit waits until it is needed and then returns after 10 s, and dying of the drain scores for nobody', () => {
  const healthy = newGame({ kits: 1, boxes: 1 });
  for (const { all } of [healthy.game.kits, healthy.game.boxes]) Object.assign(all[0], { x: 0, z: 0 });
  healthy.hold(1);
  expect(healthy.own).toMatchObject({ ammunition: 10, stats: { kits: 0, boxes: 1 } });

  const { game, hold, own } = newGame({ kits: 1, drain: 8 });
  Object.assign(game.kits.all[0], { x: 0, z: 0 });
  hold(105);
  expect([own.stats.kits, Math.round(own.health)]).toEqual([2, 42]);
  game.kits.all[0].away = Infinity;
  hold(60);
  expect([own.stats.deaths, game.score]).toEqual([1, [0, 0]]);
});

test('nothing leaves a crowded yard', () => {
  const game = battle.create({ options: battle.options.parse({ players: 4, ammunition: 30 }), seed: 2 });
  const random = new Random(2);
  const actions = new Float32Array(8 * ACTION.length);
  let furthest = 0;
  for (let step = 0; step < 150; step++) {
    if (step % 20 === 0) actions.set(actions.map(() => random.below(3) > 0));
    game.step(actions);
    for (const { x, z } of [...game.karts.map(({ body }) => body), ...game.missiles.all]) {
      furthest = Math.max(furthest, Math.abs(x), Math.abs(z));
    }
  }
  expect(furthest).toBeGreaterThan(HALF_SIDE - 1);
  expect(furthest).toBeLessThan(HALF_SIDE + 0.5);
});

test('it conforms through deaths and pickups', async () => {
  const { checks } = await checkArena(await loadArena('battle'), {
    options: { players: 2, drain: 30, kits: 16 },
    steps: 80,
  });
  expect(checks.filter(({ ok }) => !ok)).toEqual([]);
});

test('the golden replay verifies', async () => {
  const replay = await readReplay(fromRoot('test/fixtures/battle-v1.replay'));
  expect(await verifyReplay(replay)).toEqual({ ok: true, hash: '891069d0a40c2f67' });
});

test.each([
  ['gallery', 'hits', 'idle'],
  ['gathering', 'kits', 'idle'],
  ['fight', 'hits', 'random'],
])('in battle/%s, hunter has over twice the %s of random', async (name, metric, against) => {
  const of = async (agent) => (await evaluate({ task: `battle/${name}`, agent, against, episodes: 1 })).metrics[metric];
  expect(await of('hunter')).toBeGreaterThan(2 * (await of('random')));
});

test('battle-fighter carries one pixel policy through all three scenarios', async () => {
  const set = {
    environments: 8,
    'algorithm.minibatch': 256,
    'gallery.steps': 256,
    'gathering.steps': 256,
    'fight.steps': 256,
  };
  const { status, stages, agent } = await train('battle-fighter', { out: scratch.path('run'), workers: 1, set });
  expect([status, stages.length]).toEqual(['finished', 3]);
  const { metrics } = await evaluate({ task: 'battle/gallery', agent, episodes: 1 });
  expect(metrics.seconds).toBe(20);
});

test('chase and forage pay the metres driven towards an opponent and a kit, and nothing where there is none', () => {
  const { game } = newGame({ kits: 1 });
  game.karts[0].place(0, 0, 0, 10);
  game.karts[1].place(6, 8, 0);
  Object.assign(game.kits.all[0], { x: 0, z: -5 });
  expect([chase(game, 0), forage(game, 0)]).toEqual([expect.closeTo(0.8), expect.closeTo(-1)]);
  game.kits.all[0].away = 1;
  expect(forage(game, 0)).toBe(0);
});

test('pixel-fighter lands more hits than hunter does', async () => {
  const { metrics } = await evaluate({ task: 'battle/fight', agent: 'pixel-fighter', against: 'hunter', episodes: 12 });
  expect(metrics.hits).toBeGreaterThan(metrics.hitsTaken);
});
