import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { drillController } from '../../dist/arenas/football/skills/controller.js';
import { CUES, cuesShown } from '../../dist/arenas/football/skills/cues.js';
import { readBuild, writeBuild } from '../../dist/agents/onnx/build.js';
import { DRILL_AT, DRILL_LAYOUTS, SKILL_AT, SKILL_SIZE } from '../../dist/arenas/football/skills/layout.js';
import { football } from '../../dist/arenas/football/rules/arena.js';
import { OBSERVED } from '../../dist/arenas/football/rules/observation.js';
import { standingPose } from '../../dist/core/bodies/humanoid/poses.js';
import { Vec3 } from '../../dist/core/math/index.js';
import { formerLayout, layOut } from '../../dist/core/layout.js';
import { loadModel } from '../../dist/agents/onnx/model.js';
import { policyOf } from '../../dist/agents/onnx/policy.js';
import { seatsFor } from '../../dist/agents/seats.js';
import { BATCH, exportOnnx, tf } from '../../dist/training/engine/index.js';
import { MatchServer, planMatch, playMatch } from '../../dist/index.js';
import { openPlayback } from '../../dist/server/match/playback.js';
import { recordingOf } from '../../dist/server/match/recording.js';
import { decodeReplay } from '../../dist/server/match/replay.js';
import { fromRoot, scratchFolder, touchline } from '../support/cli.js';
import { pythonTest } from '../support/matches.js';

const folder = scratchFolder();
const drills = readBuild(fromRoot('builds/drill/skills'));
writeBuild(folder.path('copy'), drills);
writeBuild(folder.path('old'), { ...drills, arena: 'drill-v0' });

let bots = 0;
const botGiving = (action, exports = '') =>
  folder.write(
    `bot${bots++}.js`,
    `export const level = 'drill';${exports}
    export default () => { let step = 0; return { act: (all) => (step++, all.map((me) => (${action}))) }; };`,
  );

async function play(agents, options) {
  const spec = await planMatch({
    arena: 'football',
    agents: [agents, 'idle'].flat().slice(0, 2),
    options: { seconds: 0.5, ...options },
  });
  const { hash, teams } = (await playMatch(spec)).result;
  return { ...teams[0], teams, hash };
}

test('from either end, players that follow the ball reach it', async () => {
  const chaser = botGiving("{ drill: 'follow', target: me.ballPosition }");
  for (const [agents, team] of [
    [[chaser, 'idle'], 0],
    [['idle', chaser], 1],
  ]) {
    const { stats } = (await play(agents, { players: 1, seconds: 6 })).teams[team];
    expect(stats.distance).toBeGreaterThan(3);
  }
});

test('a target off the pitch is clamped to it', async () => {
  const [far, corner] = [
    await play(botGiving("{ drill: 'follow', target: [1e9, -Infinity] }")),
    await play(botGiving("{ drill: 'follow', target: [9, -12] }")),
  ];
  expect(far).toMatchObject({ status: 'ok', hash: corner.hash });
});

test('a bot may switch drills at every step', async () => {
  const fickle = botGiving("{ drill: ['follow', 'dribble', 'kick', 'shoot'][step % 4], target: [0, step % 7] }");
  expect(await play(fickle, { seconds: 2 })).toMatchObject({ status: 'ok', stats: { falls: 0 } });
});

test('a fallen player is given no drill, and still shows what it intends', async () => {
  const options = football.options.parse({ players: 1 });
  const observation = layOut(football.rules(options).observation);
  const chosen = [];
  const policy = async (views) => chosen.push([...views.subarray(DRILL_AT.drill, DRILL_AT.drill + 4)]);
  const control = drillController({ players: 1, observation, options }, { layouts: DRILL_LAYOUTS, policy });
  for (const fallen of [0, 1])
    await control(new Float32Array(observation.size).with(OBSERVED.fallen, fallen), Float32Array.of(2, 1, 3, 0, 0, 0));
  expect(chosen).toEqual([
    [0, 0, 1, 0],
    [0, 0, 0, 0],
  ]);
  expect(control.intents()).toEqual([['kick', 1, 3]]);
});

