import { beforeAll, describe, expect, test } from '@jest/globals';
import { readBuild } from '../../dist/agents/onnx/build.js';
import { loadModel } from '../../dist/agents/onnx/model.js';
import { standingPose } from '../../dist/core/bodies/humanoid/poses.js';
import { POSE } from '../../dist/core/bodies/humanoid/skeleton.js';
import { DRILL_LAYOUTS, SCRIMMAGE_AT, SCRIMMAGE_LAYOUTS } from '../../dist/arenas/football/skills/layout.js';
import { formerLayout } from '../../dist/core/layout.js';
import { Vec3 } from '../../dist/core/math/vec3.js';
import { planMatch, playMatch } from '../../dist/index.js';
import { scrimmageArena } from '../../dist/arenas/football/tasks/scrimmage/game.js';
import { prospectOf } from '../../dist/arenas/football/tasks/prospect.js';
import * as rewards from '../../dist/arenas/football/tasks/rewards.js';
import { steer, steering } from '../../dist/arenas/football/tasks/steering.js';
import { BATCH, exportOnnx } from '../../dist/training/engine/index.js';
import { Episode } from '../../dist/training/environment/episode.js';
import { Random } from '../../dist/core/math/random.js';
import { fromRoot, scratchFolder } from '../support/cli.js';
import { library, openTask } from '../training/support.js';

const folder = scratchFolder();
const STAND = standingPose().subarray(POSE.angles);

const scrimmage = (options) =>
  scrimmageArena.create({ options: scrimmageArena.options.parse({ physics: 'stand-in', ...options }), seed: 1 });

function stand(game, steps, each = () => {}) {
  const actions = Float32Array.from(game.players.flatMap(() => [...STAND]));
  for (let step = 0; step < steps; step++) {
    game.step(actions);
    each();
  }
}

function viewOf(game, player) {
  const view = new Float32Array(SCRIMMAGE_LAYOUTS.observation.size);
  game.observe(player, view, 0);
  return view;
}

test('a player is shown the nearest other, and the opponent and team-mate nearest the ball', () => {
  const game = scrimmage();
  const places = [0, -5, 4, -1, 1, -6, 0, 2];
  game.players.forEach((_, player) =>
    game.placePlayer(player, standingPose(places[2 * player], places[2 * player + 1])),
  );
  const neighbours = viewOf(game, 0).subarray(SCRIMMAGE_AT.neighbours);
  const seen = [0, 7, 14].flatMap((at) => [neighbours[at], neighbours[at + 1]]);
  [1, -1, 0, 7, 4, 4].forEach((metres, at) => expect(seen[at]).toBeCloseTo(metres, 1));
});

test('a ball is worth more on its way in than wide, and as much to one team as it costs the other', () => {
  const game = scrimmage();
  const worth = (x, z, towards) => {
    game.placeBall(new Vec3(x, 0, z), new Vec3(0, 0, towards));
    return prospectOf(game.ball, game.pitch);
  };
  const rising = [worth(0, 0, 0), worth(0, 6, 0), worth(0, 6, 4), worth(0, 6, 9)];
  expect(rising).toEqual(rising.toSorted((one, other) => one - other));
  expect(rising[0]).toBe(0);
  expect(worth(4, 6, 9)).toBeLessThan(worth(0, 6, 9) - 0.4);
  expect(worth(1, -6, -9)).toBeCloseTo(-worth(1, 6, 9));
});

test('a goal completes the prospect, and only a player that met the ball answers for it', async () => {
  const game = scrimmage({ players: 1 });
  /** What each player earns of one reward, as the ball rolls at the goal and at the second player. */
  async function earned(name, z) {
    const open = await openTask({ task: 'football/scrimmage', rewards: { [name]: 1 }, starts: { kickOff: 1 } });
    game.placePlayer(1, standingPose(0, 9, Math.PI));
    game.placeBall(new Vec3(0.1, 0, z), new Vec3(0, 0, 6));
    const students = [0, 1].map((player) => ({ player, team: player }));
    const episode = new Episode(open, game, students, 0, new Random(0));
    const [sums, step, before] = [[0, 0], new Float32Array(2), prospectOf(game.ball, game.pitch)];
    stand(game, 10, () => {
      episode.settle(step, 0);
      step.forEach((reward, player) => (sums[player] += reward));
    });
    return { sums, before };
  }
  const { sums, before } = await earned('prospect', 11);
  expect(game.score).toEqual([1, 0]);
  expect(sums).toEqual([expect.closeTo(1 - before), expect.closeTo(before - 1)]);
  expect((await earned('strike', 11)).sums).toEqual([0, 0]);
  const [shooter, blocker] = (await earned('strike', 8)).sums;
  expect([shooter, blocker > 0.2]).toEqual([0, true]);
  expect([0, 1].map((player) => game.stepsSinceContact(player) < 10)).toEqual([false, true]);
});

