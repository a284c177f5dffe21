// What a newcomer types, and what comes of it.
import { cpSync, existsSync, readFileSync, symlinkSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { howToResume } from '../../dist/cli/hints.js';
import { describeUnknown } from '../../dist/core/errors.js';
import { planMatch } from '../../dist/index.js';
import { fromRoot, scratchFolder, touchline } from '../support/cli.js';

const scratch = scratchFolder();
const run = (words, env) => touchline(words, { cwd: scratch.path(), env: { ...process.env, ...env } });
const GAME = readFileSync(fromRoot('examples/coin-chase.js'), 'utf8');
scratch.write('coins.js', GAME);
scratch.write('plain.js', GAME.replace('options: z.object(', 'options: Object('));
scratch.write('learn.py', '');
scratch.write('cup/results.sqlite', '');

test.each([
  ['hokcey', 'hockey'],
  ['HOCKEY', 'hockey'],
  ['champion', undefined],
  ['vs', undefined],
])('the suggestion for %s is %s', (typed, meant) => {
  expect(/Did you mean "(.*)"/.exec(describeUnknown('arena', typed, ['hockey', 'racing', 'maze']))?.[1]).toBe(meant);
});

test.each([
  ['match chaser idle', /Unknown arena "chaser". Choose .*\nUsage: touchline match \[options] <arena> \[agent...]/],
  ['agent check mine', /\nUsage: touchline agent check \[options] <arena> <agent>/],
  ['match coins idle idle', /give its whole name: coins.js/],
  ['match hockey idle idle --seconds 3', /write --set seconds=VALUE/],
  ['run learn.py', /Run it with python/],
  ['train coins.js', /stages: \[{ name: first, task: coins.js/],
  ['replay view cup', /cup is a folder.*touchline report/],
  ['arena check plain.js', /must be a z.object/],
  ['agent new coins.js', /already a file coins.js/],
  ['agent new bot.js --language py', /cannot be called bot.js/],
])('%s says what to do instead', async (line, advice) => {
  expect(await run(line.split(' '))).toMatchObject({ code: 2, stderr: expect.stringMatching(advice) });
});

test('a game that crashes gives its stack, and points to the check', async () => {
  scratch.write('broken.js', GAME.replace('dispose() {}', ''));
  const { code, stderr } = await run(['match', 'broken.js', 'idle', 'idle']);
  expect([code, stderr]).toEqual([1, expect.stringMatching(/TypeError[^]*touchline arena check broken.js\n$/)]);
});

test('a command that is printed can be pasted', async () => {
  const { stdout } = await run(['agent', 'new', 'my bot', '--language', 'Python'], { npm_command: 'exec' });
  expect(stdout).toContain("npx touchline match hockey 'my bot' random");
  expect(existsSync(scratch.path('my bot/agent.py'))).toBe(true);
  expect(howToResume('runs/my cup')).toContain("--out 'runs/my cup'");
});

test('the examples are listed when none is named', async () => {
  expect((await run(['example', '--json'])).json.examples).toContain('reinforce.ts');
});

test('the REINFORCE example refuses a count that is no number, and keeps the policy that was there', async () => {
  const policy = scratch.write('reinforce-ts.onnx', 'trained');
  const { stderr } = await run(['run', fromRoot('examples/reinforce.ts'), '--updates', 9]);
  expect([stderr, readFileSync(policy, 'utf8')]).toEqual([expect.stringContaining('Usage:'), 'trained']);
});

test("a build plays when it is named by its run's folder or its manifest", async () => {
  const [{ path, hash }] = (await planMatch({ arena: 'hockey', agents: ['reinforce', 'idle'] })).agents;
  const build = scratch.path('run/agent');
  cpSync(path, build, { recursive: true });
  const { agents } = await planMatch({ arena: 'hockey', agents: [scratch.path('run'), `${build}/agent.json`] });
  expect(agents).toMatchObject(Array(2).fill({ path: build, folder: build, hash }));

  symlinkSync(build, scratch.path('cup/agent'));
  await expect(planMatch({ arena: 'hockey', agents: [scratch.path('cup'), 'idle'] })).rejects.toThrow('is not a bot');
});

test('a new football bot goes for the ball, and plays alike in each language', async () => {
  const results = [];
  for (const file of ['striker.ts', 'striker.js', 'striker.py']) {
    expect((await run(['agent', 'new', file, '--arena', 'football', '--json'])).json).toEqual({ file });
    results.push((await run(['match', 'football', file, 'idle', '--set', 'seconds=4', '--json'])).json);
  }
  expect(results[0].teams[0].stats.touches).toBeGreaterThan(0);
  expect(new Set(results.map(({ hash }) => hash)).size).toBe(1);
});

test('a bot that gives drills is not blamed for the joint targets that come of them', async () => {
  const bot = fromRoot('templates/football/agent.js');
  const { json } = await run(['agent', 'check', 'football', bot, '--set', 'seconds=2', '--json']);
  expect(json).toMatchObject({ ok: true, warnings: [] });
});