test('a flat order of three numbers is one with nothing to face', async () => {
  const { hash } = await play(botGiving("{ drill: 'follow', target: [1, 2] }"));
  for (const flat of ['[0, 1, 2]', '[0, 1, 2, 0, 0, 0]'])
    expect(await play(botGiving(flat))).toMatchObject({ status: 'ok', hash });
});

test('a network that was made for four drills still gives the last of them for any higher number', async () => {
  const [seat] = seatsFor(football, football.options.parse({}), 0);
  const layouts = { ...seat, action: seat.levels.drill };
  const { size } = formerLayout(seat.observation);
  const bytes = exportOnnx({ observations: [BATCH, size] }, ({ observations }) => ({
    actions: tf.add(tf.slice(observations, [0, size - 3], [-1, 3]), [6, 0, 0]),
  }));
  const { policy } = await policyOf('It', await loadModel(bytes), layouts);
  const seen = new Float32Array(2 * seat.observation.size).with(seat.observation.size + size - 1, 5);
  const actions = new Float32Array(12).fill(9);
  await policy(seen, actions);
  expect([...actions]).toEqual([3, 0, 0, 0, 0, 0, 3, 0, 5, 0, 0, 0]);
});

describe.each([0, 1])('what the first of three players of team %d is shown', (team) => {
  const options = football.options.parse({ players: 3, length: 24, goalWidth: 5 });
  const observation = layOut(football.rules(options).observation);
  const at = DRILL_LAYOUTS.observation.size - SKILL_SIZE;
  const sign = team === 0 ? 1 : -1;

  /** It faces along the team's x from [0, -6], with team-mates at [2, -6] and [-3, 0], and the ball at [0, -3.5]. */
  async function shown(order) {
    const game = football.create({ options, seed: 0 });
    [
      [0, -6],
      [2, -6],
      [-3, 0],
    ].forEach(([x, z], player) =>
      game.placePlayer(3 * team + player, standingPose(sign * x, sign * z, (sign * Math.PI) / 2)),
    );
    game.placeBall(new Vec3(0, 0, sign * -3.5));
    const seen = new Float32Array(observation.size);
    game.observe(3 * team, seen, 0);
    game.dispose();
    let view;
    const drills = { layouts: DRILL_LAYOUTS, policy: async (views) => (view = views) };
    const control = drillController({ players: 1, observation, options, team }, drills);
    await control(seen, Float32Array.from(order));
    const [[, x, z]] = control.intents();
    const rounded = (first, count) => [...view.subarray(first, first + count)].map((value) => Math.round(value) + 0);
    return { target: [sign * x + 0, sign * z + 0], variant: rounded(at, 4), face: rounded(at + SKILL_AT.face, 2) };
  }

  test.each([
    ['a pass to the team-mate that it names', [7, 0, 0, 0, 0, 2], { target: [-3, 0], variant: [0, 0, 0, 1] }],
    ['a pass to the nearest, if it names itself', [7, 0, 0, 0, 0, 0], { target: [2, -6] }],
    ['a shot inside the post', [3, 9, 12, 0, 0, 0], { target: [1.9, 12] }],
    ['a shot at the middle, if its target is far from the goal', [3, 9, 0, 0, 0, 0], { target: [0, 12] }],
    [
      'a plain run to its distant place in goal',
      [5, 0, 0, 0, 0, 0],
      { target: [0, -10.5], variant: [0, 0, 0, 0], face: [0, 0] },
    ],
    ['the ball to receive', [4, 0, 0, 0, 0, 0], { target: [0, -3.5], variant: [1, 0, 0, 0], face: [-1, 0] }],
    ['a place to face', [0, 1, 1, -9, -6, 0], { target: [1, 1], face: [0, -1] }],
  ])('%s', async (_, order, expected) => expect(await shown(order)).toMatchObject(expected));
});

