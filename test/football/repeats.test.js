import { expect, test } from '@jest/globals';
import { footballV2 } from '../../dist/arenas/football/rules/earlier-versions.js';
import { standingPose } from '../../dist/core/bodies/humanoid/poses.js';
import { JOINTS, POSE } from '../../dist/core/bodies/humanoid/skeleton.js';
import { Quat } from '../../dist/core/math/quat.js';
import { Random } from '../../dist/core/math/random.js';
import { MatchServer, planMatch, playMatch, readReplay, verifyReplay } from '../../dist/index.js';
import { MatchPool } from '../../dist/server/match/pool.js';
import { ServerClient } from '../../dist/server/rooms/client.js';
import { challenge } from '../../dist/server/rooms/connect.js';
import { fromRoot } from '../support/cli.js';
import { newGame, pileUp, play, randomAngles } from './support.js';

test('a match gives one hash inline, in a worker and through a room', async () => {
  const request = { arena: 'football', seed: 7, options: { players: [2, 1], seconds: 3, standUpAfter: 1 } };
  const spec = await planMatch({ ...request, agents: ['random', 'random'] });
  const pool = new MatchPool(1);
  const server = await MatchServer.start({ port: 0, workers: 1 });
  try {
    const { result } = await playMatch(spec);
    const inWorker = await pool.play(spec);
    const inRoom = await challenge(new ServerClient(server.url), { ...request, agent: 'random', against: 'random' });
    expect(result.teams[0].stats.falls).toBeGreaterThan(0);
    expect([inWorker.result.hash, inRoom.result.hash]).toEqual([result.hash, result.hash]);
  } finally {
    await Promise.all([pool.close(), server.close()]);
  }
});

function courseOf(game, actions) {
  return actions.map((step) => {
    game.step(step);
    return JSON.stringify([game.hash(), game.events, game.stats(0), game.stats(1)]);
  });
}

test('restored from the middle of a pile-up, a game goes on to the bit', () => {
  const random = new Random(3);
  const [original, copy] = [0, 1].map(() => newGame({ standUpAfter: 2 }));
  const actions = Array.from({ length: 90 }, () =>
    Float32Array.from(original.players.flatMap(() => randomAngles(random).map((angle) => angle / 4))),
  );
  pileUp(original);
  courseOf(original, actions.slice(0, 20));
  const { pose } = original.players[3];
  // The top player lies on the others, and not on the ground.
  expect([pose[1] > 0.3 && pose[1] < 1.2, Math.hypot(pose[0], pose[2]) < 1]).toEqual([true, true]);
  expect(original.stats(0).touches).toBeGreaterThan(0);

  const snapshot = original.snapshot();
  const expected = courseOf(original, actions.slice(20));
  for (const game of [copy, original]) {
    game.restore(snapshot);
    expect(courseOf(game, actions.slice(20))).toEqual(expected);
    game.dispose();
  }
});

test('limp bodies that stir together after a restore go on to the bit', () => {
  const [original, copy] = [0, 1].map(() => newGame({ players: 3, control: 'torque', standUpAfter: 0 }));
  original.players.forEach((_, player) => {
    const pose = standingPose(0.9 * player - 4, 3).with(POSE.position + 1, 0.25);
    new Quat().turn(0, Math.PI / 2).store(pose, POSE.rotation);
    original.placePlayer(player, pose);
  });
  const limp = new Float32Array(6 * JOINTS.length);
  courseOf(original, Array(40).fill(limp));
  copy.restore(original.snapshot());
  // One side stirs first. Had its bodies been asleep, they would wake in another order in the copy.
  const random = new Random(1);
  const torques = (from) => limp.map((_, at) => (at >= from * JOINTS.length ? random.between(-150, 150) : 0));
  const actions = [3, 0, 0, 0].flatMap((from) => Array(5).fill(torques(from)));
  expect(courseOf(copy, actions)).toEqual(courseOf(original, actions));
  for (const game of [original, copy]) game.dispose();
});

test('a game goes the same way while games of other sizes come and go', () => {
  const random = new Random(4);
  const [alone, crowded] = [0, 1].map(() => newGame({ players: [3, 2] }));
  const actions = Array.from({ length: 22 }, () =>
    Float32Array.from(alone.players.flatMap(() => randomAngles(random))),
  );
  for (const game of [alone, crowded]) pileUp(game);
  const expected = courseOf(alone, actions);
  const found = actions.flatMap((action, step) => {
    const other = newGame({ players: [1 + (step % 11), step % 3] });
    play(other, 1);
    const course = courseOf(crowded, [action]);
    other.dispose();
    return course;
  });
  expect(found).toEqual(expected);
  for (const game of [alone, crowded]) game.dispose();
});

test('in football-v2, limp bodies fall asleep at the same step after a restore', () => {
  const options = footballV2.options.parse({ players: 1, control: 'torque', standUpAfter: 0 });
  const [original, copy] = [0, 1].map(() => footballV2.create({ options, seed: 1 }));
  const limp = (steps) => Array(steps).fill(new Float32Array(2 * JOINTS.length));
  const snapshots = Array.from({ length: 12 }, () => (courseOf(original, limp(12)), original.snapshot()));
  courseOf(original, limp(96));
  expect(Math.max(...original.players.flatMap(({ speeds }) => [...speeds].map(Math.abs)))).toBe(0);
  for (const index of [4, 6, 8, 11]) {
    copy.restore(snapshots[index]);
    courseOf(copy, limp(96 + 12 * (11 - index)));
    expect(copy.hash()).toBe(original.hash());
  }
  for (const game of [original, copy]) game.dispose();
});

test('a snapshot of another number of players is refused, and the game goes on', () => {
  const [small, large] = [1, 2].map((players) => newGame({ players }));
  const hash = large.hash();
  expect(() => large.restore(small.snapshot())).toThrow(/other options/);
  expect(large.hash()).toBe(hash);
  for (const game of [small, large]) game.dispose();
});

const GOLDEN = ['football-v1', 'football-v2', 'football-v3', 'football-v3-uneven'];

test.each(GOLDEN)('the golden replay %s verifies, so its arena has not changed', async (id) => {
  const replay = await readReplay(fromRoot(`test/fixtures/${id}.replay`));
  expect(replay.result.teams[0].stats.touches + replay.result.teams[1].stats.touches).toBeGreaterThan(0);
  expect(await verifyReplay(replay)).toEqual({ ok: true, hash: replay.result.hash });
});
