// Results belong to the bot that earned them.
import { cpSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { Inputs } from '../../dist/agents/inputs.js';
import { resolveAgent, tryOut, vetEveryAgent } from '../../dist/agents/resolve.js';
import { sandboxed } from '../../dist/agents/sandbox/sandboxed.js';
import { playMatch, readReplay } from '../../dist/index.js';
import { planTournament } from '../../dist/server/tournament/plan.js';
import { Tournament } from '../../dist/server/tournament/tournament.js';
import { sandboxTest, SHELL_BOT } from '../sandbox/support.js';
import { fromRoot, scratchFolder } from '../support/cli.js';
import { pythonTest } from '../support/matches.js';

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
  expect(await run('needy-out', [bot])).toMatchObject({ fresh: 2, forfeits: 0 });
  expect(await run('needy-out', [bot])).toMatchObject({ fresh: 0, forfeits: 0 });
});

test("a remote bot's matches are not taken for those of whoever joins next under its name", async () => {
  const play = (spec) => playMatch(spec, { agentFor: () => () => ({ act() {} }) });
  const [first, second] = [await run('far', ['remote:ann'], { play }), await run('far', ['remote:ann'], { play })];
  expect([first.fresh, second.fresh]).toEqual([2, 2]);
  expect(second.played.map(({ seed }) => seed)).toEqual(first.played.map(({ seed }) => seed));
});

const FS = "import fs from 'node:fs'; const here = (name) => new URL(name, import.meta.url);";
const pythonWith = (prelude) =>
  `from pathlib import Path\nHERE = Path(__file__).parent\n${prelude}\ndef create_agent(seat):\n  return lambda seen: [{} for _ in seen]\n`;

describe('no result outlives, or mixes with, a change to', () => {
  let cases = 0;
  /** `files` starts with the bot's code, and `input` is written as 1 or 2. */
  const holds =
    (label, files, input, options = {}) =>
    async () => {
      const name = `case${cases++}`;
      const put = (version) => scratch.write(`${name}/${input}`, String(version));
      const agent = label.replace('@', scratch.path(name));
      const again = (more) => run(`${name}-out`, [agent], { ...options, ...more });
      for (const [file, content] of Object.entries(files)) scratch.write(`${name}/${file}`, content);
      put(1);

      let matches = 0;
      const play = (spec) => (++matches === 2 && put(2), playMatch(spec));
      await expect(again({ play })).rejects.toThrow(/changed after it was entered/);
      expect(await again()).toMatchObject({ fresh: 2, forfeits: 0 });
      put(1);
      expect(await again()).toMatchObject({ fresh: 1, forfeits: 0 });
    };
  const js = (code) => botWith(`${FS} ${code}`);

  test("a folder's settings", holds('@', { 'agent.js': js("fs.readFileSync(here('weights.json'));") }, 'weights.json'));
  test(
    'a file of any name, anywhere',
    holds('@/bot', { 'bot/agent.js': js("await fs.promises.readFile(here('../b' + 'rain'));") }, 'brain'),
  );
  test(
    "a lone file's neighbour, by a computed name",
    holds('@/bot.js', { 'bot.js': js('fs.createReadStream(here(`w${1}.json`)).resume();') }, 'w1.json'),
  );
  test(
    'a package',
    holds(
      '@',
      { 'agent.js': js("import 'own';"), 'node_modules/own/index.js': "require('./b');" },
      'node_modules/own/b.js',
    ),
  );
  test(
    "a file beside a command's program",
    holds('cmd:sh @/bot.sh', { 'bot.sh': SHELL_BOT }, 'gains.json', { reuse: true }),
  );
  pythonTest(
    'a file that Python opens',
    holds('@/bot.py', { 'bot.py': pythonWith('Path(__file__).with_suffix(".w").read_text()') }, 'bot.w'),
  );
  pythonTest(
    'a module that Python imports by a computed name',
    holds('@/bot.py', { 'bot.py': pythonWith('__import__("br" + "ain")') }, 'brain.py'),
  );
  pythonTest(
    'a network that native code may load',
    holds('@/bot.py', { 'bot.py': pythonWith('path = f"models/{1}.pt"') }, 'models/1.pt'),
  );
  pythonTest(
    'an installed Python package',
    holds(
      '@/bot',
      { 'bot/agent.py': pythonWith('import sys; sys.path.append(str(HERE.parent / "site-packages")); import own') },
      'site-packages/own.py',
    ),
  );
  sandboxTest('any file that a sandbox shows', async () => {
    vetEveryAgent(sandboxed);
    await holds('@', { 'agent.js': botWith() }, 'brain')().finally(() => vetEveryAgent(tryOut));
  });
});

