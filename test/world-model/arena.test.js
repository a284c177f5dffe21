// The learned games that ship, as arenas.
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { comeBackHome, handHeld, obedience } from '../../bench/dreams/walls.js';
import { checkArena, decodeReplay, loadArena, planMatch, playMatch, verifyReplay } from '../../dist/index.js';
import { loadLearned } from '../../dist/server/match/load-learned.js';
import { fromRoot, scratchFolder } from '../support/cli.js';

const scratch = scratchFolder();
const SEEDS = [...Array(10).keys()];
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

async function opened(name, settings = {}) {
  const arena = await loadArena(name);
  return [arena, arena.options.parse(settings)];
}

test.each([true, false])('maze-dream conforms, with real=%s', async (real) => {
  const { checks } = await checkArena(await loadArena('maze-dream'), { options: { real }, steps: 20 });
  expect(checks.filter(({ ok }) => !ok)).toEqual([]);
});

test("the real maze's build plays a match in it, whose replay verifies", async () => {
  const { result, replay } = await playMatch(
    await planMatch({ arena: 'maze-dream', agents: ['champion'], options: { seconds: 3 } }),
  );
  expect(result).toMatchObject({ arena: 'maze-dream-v1', teams: [{ status: 'ok' }] });
  expect(result.score[0]).toBeGreaterThan(5);
  expect(await verifyReplay(decodeReplay(replay))).toMatchObject({ ok: true });
});

test.each(['maze-dream', 'maze-random-dream'])(
  '%s moves as it is told, and its walls are there on coming back',
  async (name) => {
    const [arena, options] = await opened(name);
    const verdicts = (await Promise.all(SEEDS.map((seed) => obedience(arena, options, seed, 20)))).flat();
    expect(mean(verdicts.map(({ obeyed }) => obeyed))).toBeGreaterThan(0.9);
    expect(mean(await Promise.all(SEEDS.map((seed) => comeBackHome(arena, options, seed))))).toBeLessThan(0.1);
  },
);

test('a game that ignores its actions comes home, and fails on obedience', async () => {
  const [maze, options] = await opened('maze', { variant: 'random', pixels: 21 });
  const frozen = { ...maze, create: (setup) => Object.assign(maze.create(setup), { step() {} }) };
  expect(await comeBackHome(frozen, options, 0)).toBe(0);
  const moves = async (arena) =>
    (await obedience(arena, options, 0, 40)).filter(({ isMove }) => isMove).map(({ obeyed }) => obeyed);
  expect([mean(await moves(frozen)), mean(await moves(maze))]).toEqual([0, 1]);
});

test('its two layers compose its frame, and the player is in the moving one', async () => {
  const { game, move } = handHeld(...(await opened('maze-dream')), 0);
  await move(0);
  const [{ pixels, layers }, real] = game.screens();
  const { still, moving, mask } = layers;
  const composed = (at) => still[at] + ((moving[at] - still[at]) * mask[Math.floor(at / 3)]) / 255;
  expect(mean(Array.from(pixels, (value, at) => Math.abs(value - composed(at))))).toBeLessThan(2);
  expect(mean(Array.from(pixels, (value, at) => Math.abs(value - real.pixels[at])))).toBeLessThan(10);
  expect(mask[10 * 21 + 10]).toBeGreaterThan(200);
  expect(mean([...mask])).toBeLessThan(50);
});

test('games that step together each get the frame that they would alone', async () => {
  const framesIn = async (arena) => {
    const games = SEEDS.map((seed) => handHeld(arena, arena.options.parse({ real: false }), seed));
    await Promise.all(games.map(({ move }, seed) => move(seed % 5)));
    return games.flatMap(({ look }) => [...look()]);
  };
  const [alone, together] = [
    await framesIn(await loadLearned('maze-dream')),
    await framesIn(await loadLearned('maze-dream', { batched: true })),
  ];
  expect(alone.filter((value, at) => Math.abs(value - together[at]) > 0.1)).toEqual([]);
});

test('a bot with another camera forfeits', async () => {
  const bot = scratch.write('eye.js', 'export const camera = {}; export default () => ({ act: () => [{}] });');
  const { result } = await playMatch(await planMatch({ arena: 'maze-dream', agents: [bot] }));
  expect(result.teams[0]).toMatchObject({
    status: 'invalid',
    message: expect.stringContaining('only with the camera'),
  });
});

test('what is not a learned game is refused, with the cause', async () => {
  const champion = fromRoot('builds/maze/champion');
  const policy = readdirSync(champion).find((name) => name.startsWith('policy'));
  const cut = scratch.write('cut.onnx', readFileSync(fromRoot('builds/maze/maze-dream-v1.onnx')).subarray(0, 5000));
  await expect(loadArena(champion)).rejects.toThrow(/that build holds no game/);
  await expect(loadArena(`${champion}/${policy}`)).rejects.toThrow(/a network of another kind/);
  await expect(loadArena(scratch.path('none.onnx'))).rejects.toThrow(/there is no such file/);
  await expect(loadArena(cut)).rejects.toThrow(/Cannot play .* as a learned game/);
  await expect(loadArena('maze-draem')).rejects.toThrow(/Did you mean "maze-dream"/);
});
