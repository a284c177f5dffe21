import { execFileSync } from 'node:child_process';
import { expect, test } from '@jest/globals';
import { shippedGames } from '../../dist/agents/games/registry.js';
import { scriptedHash } from '../../dist/agents/scripted/game-bots.js';
import { planMatch, playMatch } from '../../dist/index.js';
import { openVenue } from '../../dist/server/match/spec.js';
import { arenaScript } from '../../dist/server/report/arena-script.js';
import { COMMAND, scratchFolder } from '../support/cli.js';

const scratch = scratchFolder();

/** A row never changes. A bot that plays differently gets a higher `revision` in its manifest, and so a new row. */
const KNOWN_MATCHES = {
  'hockey-v1 built-in:idle': '369b30c84af67a47',
  'hockey-v1 built-in:random': 'de4cd8d1f27575e3',
  'hockey-v1 built-in:chaser': 'd369e89c5698d810',
  'hockey-v1 built-in:tactician': 'ae56503bf4f8c7bf',
  'battle-v1 built-in:random': 'deb91a3d4c1f7e86',
  'battle-v1 built-in:hunter': '7926613b3563f162',
  'football-v2 built-in:playbook': 'e9a3a9527382cc4b',
  'football-v2 built-in:playbook@2': 'eb0be55f5225aeae',
  'football-v2 built-in:swarm': '3cb27edd0f570748',
  'racing-v1 built-in:pursuit': 'b1fd08b61494dff7',
  'racing-v1 built-in:blocker': '8f7bd8a15c4ca4cd',
  'racing-v1 built-in:tourist': '4f71a7cdb23ceac4',
  'terrain-v1 built-in:trotter': '191a902828cfdb76',
};

const arenaOf = (game) =>
  Object.keys(KNOWN_MATCHES)
    .find((row) => row.startsWith(`${game}-v`))
    ?.split(' ')[0] ?? game;
const own = [...shippedGames].flatMap(([game, { bots = {} }]) => Object.keys(bots).map((bot) => [arenaOf(game), bot]));

test.each([...own, ['hockey-v1', 'idle'], ['battle-v1', 'random']])(
  'in %s, %s plays the known match of its revision',
  async (arena, bot) => {
    const options = { seconds: arena.startsWith('football') ? 5 : 20 };
    const { result } = await playMatch(await planMatch({ arena, agents: [bot, bot], options }));
    expect(result.hash).toBe(KNOWN_MATCHES[`${arena} ${scriptedHash(arena, bot)}`]);
  },
);

test.each([
  ['football', {}, ['joints', 'latent', 'drill']],
  ['football', { control: 'torque' }, []],
  ['terrain', {}, []],
])('%s with %j offers the levels %j', async (arena, options, levels) => {
  expect(Object.keys((await openVenue({ arena, options })).seats[0].levels)).toEqual(levels);
});

/** The builds of Rapier that a command loads. */
function physicsLoadedBy(...args) {
  const hooks = scratch.write(
    'hooks.mjs',
    `
    import { writeSync } from 'node:fs';
    export const load = (url, context, next) => (writeSync(1, url + '\\n'), next(url, context));`,
  );
  const register = scratch.write(
    'register.mjs',
    `(await import('node:module')).register(${JSON.stringify(`file://${hooks}`)});`,
  );
  const printed = String(execFileSync(process.execPath, ['--import', register, COMMAND, ...args]));
  return [...new Set(printed.match(/(?<=@dimforge\/)[\w-]+/g))];
}

test('a command loads only the physics that it plays in', () => {
  expect(physicsLoadedBy('arena', 'list')).toEqual([]);
  expect(physicsLoadedBy('agent', 'list')).toEqual([]);
  expect(physicsLoadedBy('match', 'football', 'playbook', 'champion', '--set', 'seconds=0.1')).toEqual([
    'rapier3d-simd-compat',
  ]);
});

test("a report's script holds one version's rules and physics", async () => {
  const [maze, football] = [await arenaScript('maze-v1', 'maze-v1'), await arenaScript('football-v3', 'football-v3')];
  const WASM = /AGFzbQ/g;
  expect([maze, football].map((script) => script.match(WASM)?.length ?? 0)).toEqual([0, 1]);
});
