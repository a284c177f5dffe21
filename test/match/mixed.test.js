// test/everywhere also plays a mixed side in each way.
import { expect, test } from '@jest/globals';
import { namesIn } from '../../dist/agents/mixed.js';
import { builtInAgents } from '../../dist/agents/resolve.js';
import { decodeReplay, evaluate, planMatch, playMatch, runTournament } from '../../dist/index.js';
import { checkAgent } from '../../dist/server/match/check-agent.js';
import { locate } from '../../dist/training/curriculum/resolved-stage.js';
import { fromRoot, scratchFolder } from '../support/cli.js';
import { play } from '../support/matches.js';

const scratch = scratchFolder();
const TELLER = `export default ({ players, firstPlayer, seed }) => {
  console.log(players, firstPlayer, seed);
  return { act: (seen) => seen.map(() => ({ acceleration: 1 })) };
};`;
const teller = scratch.write('c++/teller.js', TELLER);
const hockey = async (agent, options) =>
  playMatch(await planMatch({ arena: 'hockey', agents: [agent, 'idle'], options: { seconds: 1, ...options } }));
const sharesIn = ({ replay }) => decodeReplay(replay).stints.map(({ agent, players }) => [agent, players]);

test.each([
  ['a + b', ['a', 'b']],
  [`${teller}+idle`, [teller, 'idle']],
  [teller, [teller]],
  ['cmd:g++ --a+b', ['cmd:g++ --a+b']],
  ['idle+cmd:./a 1+2+cmd:./b', ['idle', 'cmd:./a 1+2', 'cmd:./b']],
  ['remote:a+b', ['remote:a+b']],
  ['a+', ['a+']],
])('%s names %j', (label, names) => expect(namesIn(label)).toEqual(names));

test("a curriculum's mixed side is found from its folder, and any other path with a + is left whole", () => {
  expect(locate(scratch.path(), 'idle+c++/teller.js')).toBe(`idle+${teller}`);
  expect(locate(scratch.path(), 'laps+more/*.replay')).toBe(scratch.path('laps+more/*.replay'));
});

test('the first bot takes the players that are left, neighbours of one name are one bot, and each has its seed', async () => {
  const played = await hockey(`${teller}+idle+${teller}`, { players: 4 });
  expect(sharesIn(played)).toEqual([
    [teller, 2],
    ['idle', 1],
    [teller, 1],
    ['idle', 4],
  ]);
  expect(sharesIn(await hockey('idle+random+random', { players: 4 }))).toEqual([
    ['idle', 2],
    ['random', 2],
    ['idle', 4],
  ]);
  const [first, second] = [...played.result.teams[0].log.matchAll(/^(\d) (\d) (\d+)$/gm)];
  expect([first.slice(1, 3), second.slice(1, 3)]).toEqual([
    ['2', '0'],
    ['1', '3'],
  ]);
  expect(first[3]).not.toBe(second[3]);
});

test.each(['hockey-v1', 'football-v3', 'racing-v1'])('each built-in bot of %s can share a side', async (arena) => {
  const options = arena === 'racing-v1' ? { players: 2 } : { seconds: 0.3 };
  for (const bot of builtInAgents(arena)) {
    const stop = new AbortController();
    const spec = await planMatch({ arena, options, agents: [`random+${bot}`, 'idle'] });
    const onStep = (steps) => steps === 2 && stop.abort('it played');
    await expect(playMatch(spec, { signal: stop.signal, onStep })).rejects.toBe('it played');
  }
});

test('each keeps its own camera and loadout', async () => {
  const { replay, result } = await hockey('tactician+pixel-keeper');
  const { stints, loadouts } = decodeReplay(replay);
  const alone = async (agent) => decodeReplay((await hockey(agent)).replay).loadouts[0];
  expect([result.teams[0].status, stints.map(({ camera }) => Boolean(camera))]).toEqual(['ok', [false, true, false]]);
  expect(loadouts.slice(0, 2)).toEqual([await alone('tactician'), await alone('pixel-keeper')]);
});

test('a side forfeits with any of its bots, which the message names', async () => {
  const { result } = await play(['chaser+cmd:false', 'idle']);
  expect(result.teams[0]).toMatchObject({ status: 'crashed', message: expect.stringMatching(/^cmd:false: /) });
  const { warnings } = await checkAgent({ arena: 'hockey', options: { seconds: 1 }, agent: 'chaser+idle' });
  expect(warnings).toEqual([expect.stringMatching(/^idle: Every action was zero/)]);
});

test.each([
  ['chaser+idle+random', /need 3 players, and the side has 2/],
  ['chaser+idel', /share a side\. Unknown hockey-v1 bot "idel"/],
  ['chaser+remote:ann', /remote bot needs a side of its own/],
])('%s is refused', (agent, reason) => expect(hockey(agent)).rejects.toThrow(reason));

test('a tournament plays a mixed side again when a file that one of its bots reads has changed', async () => {
  const bot = scratch.write(
    'reader/bot.js',
    `import { readFileSync } from 'node:fs';
    const pedal = Number(readFileSync(new URL('ped' + 'al', import.meta.url)));
    export default () => ({ act: (seen) => seen.map(() => ({ acceleration: pedal })) });`,
  );
  const played = async (pedal) => {
    let matches = 0;
    scratch.write('reader/pedal', pedal);
    const request = { arena: 'hockey', agents: [`idle+${bot}`, 'idle'], options: { seconds: 0.5 }, games: 2 };
    await runTournament({ ...request, out: scratch.path('out'), workers: 1, onMatch: () => matches++ });
    return matches;
  };
  expect([await played('1'), await played('0.5'), await played('1')]).toEqual([2, 2, 0]);
});

test('a task at a control level refuses bots of one side that play on different layers', async () => {
  const bot = scratch.write(
    'own/bot.js',
    `export const level = 'drill', drills = ${JSON.stringify(fromRoot('builds/football/champion'))};
    export default () => ({ act: (seen) => seen.map(() => ({ drill: 'shoot' })) });`,
  );
  const request = {
    task: 'football/team',
    options: { seconds: 0.2 },
    agent: `playbook+${bot}`,
    against: 'playbook',
    episodes: 1,
  };
  await expect(evaluate(request)).rejects.toThrow(/play on different "drills"/);
});
