import { expect, test } from '@jest/globals';
import {
  decodeReplay,
  marksIn,
  planMatch,
  planMatchFrom,
  playMatch,
  readReplay,
  verifyReplay,
} from '../../dist/index.js';
import { fromRoot, scratchFolder, touchline } from '../support/cli.js';
import { play } from '../support/matches.js';

const scratch = scratchFolder();
const logger = (name) =>
  scratch.write(
    `${name}/bot.js`,
    `export default ({ debug }) => ({ loadout: ['${name}', '${name}'], act: (seen) => (debug.log('${name}'), seen.map(() => ({ acceleration: 1 }))) });`,
  );
const playOn = async (from, at, agents) =>
  decodeReplay((await playMatch(await planMatchFrom({ from, at, agents }))).replay);

test('bots that remember nothing play on to the very same end', async () => {
  const first = decodeReplay((await play(['chaser', 'idle'], { seconds: 25, seed: 3 })).replay);
  for (const at of [0, 10, 12.3]) expect((await playOn(first, at, ['chaser', 'idle'])).result).toEqual(first.result);
});

test("other bots take over with the replay's loadouts, and the replay keeps what each did", async () => {
  const [heavy, light] = [logger('heavy'), logger('light')];
  const first = decodeReplay((await play([heavy, 'random'], { seconds: 0.5 })).replay);
  const second = await playOn(first, 0.2, [light, 'chaser']);
  expect([(await verifyReplay(second)).ok, second.loadouts]).toEqual([true, first.loadouts]);
  const perStep = first.actions.length / first.steps;
  const isSame = (step) =>
    String(first.actions.subarray(0, step * perStep)) === String(second.actions.subarray(0, step * perStep));
  expect([isSame(2), isSame(3)]).toEqual([true, false]);
  expect(second.stints.map(({ agent, firstStep, steps }) => [agent, firstStep, steps])).toEqual([
    [heavy, 0, 2],
    ['random', 0, 2],
    [light, 2, 3],
    ['chaser', 2, 3],
  ]);
  expect(second.debug.map((record) => marksIn(record).map(([step]) => step))).toEqual([
    [0, 1],
    [2, 3, 4],
  ]);
});

test('a forfeited match plays on from its end, and intents keep their steps', async () => {
  const spec = await planMatch({ arena: 'football', agents: ['idle', 'idle'], options: { seconds: 0.5 } });
  const second = await playOn(decodeReplay((await playMatch(spec)).replay), 0.27, ['playbook', 'idle']);
  expect(second.intents.map((intents) => intents.filter(Boolean).length)).toEqual([0, 0, 2]);
  const forfeited = decodeReplay((await play(['cmd:false', 'idle'])).replay);
  expect(await verifyReplay(await playOn(forfeited, 0, ['chaser', 'idle']))).toMatchObject({ ok: true });
});

test('the command takes over a replay of format 1, with or without its arena, and the result verifies', async () => {
  const from = fromRoot('test/fixtures/shots-v1.replay');
  const run = (...names) =>
    touchline(['match', ...names, '--from', from, '--at', '0:01.5', '--json', '--replay', scratch.path('on.replay')]);
  const { json } = await run('tactician', 'idle');
  expect(await verifyReplay(await readReplay(scratch.path('on.replay')))).toEqual({ ok: true, hash: json.hash });
  expect((await run('hockey', 'tactician', 'idle')).json).toEqual(json);
});

test('a moment that the replay does not have, another arena, or a forged past is refused', async () => {
  const from = decodeReplay((await play(['chaser', 'idle'], { seconds: 12 })).replay);
  const agents = ['idle', 'idle'];
  await expect(playOn(from, 13, agents)).rejects.toThrow(/lasts 12 s, so it has no moment at 13 s/);
  await expect(playOn(from, 12, agents)).rejects.toThrow(/was over at 12 s/);
  await expect(playOn(from, 1, ['idle'])).rejects.toThrow(/takes 2 bots/);
  await expect(planMatchFrom({ from, at: 1, agents, arena: 'battle' })).rejects.toThrow(
    /is of hockey-v1, not of battle/,
  );
  from.actions.fill(0, 0, 500);
  await expect(playOn(from, 11, agents)).rejects.toThrow(/does not verify/);
});
