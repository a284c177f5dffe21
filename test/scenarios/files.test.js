import { expect, test } from '@jest/globals';
import { planMatch } from '../../dist/index.js';
import { openVenue } from '../../dist/server/match/spec.js';
import { scratchFolder } from '../support/cli.js';

const scratch = scratchFolder();

const CLEAN = `game: football
seconds: 5
options: { length: 24, width: 18 }
players:
  - { x: 0, z: [1, 2] }
  - x: 3
    z: 0
    heading: 90
opponents:
  - { x: 0, z: 11, heading: 180 }
ball: { x: 0, z: 4 }
success: goal
failure: [turnover]
`;

const plan = (text, { arena = 'football', name = 'a.yaml', ...options } = {}) =>
  planMatch({ arena, agents: ['idle', 'idle'], options: { scenario: scratch.write(name, text), ...options } });

test('a scenario sets the players and the clock, unless the caller does', async () => {
  expect((await plan(CLEAN)).options).toMatchObject({ players: [2, 1], seconds: 5, length: 24 });
  expect((await plan(CLEAN, { seconds: 9 })).options.seconds).toBe(9);
});

test('the same scenario is the same option, as JSON, in another order, or as Windows saves it', async () => {
  const { options } = await plan(CLEAN);
  const json = {
    failure: 'turnover',
    success: ['goal'],
    ball: { z: [4, 4], x: 0 },
    opponents: [{ heading: 180, x: 0, z: 11 }],
    players: [
      { x: 0, z: [1, 2], heading: 0 },
      { x: 3, z: 0, heading: 90 },
    ],
    options: { width: 18, length: 24 },
    seconds: 5,
    game: 'football',
  };
  expect((await plan(JSON.stringify(json, null, '\t'), { name: 'a.json' })).options).toEqual(options);
  expect((await plan(`\ufeff${CLEAN.replaceAll('\n', '\r\n')}about:\r\n`)).options).toEqual(options);
});

test.each([
  ['x: 3', 'x: 8.9', /a\.yaml:6: players\.1: It can start off the pitch/],
  ['z: [1, 2]', 'z: [-13, 2]', /:5: players\.0: It can start off the pitch/],
  ['x: 0, z: 4', 'x: [0, 9.5], z: 4', /:11: ball: It can start off the pitch/],
  ['x: 0, z: 11,', 'x: 3.5, z: 0,', /:10: opponents\.0: It can start inside players\.1/],
  ['z: [1, 2]', 'z: [1, 10.5]', /:10: opponents\.0: It can start inside players\.0/],
  ['z: [1, 2]', 'z: [1, 5]', /:11: ball: It can start inside players\.0/],
  ['z: [1, 2]', 'z: [2, 1]', /:5: players\.0\.z: A range gives its lower end first/],
  ['heading: 90', 'haeding: 90', /:8: players\.1\.haeding: Unknown key "haeding"\. Did you mean "heading"/],
  ['success:', 'sucess:', /:12: sucess: Unknown key "sucess"\. Did you mean "success"/],
  ['ball:', 'puck:', /:11: puck: Unknown key/],
  ['success: goal', 'success: gaol', /:12: success\.0: Unknown ending "gaol"\. Did you mean "goal"/],
  ['success: goal\n', '', /success\.0: Name an ending: goal/],
  ['[turnover]', '[goal]', /:13: failure\.0: "goal" is also a success/],
  ['heading: 90', 'heading: .nan', /:8: players\.1\.heading: Give a number/],
  ['heading: 90', 'heading: NaN', /:8: players\.1\.heading: Give a number/],
  ['heading: 90', 'speed: .inf', /:8: players\.1\.speed: Give a number from 0 to 5/],
  ['z: [1, 2]', 'z: [1, 1e999]', /:5: players\.0\.z: Give a number/],
  ['seconds: 5', 'seconds: .nan', /:2: seconds: /],
  ['seconds: 5', 'seconds: 0', /:2: seconds: Too small/],
  ['length: 24', 'length: .inf', /:3: options\.length: /],
  ['length: 24', 'lenght: 24', /:3: options\.lenght: .*Did you mean "length"/],
  ['length: 24', 'players: 3', /:4: players: The scenario places 2 v 1, but the game has 3 v 3/],
  ['players:\n', `players:\n${'  - { x: 0, z: 0 }\n'.repeat(10)}`, /:4: players: give 1 to 11/],
  ['game: football', 'game: hockey', /:1: game: It is for hockey-v1, not for football-v3/],
  ['game: football', 'game: maze', /:1: game: maze-v1 has no scenarios/],
  ['game: football', 'game: futbol', /:1: game: Unknown arena "futbol"/],
])('%j as %j is refused with its line', async (clean, broken, message) => {
  await expect(plan(CLEAN.replace(clean, broken))).rejects.toThrow(message);
});

test('options that the caller gives must suit the scenario', async () => {
  await expect(plan(CLEAN, { length: 20 })).rejects.toThrow(/:10: opponents\.0: It can start off the pitch/);
  await expect(plan(CLEAN, { players: 2 })).rejects.toThrow(/:9: opponents: .*places 2 v 1, but the game has 2 v 2/);
});

test('hockey has even sides, and its corners are cut', async () => {
  const rink = (x, opponents) =>
    `game: hockey\nplayers: [{ x: ${x}, z: 58 }]\nopponents: ${opponents}\npuck: { x: 0, z: 9 }\nsuccess: goal`;
  const hockey = { arena: 'hockey' };
  await plan(rink(20, '[{ x: 0, z: 0 }]'), hockey);
  await expect(plan(rink(40, '[{ x: 0, z: 0 }]'), hockey)).rejects.toThrow(/:2: players\.0: It can start off the rink/);
  await expect(plan(rink(20, '[]'), hockey)).rejects.toThrow(/:3: opponents: .*places 1 v 0, but the game has 1 v 1/);
});

test('cars may start side by side, but not across each other or off the course', async () => {
  const cars = (second, track = 'harbour') =>
    plan(`game: racing\nplayers: [{ x: 1.2, z: 0 }]\nopponents: [${second}]\nsuccess: ahead`, {
      arena: 'racing',
      track,
    });
  await cars('{ x: -1.2, z: 0 }');
  await expect(cars('{ x: -1.2, z: 0, heading: [0, 90] }')).rejects.toThrow(/:3: .*inside players\.0/);
  await expect(cars('{ x: 1.2, z: 4 }')).rejects.toThrow(/:3: .*inside players\.0/);
  await expect(cars('{ x: [-9, -1.2], z: 0 }')).rejects.toThrow(/:3: .*off the course/);
  await expect(cars('{ x: -1.2, z: 0 }', 'random')).rejects.toThrow(/:2: .*a fixed track/);
});

test('a server checks the content that it is sent, and reads no file', async () => {
  const { options } = await plan(CLEAN);
  const content = { ...options.scenario.content, ball: { x: 50, z: 0 } };
  const open = (scenario) => openVenue({ arena: 'football', options: { ...options, scenario } });
  await open(options.scenario);
  await expect(open({ hash: '', content })).rejects.toThrow(/off the pitch/);
  await expect(open(scratch.path('a.yaml'))).rejects.toThrow(/Bad football-v3 option scenario/);
});

test('a misspelt name is answered with the shipped ones', async () => {
  const planned = planMatch({ arena: 'hockey', agents: ['idle', 'idle'], options: { scenario: 'hockey/brakeaway' } });
  await expect(planned).rejects.toThrow(/Did you mean "hockey\/breakaway"/);
});
