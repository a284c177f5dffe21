import { expect, test } from '@jest/globals';
import { JOINTS, LEG_RADIUS, LEG_SPAN, STANDING_HEIGHT } from '../../dist/arenas/terrain/rules/spider/anatomy.js';
import { layOut } from '../../dist/core/layout.js';
import { Quat } from '../../dist/core/math/quat.js';
import { Vec3 } from '../../dist/core/math/vec3.js';
import { terrain } from '../../dist/arenas/terrain/rules/arena.js';
import { OBSERVATION, OBSERVED } from '../../dist/arenas/terrain/rules/layout.js';
import { FLIGHT } from '../../dist/arenas/terrain/rules/stairs.js';
import { checkArena, planMatch, playMatch, Random, readReplay, verifyReplay } from '../../dist/index.js';
import { loadArena } from '../../dist/server/match/load-arena.js';
import { fromRoot } from '../support/cli.js';

const PLAIN = { hills: 0, boulders: 0 };
const WILD = { hills: 1.3, boulders: 0.25, balls: 30, wind: 25 };
const ON_ITS_BACK = new Quat().turn(0, Math.PI);

function newGame(settings, seed = 1) {
  const game = terrain.create({ options: terrain.options.parse({ teams: 1, ...settings }), seed });
  const [runner] = game.runners;
  const hold = (steps, angles = Array(JOINTS.length).fill(0)) => {
    const actions = Float32Array.from(game.runners.flatMap(() => angles));
    for (let step = 0; step < steps; step++) game.step(actions);
  };
  const seen = () => {
    const observation = new Float32Array(layOut(OBSERVATION).size);
    game.observe(0, observation, 0);
    return observation;
  };
  return { game, runner, spider: runner.spider, hold, seen };
}

async function scoreOf(options, ...agents) {
  const { result } = await playMatch(await planMatch({ arena: 'terrain', options, agents }));
  return result.score;
}

const near = (values, margin) => [...values].map((value) => expect.closeTo(value, -Math.log10(2 * margin)));

test('a spider has 8 joints and 39 observations, and stands level with its feet on the ground', () => {
  const { hold, seen } = newGame(PLAIN);
  hold(30);
  expect([JOINTS.length, seen().length]).toEqual([8, 39]);
  expect([...seen().slice(OBSERVED.up, OBSERVED.angles)]).toEqual(near([0, 1, 0, 0, 0, 0, 0, 0, 0], 0.05));
  expect([...seen().slice(OBSERVED.clearance)]).toEqual(near(Array(12).fill(0), 0.01));
});

test('in the air, each joint goes to its own target', () => {
  const { spider, hold } = newGame(PLAIN);
  const targets = [0.5, -0.4, 0.3, -0.2, -0.5, 0.4, -0.3, 0.2];
  spider.place(new Vec3(0, 10, 0), new Quat());
  hold(2, targets);
  expect([...spider.speeds].map(Math.sign)).toEqual(targets.map(Math.sign));
  hold(10, targets);
  expect([...spider.angles]).toEqual(near(targets, 0.01));
});

test("the direction is observed in the torso's frame", () => {
  const { runner, spider, seen } = newGame(PLAIN);
  spider.place(new Vec3(0, 1, 0), new Quat().turn(1, Math.PI / 2));
  runner.direction.set(0.6, 0, 0.8);
  expect([...seen().slice(0, 2)]).toEqual(near([-0.8, 0.6], 1e-6));
});

test.each([
  ['hills and boulders', { hills: 1.3, boulders: 0.25 }],
  ['stairs', { stairs: true }],
])('feet stand on the %s that are observed, and do not sink in', (_, settings) => {
  const { runner, spider, hold } = newGame(settings);
  const random = new Random(1);
  const gaps = [];
  for (let drop = 0; drop < 40; drop++) {
    const [x, z] = [random.between(-9, 9), random.between(0, 4)];
    spider.place(new Vec3(x, runner.ground.heightAt(x, z) + 0.8, z), new Quat().turn(1, drop));
    hold(20);
    gaps.push(...spider.feet.map(({ x, y, z }) => y - LEG_RADIUS - runner.ground.heightAt(x, z)));
  }
  gaps.sort((a, b) => a - b);
  expect(gaps[0]).toBeGreaterThan(-0.02);
  expect(gaps[gaps.length / 2]).toBeLessThan(0.01);
});