test.each([
  ['keep', {}, 'keep'],
  ['keep', { ballSpeed: 2 }, 'follow'],
  ['keep', { toTarget: 4 }, 'follow'],
  ['receive', { ballSpeed: 2 }, 'receive'],
  ['receive', { facing: -1 }, 'follow'],
  ['receive', { facing: -1, toBall: 1 }, 'receive'],
  ['tackle', { toTarget: 4 }, 'follow'],
  ['pass', { toTarget: 9, facing: -1 }, 'pass'],
])('the order %s, with %j, is shown as %s', (order, change, shown) => {
  const standing = { toTarget: 1, toBall: 6, facing: 1, ballSpeed: 8, ...change };
  expect(cuesShown(CUES[order], standing).name).toBe(shown);
});

pythonTest('JavaScript and Python play the same match, with the shipped drills or a copy', async () => {
  const python = `level = "drill"\ndrills = "copy"\n\ndef create_agent(seat):\n    return lambda all: [{"drill": "dribble", "target": [1, 2]}, {"drill": "shoot"}]\n`;
  const { hash } = await play(botGiving("me === all[0] ? { drill: 'dribble', target: [1, 2] } : { drill: 'shoot' }"));
  expect(await play(folder.write('bot.py', python))).toMatchObject({ status: 'ok', hash });
});

test.each([
  ['an unknown drill', botGiving("{ drill: 'drible', target: [0, 0] }"), /drible.*dribble/s],
  ['no drill', botGiving('{ target: [0, 0] }'), /has no "drill"/],
  ['no target', botGiving("{ drill: 'kick' }"), /has no "target"/],
  ['a number that is no drill', botGiving('[8, 0, 0]'), /from 0 to 7, not 8/],
  ['a pass to nobody', botGiving("{ drill: 'pass' }"), /has no "to"/],
  ['a pass to a third of two', botGiving("{ drill: 'pass', to: 2 }"), /"to" is from 0 to 1, not 2/],
  ['drills for another version', botGiving('{}', "export const drills = 'old';"), /is for drill-v0, not drill-v1/],
  ['a decoder that the drills were not trained on', botGiving('{}', "export const decoder = 'x';"), /layer "drills"/],
])('%s is invalid', async (_, agent, message) => {
  expect(await play(agent)).toMatchObject({ status: 'invalid', message: expect.stringMatching(message) });
});

test("a replay keeps what each player intended, in the world's frame", async () => {
  const agents = ['idle', botGiving("{ drill: step > 6 ? 'kick' : 'follow', target: [1.5, 4] }")];
  const { replay } = await playMatch(
    await planMatch({ arena: 'football', agents, options: { players: 1, seconds: 0.3 } }),
  );
  const { frames } = await recordingOf(await openPlayback(decodeReplay(replay)));
  expect([0, 1, 6, 7].map((step) => frames[step].intents)).toEqual([
    undefined,
    [null, ['follow', -1.5, -4]],
    [null, ['follow', -1.5, -4]],
    [null, ['kick', -1.5, -4]],
  ]);
});

describe('through a room', () => {
  let server;
  beforeAll(async () => (server = await MatchServer.start({ port: 0, workers: 1 })));
  afterAll(() => server.close());

  async function expectTheInlineHash(agent) {
    const flags = ['--arena', 'football', '--against', 'playbook', '--set', 'seconds=2', '--json'];
    const { json } = await touchline(['connect', server.url, agent, ...flags]);
    expect(json.teams[0].status).toBe('ok');
    expect(json.hash).toBe((await play([agent, 'playbook'], { seconds: 2 })).hash);
  }

  test('champion gives the inline hash', () => expectTheInlineHash('champion'));
  pythonTest('so does a Python bot', () => {
    const bot = `level = "drill"\n\ndef create_agent(seat):\n    return lambda all: [{"drill": "shoot"} for me in all]\n`;
    return expectTheInlineHash(folder.write('shooter.py', bot));
  });
});
