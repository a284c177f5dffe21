import { expect, test } from '@jest/globals';
import { wallsIn } from '../../bench/dreams/walls.js';
import { maze } from '../../dist/arenas/maze/rules/arena.js';
import { columnOf, DIRECTIONS, opposite, rowOf, STAY } from '../../dist/arenas/maze/rules/plan.js';
import { checkArena, evaluate, parseCamera, Photographer, Random, readReplay, verifyReplay } from '../../dist/index.js';
import { loadArena } from '../../dist/server/match/load-arena.js';
import { fromRoot } from '../support/cli.js';

const setupOf = (seed, settings) => ({ options: maze.options.parse({ pixels: 21, ...settings }), seed });
const newGame = (seed, settings) => maze.create(setupOf(seed, settings));
const move = (game, way) => game.step(Float32Array.of(way));
const waysFrom = ({ plan }, cell) => DIRECTIONS.filter((way) => plan.after(cell, way) !== cell);

function frameOf(game, pixels = 21) {
  const frame = new Float32Array(3 * pixels * pixels);
  game.observe(0, frame, 0);
  return frame;
}

function reachable(game) {
  const seen = new Set([game.player]);
  for (const cell of seen) for (const way of DIRECTIONS) seen.add(game.plan.after(cell, way));
  return seen.size;
}

test('every corridor can be reached, and the classic maze has no dead end', () => {
  const classic = newGame(0);
  const random = Array.from({ length: 20 }, (_, seed) => newGame(seed, { variant: 'random' }));
  for (const game of [classic, ...random]) expect(reachable(game)).toBe(game.plan.corridors.length);
  expect(classic.plan.corridors.filter((cell) => waysFrom(classic, cell).length < 2)).toEqual([]);
  expect(new Set(random.map(({ plan }) => plan.corridors.join())).size).toBe(random.length);
});

test('food is eaten once, and a wall stops a move', () => {
  const game = newGame(1, { variant: 'random' });
  const start = game.player;
  const [open] = waysFrom(game, start);
  const blocked = DIRECTIONS.find((way) => !waysFrom(game, start).includes(way));
  for (const way of [STAY, blocked]) move(game, way);
  expect([game.player, game.score]).toEqual([start, [0]]);
  move(game, open);
  expect(game.events).toMatchObject([{ type: 'food' }]);
  for (const way of [opposite(open), open]) move(game, way);
  expect([game.player, game.score]).toEqual([game.plan.after(start, open), [1]]);
});

test('the game ends just when a ghost meets the player, or would pass through it', () => {
  const endings = { met: 0, headOn: 0 };
  for (let seed = 0; seed < 60; seed++) {
    const [game, random] = [newGame(seed), new Random(seed)];
    while (!game.finished) {
      const [from, way] = [game.player, random.below(5)];
      const to = game.plan.after(from, way);
      const ghosts = [0, 2, 4].map((at) => [game.ghosts[at], game.plan.after(game.ghosts[at], game.ghosts[at + 1])]);
      const met = ghosts.some(([, next]) => next === to);
      const headOn = ghosts.some(([cell, next]) => cell === to && next === from);
      move(game, way);
      expect(game.isCaught).toBe(met || headOn);
      endings.met += met;
      endings.headOn += headOn;
    }
  }
  expect(Math.min(endings.met, endings.headOn)).toBeGreaterThan(0);
});

test.each([21, 84])('a frame of %i pixels shows the seven cells each way around the player', (pixels) => {
  const game = newGame(4, { variant: 'random', pixels });
  const [row, column] = [rowOf(game.player), columnOf(game.player)];
  const offsets = [-3, -2, -1, 0, 1, 2, 3];
  const walls = offsets.map((down) => offsets.map((right) => !game.plan.isOpen(row + down, column + right)));
  expect(wallsIn(frameOf(game, pixels))).toEqual(walls);
});

test('its frame is what the camera above sees', () => {
  const setup = setupOf(2);
  const game = maze.create(setup);
  const image = new Float32Array(21 * 21 * 3);
  new Photographer(maze, setup, game, parseCamera({ view: 'above', width: 21, height: 21 })).shoot(0, image);
  expect(image).toEqual(frameOf(game));
});

test('the random variant conforms', async () => {
  expect(
    await checkArena(await loadArena('maze'), { options: { variant: 'random', pixels: 21 }, steps: 30 }),
  ).toMatchObject({ ok: true });
});

test('the golden replay verifies', async () => {
  const replay = await readReplay(fromRoot('test/fixtures/maze-v1.replay'));
  expect(await verifyReplay(replay)).toEqual({ ok: true, hash: '0ec49611c975c130' });
});

test('champion eats half the food, and dreamer keeps 60% of its lead over random', async () => {
  const of = async (agent) =>
    (await evaluate({ task: 'maze/play', agent, episodes: 15, options: { pixels: 21 } })).metrics;
  const [random, champion, dreamer] = [await of('random'), await of('champion'), await of('dreamer')];
  expect(champion.eaten).toBeGreaterThan(0.5);
  expect(dreamer.score - random.score).toBeGreaterThan(0.6 * (champion.score - random.score));
});
