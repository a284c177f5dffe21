// Results belong to the bot that earned them.
import { rmSync } from 'node:fs';
import { basename } from 'node:path';
import { expect, test } from '@jest/globals';
import { playMatch, readReplay } from '../../dist/index.js';
import { planTournament } from '../../dist/server/tournament/plan.js';
import { Tournament } from '../../dist/server/tournament/tournament.js';
import { scratchFolder } from '../support/cli.js';

const scratch = scratchFolder();
const SHORT = { arena: 'hockey', games: 2, options: { seconds: 1 } };
const botWith = (prelude = '', steer = 0) =>
  `${prelude}\nexport default () => ({ act: (seen) => seen.map(() => ({ acceleration: 1, steer: ${steer} })) });`;

/** Plays some bots against `idle`. `fresh` counts the matches that had to be played. */
async function run(out, agents, { play = playMatch, ...options } = {}) {
  const plan = await planTournament({ ...SHORT, agents, against: ['idle'] });
  const tournament = Tournament.create(plan, scratch.path(out), options);
  let fresh = 0;
  const { standings } = await tournament.run({ capacity: 1, play }, { onMatch: () => fresh++ });
  tournament.close();
  const reopened = Tournament.open(scratch.path(out));
  const played = reopened.played();
  reopened.close();
  return { fresh, played, forfeits: standings.reduce((sum, { forfeits }) => sum + forfeits, 0) };
}

const namesIn = ({ teams }) => teams.map(({ agent }) => basename(agent)).join();

test('when one of two identical bots is edited or renamed, each match has the right names', async () => {
  const [ann, bob, cat] = ['ann', 'bob', 'cat'].map((name) => scratch.write(`twins/${name}.js`, botWith()));
  const outcomesOfBob = ({ played }) => played.flatMap(({ result }) => (/bob/.test(namesIn(result)) ? result : []));
  const before = await run('twins-out', [ann, bob]);
  scratch.write('twins/ann.js', botWith('', 1));
  for (const other of [ann, cat]) {
    const after = await run('twins-out', [other, bob]);
    const names = [other, bob].flatMap((bot) => [`${basename(bot)},idle`, `idle,${basename(bot)}`]).sort();
    const replays = await Promise.all(after.played.map(({ replayFile }) => readReplay(replayFile)));
    expect(after.played.map(({ result }) => namesIn(result)).sort()).toEqual(names);
    expect(replays.map(({ result }) => namesIn(result)).sort()).toEqual(names);
    expect(outcomesOfBob(after)).toEqual(outcomesOfBob(before));
  }
});

test('crashes on a missing package are played again once it is installed', async () => {
  const bot = scratch.write('needy/bot.js', botWith("import 'late';"));
  expect(await run('needy-out', [bot])).toMatchObject({ fresh: 2, forfeits: 2 });
  scratch.write('node_modules/late/index.js', '');
  expect(await run('needy-out', [bot], { retryCrashes: false })).toMatchObject({ fresh: 0, forfeits: 2 });
  expect(await run('needy-out', [bot])).toMatchObject({ fresh: 2, forfeits: 0 });
  rmSync(scratch.path('node_modules/late'), { recursive: true });
  expect(await run('needy-out', [bot])).toMatchObject({ fresh: 0, forfeits: 0 });
});

test("a remote bot's matches are not taken for those of whoever joins next under its name", async () => {
  const play = (spec) => playMatch(spec, { agentFor: () => () => ({ act() {} }) });
  const [first, second] = [await run('far', ['remote:ann'], { play }), await run('far', ['remote:ann'], { play })];
  expect([first.fresh, second.fresh]).toEqual([2, 2]);
  expect(second.played.map(({ seed }) => seed)).toEqual(first.played.map(({ seed }) => seed));
});
