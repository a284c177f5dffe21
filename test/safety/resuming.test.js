// Results never pass for those of another bot, game or reward.
import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { fromRoot, scratchFolder } from '../support/cli.js';
import { homing, library } from '../training/support.js';

const { fingerprint } = await import('../../dist/agents/fingerprint.js');
const { findAgent } = await import('../../dist/agents/resolve.js');
const { openVenue } = await import('../../dist/server/match/spec.js');
const { compare } = await import('../../dist/server/tournament/compare.js');
const { planAmong, planTournament } = await import('../../dist/server/tournament/plan.js');
const { Tournament } = await import('../../dist/server/tournament/tournament.js');

const scratch = scratchFolder();
const HERE = { capacity: 1, play: library.playMatch };
const SHORT = { arena: 'hockey', games: 2, options: { seconds: 1 } };
const BOT = 'export default () => ({ act: (seen) => seen.map(() => ({})) });';
let folders = 0;

async function hashChanges(hashOf, file) {
  scratch.write(file, 'before');
  const before = await hashOf();
  scratch.write(file, 'after');
  return (await hashOf()) !== before;
}

async function inFolder(folder, work) {
  const before = process.cwd();
  process.chdir(folder);
  try {
    return await work();
  } finally {
    process.chdir(before);
  }
}

test.each([
  ['bot.js', "export const decoder = 'runs/mine/agent';", 'runs/mine/agent/agent.json'],
  ['bot.js', "export const drills = '../my runs/é';", '../my runs/é/agent.json'],
  ['bot.py', 'decoder = Path("runs") / "mine" / "agent"', 'runs/mine/agent/agent.json'],
  ['bot.py', 'PPO.load(os.path.join(HERE, "models", "best.zip"))', 'models/best.zip'],
  ['bot.py', 'np.loadtxt("weights.txt")', 'weights.txt'],
  ['bot.py', 'from . import (\n  steering,\n  brain as b,\n)', 'brain.py'],
  ['bot.py', 'from parts import brain', 'parts/brain.py'],
  ['bot.py', 'import math, brain', 'brain.py'],
  ['bot.py', 'from ..shared.brain import think', '../shared/brain.py'],
])('the hash of %s with %j covers %s', async (name, code, file) => {
  const folder = `${folders++}/bot`;
  const bot = scratch.write(`${folder}/${name}`, code);
  expect(await hashChanges(() => fingerprint('', [bot]).hash, `${folder}/${file}`)).toBe(true);
});

test("a folder's hash covers its weights, and not what it logs", async () => {
  scratch.write('whole/agent.py', 'open("calls.txt", "a")');
  const hashOf = () => fingerprint('', [scratch.path('whole')]).hash;
  expect(await hashChanges(hashOf, 'whole/last.ckpt')).toBe(true);
  expect(await hashChanges(hashOf, 'whole/calls.txt')).toBe(false);
});

test('a hash covers a path from the working folder, and the folder that a command runs', async () => {
  const [seat] = (await openVenue({ arena: 'hockey' })).seats;
  const hashOf = (label) => () => inFolder(scratch.path(), async () => (await findAgent(label, seat)).hash);
  scratch.write('bots/reader.js', "readFileSync('models/gains.json');");
  expect(await hashChanges(hashOf('bots/reader.js'), 'models/gains.json')).toBe(true);
  expect(await hashChanges(hashOf('cmd:node program'), 'program/index.js')).toBe(true);
});

test('an edit to a bot stops a tournament or a comparison, and no result of the edited bot is kept', async () => {
  const bot = scratch.write('edited/bot.js', BOT);
  const plan = await planTournament({ ...SHORT, agents: [bot, 'idle'] });
  let matches = 0;
  const play = (spec) => (++matches === 2 && scratch.write('edited/bot.js', `${BOT} `), library.playMatch(spec));
  const tournament = Tournament.create(plan, scratch.path('edited-out'));
  await expect(tournament.run({ capacity: 1, play })).rejects.toThrow(/changed after it was entered, in .*bot\.js/);
  expect(tournament.played()).toHaveLength(1);
  tournament.close();
  await expect(compare(plan, HERE)).rejects.toThrow(/changed after it was entered/);
});

test("an edit to a user's arena has its matches played again", async () => {
  const venue = await openVenue(SHORT);
  const agents = await Promise.all(['idle', 'random'].map((name) => findAgent(name, venue.seats[0])));
  const playedUnder = async (rules) => {
    const conditions = { ...venue.conditions, arena: scratch.write('game/arena.js', rules) };
    const tournament = Tournament.create(planAmong({ ...venue, conditions }, agents, [], SHORT), scratch.path('own'));
    let played = 0;
    await tournament.run({ capacity: 1, play: (spec) => (played++, HERE.play({ ...spec, arena: 'hockey' })) });
    tournament.close();
    return played;
  };
  expect([await playedUnder('one'), await playedUnder('one'), await playedUnder('two')]).toEqual([2, 0, 2]);
});

test.each([
  ['football', 'drill/skills'],
  ['football-v2', 'drill/drills'],
])("%s's results belong to the shipped decoder and to %s", async (arena, drills) => {
  const { foundation } = await planTournament({ arena, agents: ['playbook', 'idle'] });
  const manifests = ['humanoid/motor', drills].map((build) => fromRoot(`builds/${build}/agent.json`));
  expect(foundation).toBe(fingerprint('', manifests).hash);
});

test('a run does not resume with an edited reward, unless its stage lies ahead', async () => {
  const [early, late] = ['early', 'late'].map((name) => scratch.write(`${name}.mjs`, 'export default () => 1;'));
  const stages = [early, late].map((reward) => ({ rewards: { [reward]: 1 }, steps: 256 }));
  const train = (count) => library.train(homing(...stages.slice(0, count)), { out: scratch.path('run'), workers: 1 });
  await train(1);
  const original = readFileSync(early);
  scratch.write('early.mjs', 'export default () => 2;');
  await expect(train(2)).rejects.toThrow(/the code of the task or the rewards of stage0 has changed/);
  scratch.write('early.mjs', original);
  scratch.write('late.mjs', 'export default () => 2;');
  expect(await train(2)).toMatchObject({ status: 'finished', steps: 512 });
});
