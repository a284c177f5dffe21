import { readFileSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { arenaIds, shippedArena } from '../../dist/agents/games/registry.js';
import { checkArena } from '../../dist/server/conformance/check-arena.js';
import { checkLeaks } from '../../dist/server/conformance/leaks.js';
import { checkFiniteValues, checkLayouts } from '../../dist/server/conformance/outputs.js';
import { checkDeterminism, checkSnapshots } from '../../dist/server/conformance/repeats.js';
import { ArenaUnderTest } from '../../dist/server/conformance/trial.js';
import { fromRoot, scratchFolder, touchline } from '../support/cli.js';

const hockey = await shippedArena('hockey');
const EXAMPLE = fromRoot('examples/coin-chase.js');
const scratch = scratchFolder();
const failures = ({ checks }) =>
  Object.fromEntries(checks.filter(({ ok }) => !ok).map(({ name, problem }) => [name, problem]));

describe('the command', () => {
  test.each([...arenaIds, EXAMPLE])('%s conforms', async (arena) => {
    const { code, json } = await touchline(['arena', 'check', arena, '--steps', 60, '--json']);
    expect(failures(json)).toEqual({});
    expect([code, json.ok, json.checks.length]).toEqual([0, true, 6]);
  });

  test('exits 1 and says why when a check fails, and 2 for bad input', async () => {
    const source = readFileSync(EXAMPLE, 'utf8').replace('SPEED * STEP_SECONDS', 'Math.random()');
    const failed = await touchline(['arena', 'check', scratch.write('dice.js', source)]);
    expect(failed.code).toBe(1);
    expect(failed.stdout).toMatch(/FAILED +determinism +two games with the same seed and actions differ at step \d/);
    const refused = await touchline(['arena', 'check', EXAMPLE, '--set', 'second=3']);
    expect([refused.code, refused.stderr]).toEqual([2, expect.stringContaining('Did you mean "seconds"?')]);
  });

  test("an error in the game's own code is given once, with its line", async () => {
    const source = readFileSync(EXAMPLE, 'utf8').replace('this.state.step++', 'this.stat.step++');
    const line = source.split('\n').findIndex((text) => text.includes('this.stat.')) + 1;
    const { stdout } = await touchline(['arena', 'check', scratch.write('my games/typo.js', source)]);
    expect(stdout).toMatch(
      new RegExp(`layouts +TypeError: .*my games/typo.js:${line}:.*\nFAILED +finite values +the same`),
    );
  });

  test('the example plays a match against a bot from outside the project', async () => {
    const bot = 'export default () => ({ act: (seen) => seen.map(({ coin }) => ({ run: [...coin] })) });';
    const { json } = await touchline(['match', EXAMPLE, scratch.write('bot.js', bot), 'idle', '--json']);
    expect(json.score[0]).toBeGreaterThan(json.score[1] + 10);
  });
});

describe('each flaw is found, and named', () => {
  /** Hockey, with methods replaced. Each replacement is given the original method first. */
  function flawed(methods) {
    const create = (setup) => {
      const game = hockey.create(setup);
      for (const [name, method] of Object.entries(methods)) game[name] = method.bind(game, game[name].bind(game));
      return game;
    };
    return new ArenaUnderTest({ ...hockey, create }, { options: hockey.options.parse({}), seed: 0 }, 40);
  }

  const hoard = [];
  let shared = 0;
  // prettier-ignore
  const FLAWS = [
    [checkLayouts, /observe\(\) writes outside/, { observe: (observe, player, into) => observe(player, into, 0) }],
    [checkLayouts, /observation "position" is not written/, { observe() {} }],
    [checkLayouts, /pose of body 0 is not written/, { poses() {} }],
    [checkLayouts, /names a team or player/, { step(step, actions) { step(actions); this.events.push({ type: 'x', team: 2 }); } }],
    [checkFiniteValues, /"spin" is not finite at the start/, { observe: (observe, player, into, at) => (observe(player, into, at), (into[at + 6] = NaN)) }],
    [checkFiniteValues, /stat "rate"/, { stats: () => ({ rate: 1 / 0 }) }],
    [checkDeterminism, /same seed and actions differ/, { step: (step, actions) => step(actions.fill(++shared % 3 ? 1 : 0, 0, 1)) }],
    [checkDeterminism, /observing a game changes/, { observe(observe, ...rest) { observe(...rest); this.puck.vx += 0.1; } }],
    [checkDeterminism, /hash\(\) stays the same/, { hash: () => 'same' }],
    [checkSnapshots, /restored into a new one, differ at step 20/, { restore() {} }],
    [checkSnapshots, /taking a snapshot changes/, { snapshot(snapshot) { this.puck.vx += 1; return snapshot(); } }],
    [checkSnapshots, /not built yet/, { snapshot() { throw new Error('not built yet'); } }],
    [checkLeaks, /leaves about \d+ kB behind/, { dispose: (dispose) => (dispose(), hoard.push(new Uint8Array(50_000))) }],
  ];
  test.each(FLAWS)('%p: %s', async (check, problem, methods) => {
    await expect(check(flawed(methods))).rejects.toThrow(problem);
  });

  const withRules = (changes) => ({ rules: (options) => ({ ...hockey.rules(options), ...changes }) });
  const withScene = (changes) => ({ scene: (setup) => ({ ...hockey.scene(setup), ...changes }) });
  const field = { name: 'push', about: 'A push', min: 0, max: 1 };
  test.each([
    [/must end in a version/, { id: 'chase' }],
    [/maxSteps/, withRules({ maxSteps: 1.5 })],
    [/name of its own/, withRules({ action: [field, field] })],
    [/finite min and max/, withRules({ action: [{ ...field, shape: [2], max: [1] }] })],
    [/one label for each entry/, withRules({ observation: [{ ...field, shape: [3], labels: ['x'] }] })],
    [/must be an object with a "name"/, withRules({ observation: ['speed'] })],
    [/the scene lacks camera/, withScene({ camera: undefined })],
    [/Unknown type of shape "cube"/, withScene({ fixtures: [{ type: 'cube' }] })],
    [/lacks length, colour/, withScene({ fixtures: [{ type: 'cylinder', radius: 1, height: 1, color: '#ffffff' }] })],
    [/not an action field/, withRules({ action: [field] })],
  ])('declaration: %s', async (problem, changes) => {
    expect(failures(await checkArena({ ...hockey, ...changes }))).toEqual({
      declaration: expect.stringMatching(problem),
    });
  });

  test('a simulation that lacks members is told which', async () => {
    const create = () => ({ score: [0, 0], finished: false, events: [], step() {}, observe() {}, poses() {} });
    expect(failures(await checkArena({ ...hockey, create })).layouts).toBe(
      'the simulation lacks stats, hash, snapshot, restore, dispose',
    );
  });

  test('no leak: a physics world that is never freed', async () => {
    const script = `import { loadArena } from 'touchline';
      const football = await loadArena('football');
      const held = [];
      export default { ...football, create: (setup) => Object.assign(football.create(setup), { dispose() { held.push(this.world.world); } }) };`;
    const args = ['arena', 'check', scratch.write('leaky.js', script), '--steps', 2, '--set', 'players=1', '--json'];
    expect(Object.keys(failures((await touchline(args)).json))).toEqual(['no leak']);
  });
});