describe('a bot whose inputs cannot be known plays again, unless told to reuse', () => {
  const freshOf =
    (file, code, label = '@') =>
    async () => {
      const agent = label.replace('@', scratch.write(`opaque-${file}/${file}`, code));
      const again = async (options) => run(`opaque-${file}-out`, [agent], options);
      const runs = [await again(), await again(), await again({ reuse: true })];
      expect(runs.map(({ fresh, forfeits }) => [fresh, forfeits])).toEqual([
        [2, 0],
        [2, 0],
        [0, 0],
      ]);
    };
  test('a program', freshOf('bot.sh', SHELL_BOT, 'cmd:sh @'));
  test('a child process', freshOf('a.js', botWith("import { exec } from 'node:child_process'; exec('true');")));
  test(
    'a thread',
    freshOf('b.js', botWith("import { Worker } from 'node:worker_threads'; new Worker('', { eval: true });")),
  );
  pythonTest('a native library', freshOf('c.py', pythonWith('import sqlite3; sqlite3.connect(":memory:")')));
});

test('TypeScript is no such bot', async () => {
  const bot = scratch.write('typed/bot.ts', botWith('const steer: number = 1;', 'steer'));
  expect([(await run('typed-out', [bot])).fresh, (await run('typed-out', [bot])).fresh]).toEqual([2, 0]);
});

sandboxTest('a sandboxed Python bot is new when a package is upgraded', async () => {
  const bot = await sandboxed(
    await resolveAgent(scratch.write('upgraded/bot.py', pythonWith('')), { arena: 'hockey-v1' }),
  );
  expect(bot.sandbox.packages).toContainEqual(expect.stringMatching(/(site|dist)-packages$/));
  const inputs = new Inputs({ ...bot, sandbox: { ...bot.sandbox, packages: [scratch.path('installed')] } });
  const digestsWith = (name) => (
    scratch.write(`installed/${name}/RECORD`, ''),
    inputs.presumed.map((input) => inputs.digestOf(input))
  );
  expect(digestsWith('own-1.dist-info')).not.toEqual(digestsWith('own-2.dist-info'));
});

pythonTest('a bot that takes the latest file of a folder is new when one is added', async () => {
  const bot = scratch.write('latest/bot.py', pythonWith('max((HERE / "saved").iterdir()).read_text()'));
  const freshAfter = async (name) => (
    scratch.write(`latest/saved/${name}`, ''),
    (await run('latest-out', [bot])).fresh
  );
  expect([await freshAfter('1.npy'), await freshAfter('1.npy'), await freshAfter('2.npy')]).toEqual([2, 0, 2]);
});

describe('a bot may write into its folder', () => {
  const writes = (file, code) => async () => {
    const name = `writer-${file}`;
    scratch.write(`${name}/${file}`, code);
    scratch.write(`${name}/last.json`, '{}');
    expect(await run(`${name}-out`, [scratch.path(name)])).toMatchObject({ fresh: 2, forfeits: 0 });
    expect(await run(`${name}-out`, [scratch.path(name)])).toMatchObject({ fresh: 0 });
    expect(readFileSync(scratch.path(`${name}/calls.txt`), 'utf8')).toMatch(/^x/);
  };
  test(
    'in JavaScript',
    writes(
      'agent.js',
      botWith(`${FS} fs.appendFileSync(here('calls.txt'), 'x'); fs.writeFileSync(here('last.json'), '{}');`),
    ),
  );
  pythonTest(
    'in Python',
    writes(
      'agent.py',
      pythonWith('with open(HERE / "calls.txt", "a") as log: log.write("x")\n(HERE / "last.json").write_text("{}")'),
    ),
  );

  test('but not over the weights that it plays by', async () => {
    scratch.write('learner/w.json', '1');
    scratch.write(
      'learner/agent.js',
      botWith(`${FS} fs.writeFileSync(here('w.json'), fs.readFileSync(here('w.json')) + '1');`),
    );
    await expect(run('learner-out', [scratch.path('learner')])).rejects.toThrow(
      /changed after it was entered, in .*w\.json/,
    );
  });
});

test('a stored tournament knows the inputs of each revision of a bot', async () => {
  cpSync(fromRoot('test/fixtures/results-v2'), scratch.path('stored'), { recursive: true });
  const before = process.cwd();
  process.chdir(scratch.path('stored'));
  try {
    const freshWith = async (steer) => (scratch.write('stored/steer', steer), (await run('stored', ['bot.js'])).fresh);
    expect([await freshWith('0'), await freshWith('1'), await freshWith('-1')]).toEqual([0, 0, 2]);
  } finally {
    process.chdir(before);
  }
});