test("only a team's closest player earns reach", () => {
  const game = scrimmage();
  const running = new Float64Array(game.players[0].motion.length).with(2, 3);
  [-3, -6].forEach((z, player) => game.placePlayer(player, standingPose(0, z), running));
  expect([0, 1].map((player) => rewards.reach(game, player, 0))).toEqual([expect.closeTo(3 / 30), 0]);
});

test('rewards lead to the point that an encoder is shown', async () => {
  const shapes = { ball: [BATCH, 2], way: [BATCH, 2] };
  const model = await loadModel(exportOnnx(shapes, ({ ball, way }) => ({ point: steering(ball, way).point })));
  for (let bearing = 0.1; bearing < 6.2; bearing += 0.4) {
    const gap = new Vec3(2 * Math.sin(bearing), 0, 2 * Math.cos(bearing));
    const { point } = await model.run({ ball: Float32Array.of(gap.x, gap.z), way: Float32Array.of(0.6, 0.8) });
    const { x, z } = steer(gap, new Vec3(0.6, 0, 0.8));
    expect([...point]).toEqual([expect.closeTo(x), expect.closeTo(z)]);
  }
});

test.each(['stand-in', 'rapier'])('in %s, a player that is run into is knocked back', (physics) => {
  const game = scrimmage({ players: 1, physics });
  game.placePlayer(0, standingPose(5, -0.6), new Float64Array(game.players[0].motion.length).with(2, 4));
  game.placePlayer(1, standingPose(5, 0, Math.PI));
  stand(game, 10);
  expect(game.players[1].pose[2]).toBeGreaterThan(0.2);
  expect(game.players[0].pose[2]).toBeLessThan(game.players[1].pose[2]);
  game.dispose();
});

describe('encoders that go on from the drills', () => {
  const out = folder.path('run');
  const duel = {
    name: 'duel',
    task: 'football/scrimmage',
    encoders: 'drills',
    options: { physics: 'stand-in', players: 1 },
    opponents: 'self',
    environments: 2,
    algorithm: { name: 'ppo', explore: 'latent', horizon: 8, minibatch: 32, learningRate: 0 },
    steps: 32,
  };
  const team = {
    name: 'team',
    task: 'football/team',
    from: 'champion',
    options: { drills: 'stage:duel', seconds: 1 },
    environments: 1,
    algorithm: { name: 'ppo', horizon: 4, minibatch: 8 },
    steps: 8,
  };

  beforeAll(() => library.train({ name: 'own', stages: [duel, team] }, { out, workers: 1 }));

  test('move as the drills do until they learn', async () => {
    const view = viewOf(scrimmage(), 0);
    const actionsOf = async (build, observations) =>
      (await (await loadModel(readBuild(build).models.policy)).run({ observations })).actions;
    const before = await actionsOf(
      fromRoot('builds/drill/drills'),
      view.slice(0, formerLayout(DRILL_LAYOUTS.observation).size),
    );
    const after = await actionsOf(`${out}/stages/duel`, view);
    before.forEach((angle, joint) => expect(after[joint]).toBeCloseTo(angle, 4));
  });

  test("carry out a team's orders, and a bot's", async () => {
    const source = `export const level = 'drill';\nexport const drills = ${JSON.stringify(`${out}/stages/duel`)};
      export default () => ({ act: (players) => players.map(() => ({ drill: 'shoot' })) });`;
    const agents = [`${out}/agent`, folder.write('bot.js', source)];
    const { result } = await playMatch(await planMatch({ arena: 'football', agents, options: { seconds: 3 } }));
    for (const { status, stats } of result.teams) expect([status, stats.distance > 4]).toEqual(['ok', true]);
  });

  test.each([
    [{ from: 'scratch' }, /either "encoders" or "from"/],
    [{ encoders: fromRoot('builds/humanoid/motor') }, /is for humanoid-v1, not scrimmage-v1/],
  ])('are refused with %j', async (change, message) => {
    const curriculum = { name: 'bad', stages: [{ ...duel, ...change }] };
    await expect(library.train(curriculum, { out: folder.path('bad') })).rejects.toThrow(message);
  });
});
