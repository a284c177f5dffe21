// A user's manifest: its bot, its level and its task work wherever a shipped game's do.
import { beforeAll, describe, expect, test } from '@jest/globals';
import { fromRoot, scratchFolder, touchline } from '../support/cli.js';
import { library } from '../training/support.js';

const { decodeReplay, evaluate, loadArena, loadTask, MatchServer, planMatch, playMatch } = library;
const { deriveSeed, Random, runTournament, train, verifyReplay } = library;
const { sandboxed } = await import('../../dist/agents/sandbox/sandboxed.js');
const { joinParts } = await import('../../dist/server/match/recording.js');
const { sectionsOf } = await import('../../dist/server/match/replay.js');
const { arenaScript } = await import('../../dist/server/report/arena-script.js');
const { sandboxTest } = await import('../sandbox/support.js');
const { pythonTest } = await import('../support/matches.js');

const scratch = scratchFolder();
const arena = fromRoot('examples/coin-game.js');
const task = `${arena}/collect`;
const options = { seconds: 6 };

const plan = (agent) => planMatch({ arena, agents: [agent, 'greedy'], options });
const hashOf = async (agent) => (await playMatch(await plan(agent))).result.hash;

const script = scratch.write(
  'bot.js',
  `export const level = 'compass';
  export default () => ({ act: ([{ coin: [x, z] }]) => [[Math.abs(x) > Math.abs(z) ? +(x <= 0) : 2 + (z <= 0)]] });`,
);

test('its bot plays at its level, as a bot in a file does', async () => {
  const { result } = await playMatch(await planMatch({ arena, agents: ['greedy', 'idle'], options }));
  expect(result.teams[0]).toMatchObject({ status: 'ok', hash: 'built-in:greedy' });
  expect(result.score[0]).toBeGreaterThan(3);
  expect(await hashOf(script)).toBe(await hashOf('greedy'));
});

pythonTest('so does a Python bot', async () => {
  const code = `level = "compass"
def choose(x, z): return int(x <= 0) if abs(x) > abs(z) else 2 + int(z <= 0)
def create_agent(seat): return lambda seen: [[choose(*seen[0].coin)]]`;
  expect(await hashOf(scratch.write('bot.py', code))).toBe(await hashOf('greedy'));
});

test('worker threads know its bots', async () => {
  const request = { arena, agents: ['greedy', 'idle'], options, games: 2, out: scratch.path('cup'), workers: 2 };
  const { standings } = await runTournament(request);
  expect(standings[0]).toMatchObject({ agent: 'greedy', won: 2 });
});

test("a room carries out the level for a client that lacks the game's files", async () => {
  const server = await MatchServer.start({ port: 0, workers: 1, arenas: [arena] });
  try {
    const flags = ['--arena', 'coin-chase', '--against', 'greedy', '--set', 'seconds=6', '--json'];
    expect((await touchline(['connect', server.url, script, ...flags])).json.hash).toBe(await hashOf('greedy'));
  } finally {
    await server.close();
  }
});

test("a report's script plays its replays", async () => {
  const { replay, result } = await playMatch(await plan('random'));
  const { parts, inspector } = await new Function('deliver', `return ${await arenaScript(arena, result.arena)}`)(
    (_, it) => it,
  );
  expect((await (await inspector(sectionsOf(replay, 'replay').body))(7)).bots).toHaveLength(result.teams.length);
  expect((await joinParts(parts(sectionsOf(replay, 'replay').body))).frames).toHaveLength(61);
});

describe('a build that is trained at its level', () => {
  let agent;
  beforeAll(async () => {
    const curriculum = scratch.write(
      'coins.yaml',
      `stages: [{ name: a, task: ${task}, opponents: greedy, environments: 2, steps: 32, policy: { hidden: [8] },
        algorithm: { name: ppo, horizon: 8, minibatch: 16, critic: [8] } }]`,
    );
    ({ agent } = await train(curriculum, { out: scratch.path('run'), workers: 1 }));
  });

  test('plays a match as it plays the task', async () => {
    const long = { seconds: 120 };
    const { metrics } = await evaluate({ task, agent, against: 'idle', options: long, episodes: 1 });
    const seed = deriveSeed(0, 0, 0);
    const side = new Random(seed).below(2);
    const agents = ['idle', 'idle'].with(side, agent);
    const { result } = await playMatch(await planMatch({ arena, agents, options: long, seed }));
    expect(result.teams[side]).toMatchObject({ status: 'ok', stats: { coins: metrics.coins } });
    expect(metrics.coins).toBeGreaterThan(0);
  });

  sandboxTest('plays the same match in a sandbox, which cannot read the game', async () => {
    const spec = await plan(agent);
    const { result } = await playMatch({ ...spec, agents: await Promise.all(spec.agents.map(sandboxed)) });
    expect(result.hash).toBe(await hashOf(agent));
  });
});

let games = 0;
/** `parts` may use `version(n)`, whose ids are this manifest's alone. */
const manifest = (parts) =>
  scratch.write(
    `game${++games}.js`,
    `import chase from ${JSON.stringify(fromRoot('examples/coin-chase.js'))};
    const version = (n, id = 'own${games}-v' + n) => ({ [id]: { load: () => ({ ...chase, id }) } });
    export default { versions: version(1), ${parts} };`,
  );

test('a revision makes a new bot, and a replay finds its own version', async () => {
  const game = manifest(`versions: { ...version(1), ...version(2) },
    bots: { still: { flat: true, revision: 2, load: () => () => ({ act() {} }) } }`);
  const { result, replay } = await playMatch(await planMatch({ arena: game, agents: ['still', 'idle'], options }));
  expect([result.arena, result.teams[0].hash]).toEqual([`own${games}-v2`, 'built-in:still@2']);
  const earlier = decodeReplay(replay);
  earlier.result.arena = `own${games}-v1`;
  expect(await verifyReplay(earlier, game)).toMatchObject({ ok: true });
});

test.each([
  ['bot: {}', /Bad key in the manifest .*"bot"/],
  ['versions: {}', /Bad versions .* at least one/],
  ['levels: { slow: { action: () => [], period: 0 } }', /Bad levels.slow.period/],
  ["versions: version(1, 'hockey-v2')", /another name for hockey-v2, which belongs to a shipped game/],
  ["versions: version(1, 'coin-chase-v1')", /belongs to .*coin-game.js/],
  ["versions: { 'odd-v1': { load: () => chase } }", /loads coin-chase-v1 for its version odd-v1/],
  ["versions: { 'lost-v1': { load: () => undefined } }", /lost-v1 does not load: .* must give an object/],
])('a manifest with %s is refused', async (parts, message) => {
  await loadArena(arena);
  await expect(loadArena(manifest(parts))).rejects.toThrow(message);
});

test('a misspelt task is refused', () => expect(loadTask(`${arena}/colect`)).rejects.toThrow(/colect.*collect/s));