test('a step is a fifth of the standing height, and at most half of the leg span deep', () => {
  const { runner, spider } = newGame({ stairs: true });
  const [first, second] = spider.feet;
  expect(new Vec3().copy(first).subtract(second).length()).toBeCloseTo(LEG_SPAN, 5);
  expect(FLIGHT.tread).toBeLessThanOrEqual(LEG_SPAN / 2);
  const heights = Array.from({ length: 12 }, (_, step) => runner.ground.heightAt(0, (step - 0.5) * FLIGHT.tread));
  const fifths = heights.map((height) => (5 * height) / STANDING_HEIGHT);
  expect(fifths).toEqual(near([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10], 1e-9));
});

test('the stairs are climbed once all four feet are past the last riser, and the spider then starts again', () => {
  const { game, spider, hold } = newGame({ stairs: true });
  const standAt = (z) => {
    spider.place(new Vec3(0, 1.35, 9 * FLIGHT.tread + z), new Quat());
    hold(1);
    return game.stats(0).climbs;
  };
  expect([standAt(0.35), standAt(0.45)]).toEqual([0, 1]);
  hold(1);
  expect(spider.position.z).toBeLessThan(-0.9);
});

test('in a crowd, one spider falls and starts again while another goes on as it would alone', () => {
  const [crowd, alone] = [newGame({ ...WILD, players: 3 }), newGame(WILD)];
  const { spider, stats } = crowd.game.runners[2];
  spider.place(new Vec3(0, 3, 0), ON_ITS_BACK);
  crowd.hold(1);
  expect(crowd.game.events).toEqual([{ type: 'falls', team: 0, player: 2 }]);
  crowd.hold(1);
  expect(spider.uprightness).toBeGreaterThan(0.9);
  expect(Math.abs(stats.metres)).toBeLessThan(0.1);
  crowd.hold(38);
  alone.hold(40);
  expect(crowd.seen()).toEqual(alone.seen());
});

test('a spider that is sent to the edge is sent back', () => {
  const { runner, spider, hold } = newGame(PLAIN);
  spider.place(new Vec3(10, 0.4, 0), new Quat());
  runner.direction.set(1, 0, 0);
  hold(1);
  expect(runner.direction.x).toBeLessThan(-0.8);
});

test.each([
  ['balls', { balls: 20 }],
  ['gusts', { wind: 40 }],
])('%s jolt a standing spider, again and again', (_, hazard) => {
  const joltsWith = (settings) => {
    const { spider, hold } = newGame({ ...PLAIN, ...settings });
    hold(20);
    const isMoving = Array.from({ length: 400 }, () => (hold(1), spider.velocity.length() > 0.03));
    return isMoving.filter((moving, step) => moving && !isMoving[step - 1]).length;
  };
  expect(joltsWith({})).toBe(0);
  expect(joltsWith(hazard)).toBeGreaterThan(3);
});

test('the seed changes the ground, and both sides have the same luck on it', async () => {
  const heights = [1, 2].map((seed) => newGame({ hills: 2 }, seed).runner.ground.heightAt(0, 0));
  expect(heights[0]).not.toBe(heights[1]);
  const [first, second] = await scoreOf({ ...WILD, seconds: 3, players: 2 }, 'trotter', 'trotter');
  expect(first).not.toBe(0);
  expect(second).toBe(first);
});

test('trotter goes the given way on a plain', async () => {
  const [metres] = await scoreOf({ ...PLAIN, seconds: 10 }, 'trotter');
  expect(metres).toBeGreaterThan(3);
});

test('too many spiders are refused', async () => {
  const request = { arena: 'terrain', options: { players: 300 }, agents: ['idle', 'idle'] };
  await expect(planMatch(request)).rejects.toThrow('at most 512 spiders');
});

test('it conforms through balls and wind', async () => {
  const { checks } = await checkArena(await loadArena('terrain'), { options: WILD, steps: 100 });
  expect(checks.filter(({ ok }) => !ok)).toEqual([]);
});

test('the golden replay verifies', async () => {
  const replay = await readReplay(fromRoot('test/fixtures/terrain-v1.replay'));
  expect(await verifyReplay(replay)).toEqual({ ok: true, hash: '3cbfa903cbb83108' });
});
