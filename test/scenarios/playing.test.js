import { readFileSync, rmSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import {
  decodeReplay,
  evaluate,
  MatchServer,
  planMatch,
  playMatch,
  train,
  VectorEnvironment,
  verifyReplay,
} from '../../dist/index.js';
import { shippedScenarios } from '../../dist/server/match/scenario-file.js';
import { ServerClient } from '../../dist/server/rooms/client.js';
import { challenge } from '../../dist/server/rooms/connect.js';
import { Environment } from '../../dist/training/environment/environment.js';
import { recordEpisode } from '../../dist/training/environment/record-episode.js';
import { openTask } from '../../dist/training/tasks/open-task.js';
import { python, testWith } from '../python/support.js';
import { fromRoot, scratchFolder, touchline } from '../support/cli.js';

const scratch = scratchFolder();

const RINK = {
  game: 'hockey',
  seconds: 3,
  players: [{ x: [10, 20], z: -30, heading: 90, speed: 5 }],
  opponents: [{ x: -8, z: 40, heading: 180 }],
  puck: { x: 0, z: 50, speed: 20 },
  success: 'goal',
  failure: ['turnover', 'conceded'],
};
const PITCH = {
  game: 'football',
  seconds: 2,
  players: [
    { x: 3, z: 2, heading: 90, speed: 1 },
    { x: -4, z: 0 },
  ],
  opponents: [{ x: 5, z: 9 }],
  ball: { x: 0, z: 10, speed: 8 },
  success: 'goal',
  failure: 'turnover',
};

let written = 0;
const fileOf = (scenario) => scratch.write(`${written++}.json`, JSON.stringify(scenario));

async function begun(request, seed = 0) {
  const environment = new Environment(await openTask(request), {}, new Float32Array());
  await environment.begin(seed);
  return environment;
}

const play = async (scenario, agents = ['idle', 'idle']) =>
  playMatch(await planMatch({ arena: scenario.game, agents, options: { scenario: fileOf(scenario) } }));

test.each([...shippedScenarios().keys()])('%s starts, and is not over at once', async (task) => {
  const environment = await begun({ task });
  expect([environment.game.finished, environment.episode.metrics().success]).toEqual([false, 0]);
  await environment.end();
});

test('everything starts as written, and a seed draws the same from each range', async () => {
  const task = fileOf(RINK);
  const xs = [];
  for (const seed of [1, 2, 1]) {
    const { karts, puck } = (await begun({ task }, seed)).game;
    const near = (value) => expect.closeTo(value, 4);
    expect(karts[0].body).toMatchObject({ z: near(-30), vx: near(5), vz: near(0) });
    expect(karts[1].body).toMatchObject({ x: near(-8), z: near(40) });
    expect(puck).toMatchObject({ z: near(50), vz: near(20) });
    expect(Math.abs(karts[0].body.x - 15)).toBeLessThan(5);
    xs.push(karts[0].body.x);
  }
  expect([xs[1] === xs[0], xs[2] === xs[0]]).toEqual([false, true]);
});

test.each([
  ['a goal', {}, [1, 0], true],
  ['the clock', { puck: { x: 0, z: 0 } }, [0, 1], false],
  ['a turnover', { puck: { x: -8, z: 34, speed: 8 } }, [0, 1], true],
  ['a goal against', { puck: { x: 0, z: -55, heading: 180, speed: 20 } }, [0, 1], true],
  ['the clock, as a success', { puck: { x: 0, z: 0 }, success: 'time' }, [1, 0], false],
  ['a failure before that clock', { success: 'time', failure: 'goal' }, [0, 1], true],
])('%s ends it', async (_, changes, successes, isEarly) => {
  const { result } = await play({ ...RINK, ...changes });
  expect([result.teams.map(({ stats }) => stats.success), result.seconds < 3]).toEqual([successes, isEarly]);
});

test('a car that leaves the course fails, and one that passes succeeds', async () => {
  const race = { game: 'racing', seconds: 5, opponents: [{ x: -3, z: 20 }], success: 'ahead', failure: 'offCourse' };
  const outcome = async (heading) => {
    const { result } = await play({ ...race, players: [{ x: 2, z: 0, speed: 30, heading }] });
    return [result.teams[0].stats.success, result.seconds < 2];
  };
  expect([await outcome(0), await outcome(40)]).toEqual([
    [1, true],
    [0, true],
  ]);
});

test.each([{}, ...['rapier', 'stand-in', 'sketch'].map((physics) => ({ physics }))])(
  'football places and judges alike with %j',
  async (options) => {
    const task = fileOf(PITCH);
    const environment = await begun({ task, options });
    const { players, ball } = environment.game.play ?? environment.game;
    const found = [players[0].pose[0], players[0].pose[2], players[2].pose[2], ball.position.z, ball.velocity.z];
    expect(found).toEqual([3, 2, 9, 10, 8].map((value) => expect.closeTo(value, 2)));
    await environment.end();
    const { metrics } = await evaluate({ task, options, agent: 'playbook', against: 'playbook', episodes: 1 });
    expect(metrics).toMatchObject({ success: 1, return: 1, scored: 1 });
    expect(metrics.seconds).toBeLessThan(0.7);
  },
);

test('the stand-in is other physics than a match has', async () => {
  const hashIn = async (physics) => {
    const { replay } = await recordEpisode({ task: fileOf(PITCH), agent: 'playbook', options: { physics } });
    return decodeReplay(replay).result.hash;
  };
  expect(await hashIn('stand-in')).not.toBe(await hashIn('rapier'));
});

test("football's ball is lost to an opponent that stops it", async () => {
  const { result } = await play({ ...PITCH, ball: { x: 5, z: 8, height: 1, speed: 8 } });
  expect([result.teams[0].stats.success, result.teams[1].stats.touches, result.seconds < 1]).toEqual([0, 1, true]);
});

test('the learner always has the first side, and any task of the game takes a scenario', async () => {
  const options = { scenario: fileOf(RINK) };
  const { metrics } = await evaluate({ task: 'hockey/score', options, agent: 'idle', episodes: 8 });
  expect(metrics).toMatchObject({ success: 1, 'reward/goal': 1 });
});

test('as a start, it is turned round for a learner on the second side', async () => {
  const request = { task: 'hockey/score', options: { players: 1 }, starts: { [fileOf(RINK)]: 1 } };
  const vector = await VectorEnvironment.open({ ...request, environments: 8 });
  const { size, fields } = vector.seat.observation;
  const at = (name, row) =>
    vector.observations.subarray(row * size + fields.find((field) => field.name === name).offset);
  for (let row = 0; row < 8; row++) {
    const seen = [at('position', row)[1], at('heading', row)[0], at('puckPosition', row)[1], at('puckDrift', row)[1]];
    expect(seen).toEqual([-30, 1, 50, 20].map((value) => expect.closeTo(value, 3)));
  }
  expect(new Set(vector.environments.map(({ episode }) => episode.students[0].team)).size).toBe(2);
  await vector.close();
  await expect(openTask({ ...request, options: {} })).rejects.toThrow(
    /json:1: players: .*1 v 1, but the game has 2 v 2/,
  );
  const elsewhere = {
    task: 'racing/race',
    options: { players: 1, track: 'highlands' },
    starts: { 'racing/defend': 1 },
  };
  await expect(openTask(elsewhere)).rejects.toThrow(/options\.track: The task has another value/);
});

test.each([RINK, PITCH])("a replay of $game's verifies without the file", async (scenario) => {
  const { replay, result } = await play(scenario, ['random', 'random']);
  rmSync(scratch.path(`${written - 1}.json`));
  expect(await verifyReplay(decodeReplay(replay))).toEqual({ ok: true, hash: result.hash });
});

test('a room plays the same match', async () => {
  const request = { arena: 'hockey', options: { scenario: 'hockey/breakaway' }, seed: 3 };
  const { result } = await playMatch(await planMatch({ ...request, agents: ['tactician', 'chaser'] }));
  const server = await MatchServer.start({ port: 0, workers: 1 });
  const seated = challenge(new ServerClient(server.url), { ...request, agent: 'tactician', against: 'chaser' });
  expect((await seated.finally(() => server.close())).result.hash).toBe(result.hash);
});

test("in a tournament's workers, each bot has each part", async () => {
  const flags = ['--scenario', fileOf(RINK), '--games', 2, '--workers', 1, '--out', scratch.path('cup'), '--json'];
  const { json } = await touchline(['tournament', 'hockey', 'idle', 'random', ...flags]);
  expect(json.standings).toMatchObject([
    { won: 1, lost: 1 },
    { won: 1, lost: 1 },
  ]);
});

test('a curriculum finds one beside it, as a task and as a start, and will not resume with it changed', async () => {
  scratch.write('course/mine.yaml', JSON.stringify(RINK));
  const curriculum = scratch.write(
    'course/course.yaml',
    `defaults: { algorithm: ppo, steps: 512, environments: 8 }
stages:
  - { name: task, task: mine.yaml, rewards: { success: 1, approach: 0.01 } }
  - { name: start, task: hockey/score, options: { players: 1 }, starts: [mine.yaml, hockey/breakaway, faceOff] }`,
  );
  const run = () => train(curriculum, { out: scratch.path('run'), workers: 1 });
  expect((await run()).status).toBe('finished');
  scratch.write('course/mine.yaml', JSON.stringify({ ...RINK, seconds: 4 }));
  await expect(run()).rejects.toThrow(/a scenario .*has changed/);
});

test("a user's own game opts in", async () => {
  const game = fromRoot('examples/coin-chase.js');
  const place = { game, players: [{ x: [-1, 1], z: 0 }], opponents: [{ x: 3, z: 3 }], success: 'coin' };
  const scenario = fileOf({ ...place, coin: { x: 0, z: 2 }, seconds: 2 });
  const agent = scratch.write('north.js', 'export default () => ({ act: ([{ coin }]) => [{ run: coin }] });');
  const { metrics } = (await touchline(['eval', scenario, agent, '--episodes', 2, '--json'])).json;
  expect([metrics.success, metrics.seconds < 1]).toEqual([1, true]);
  expect((await touchline(['arena', 'check', game, '--set', `scenario=${scenario}`, '--json'])).json.ok).toBe(true);
});

test("a user's manifest names the task that plays its scenarios, at its own level", async () => {
  const places = { players: [{ x: 0, z: 0 }], opponents: [{ x: 3, z: 3 }], coin: { x: 0, z: 3 } };
  const scenario = fileOf({ game: fromRoot('examples/coin-game.js'), ...places, success: 'coin' });
  const flags = ['--episodes', 1, '--start', scenario, '--json'];
  const { metrics } = (await touchline(['eval', scenario, 'greedy', ...flags])).json;
  // Two periods of the level, of three steps each.
  expect(metrics).toMatchObject({ success: 1, seconds: expect.closeTo(0.6) });
});

test('the example in the manual plays', async () => {
  const [, example] = /```yaml\n(.*?)```/s.exec(readFileSync(fromRoot('docs/guides/scenario.md'), 'utf8'));
  expect((await openTask({ task: scratch.write('example.yaml', example) })).options.players).toEqual([2, 1]);
});

testWith('gymnasium')('Python takes one as its task', async () => {
  const script = `
import sys, touchline
env = touchline.Env(sys.argv[1])
env.reset(seed=1)
terminated = False
while not terminated:
    _, reward, terminated, truncated, info = env.step(0 * env.action_space.sample())
print(reward, info["success"])`;
  expect((await python(['-c', script, fileOf(RINK)])).stdout.trim()).toBe('1.0 1.0');
});
