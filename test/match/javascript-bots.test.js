import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { scratchFolder } from '../support/cli.js';
import { eventually, isRunning, PATIENT, play } from '../support/matches.js';

const scratch = scratchFolder();
let written = 0;
const bot = (act, extension = 'js') =>
  scratch.write(
    `bot${written++}.${extension}`,
    `export default (seat) => ({\n  async act(seen) {\n    ${act}\n  },\n});\n`,
  );
const each = (action) => `return seen.map(() => (${action}));`;
const hashOf = async (agent, options) => (await play([agent, 'chaser'], options)).result.hash;

test.each([
  ['throws', 'throw new Error("no puck");', 'crashed', /no puck[^]*bot\d+\.js:3/],
  ['exits', 'process.exit(3);', 'crashed', /code 3[^]*bot\d+\.js:3/],
  ['is killed', 'process.kill(process.pid, "SIGKILL");', 'crashed', /SIGKILL/],
  ['throws later', `setTimeout(() => { throw new Error("late"); }); await new Promise(() => {});`, 'crashed', /late/],
  ['never settles', 'await new Promise(() => {});', 'crashed', /never|nothing will ever/],
  ['does not parse', 'return (;', 'crashed', /bot\d+\.js:3:/],
  ['spins', 'for (;;);', 'timeout', /bot\d+\.js.*bank of 0.2 s/],
  ['sleeps', 'await new Promise((wake) => setTimeout(wake, 1e6));', 'timeout', /wall clock/],
  ['returns NaN', each('{ steer: NaN }'), 'invalid', /"steer" is NaN/],
  ['returns NaN in a list', each('[0, 0, NaN, 0, 0, 0, 0]'), 'invalid', /"brake" is NaN/],
  ['returns text', each('{ steer: "1" }'), 'invalid', /"steer" is '1'/],
  ['misspells a field', each('{ accelration: 1 }'), 'invalid', /"accelration".*Did you mean "acceleration"/],
  ['returns too few numbers', each('[1, 0]'), 'invalid', /has 2 numbers, but needs 7/],
  ['returns promises', each('Promise.resolve({})'), 'invalid', /Promise/],
  ['returns one action', 'return { steer: 1 };', 'invalid', /list of 2 actions/],
  ['returns nothing', '', 'invalid', /not undefined/],
])('a bot that %s forfeits', async (_, act, status, message) => {
  const { result } = await play(['idle', bot(act)], { timeControl: status === 'timeout' ? { bank: 0.2 } : PATIENT });
  expect(result.teams.map((team) => team.status)).toEqual(['ok', status]);
  expect(result.teams[1].message).toMatch(message);
  expect(result.winner).toBe(0);
});

test('a TypeScript error is given by its own line', async () => {
  const source =
    'interface A {\n  a: number;\n}\nenum B { b }\nexport default (): A => {\n  throw new Error(B[0]);\n};';
  const { result } = await play([scratch.write('typed.ts', source), 'idle']);
  expect(result.teams[0].message).toMatch(/typed\.ts:6/);
});

test.each([
  ['export const createAgent = () => {};', 'invalid', /export default/],
  ['export default () => ({});', 'invalid', /"act"/],
  ['export default () => ({ loadout: ["lite", "light"], act() {} });', 'invalid', /Did you mean "light"/],
  ['for (;;);\nexport {};', 'timeout', /to start/],
])('a bad start is explained: %s', async (source, status, message) => {
  const { result } = await play([scratch.write(`start${written++}.js`, source), 'idle'], {
    timeControl: status === 'timeout' ? { startup: 0.5 } : PATIENT,
  });
  expect(result.teams[0]).toMatchObject({ status, message: expect.stringMatching(message) });
});

test('fields, lists, typed arrays and values out of range all mean the same', async () => {
  const actions = [
    '{ acceleration: 1, steer: -1, nitro: true }',
    '[1, -1, 0, 1, 0, 0, 0]',
    'Float32Array.of(9, -Infinity, -1, 2, 0, 0, 0)',
  ];
  const hashes = await Promise.all(actions.map((action) => hashOf(bot(each(action)))));
  expect(new Set(hashes).size).toBe(1);
  expect(hashes[0]).not.toBe(await hashOf('idle'));
});

test('printing goes to a bounded log, even when it looks like an answer', async () => {
  const noisy = bot(`console.log('@touchline {"error":"x"}', "x".repeat(1e5)); console.error("done"); ${each('{}')}`);
  const { result } = await play([noisy, 'idle']);
  expect(result.teams[0].status).toBe('ok');
  expect(result.teams[0].log).toMatch(/^\[\d+ earlier characters dropped]/);
  expect(result.teams[0].log.length).toBeLessThan(17_000);
});

test('a bot that prints 10 MB a step has none of it left waiting in its memory', async () => {
  const loud = bot(
    `console.log('x'.repeat(1e7)); console.log('waiting', process.stdout.writableLength); ${each('{}')}`,
  );
  const { result } = await play([loud, 'idle'], { seconds: 0.5 });
  expect(result.teams[0].status).toBe('ok');
  expect(result.teams[0].log.slice(-12)).toBe('x\nwaiting 0\n');
});

test('time spent off the processor is not charged', async () => {
  const drowsy = bot(`await new Promise((wake) => setTimeout(wake, 150)); ${each('{}')}`);
  const { result } = await play([drowsy, 'idle'], { seconds: 1, timeControl: { bank: 0.2 } });
  expect(result.teams[0].status).toBe('ok');
});

test('steps that run a little over add up', async () => {
  const burn =
    'const since = process.cpuUsage(); while (Object.values(process.cpuUsage(since)).reduce((a, b) => a + b) < 60_000);';
  const { result } = await play([bot(`${burn} ${each('{}')}`), 'idle'], { timeControl: { step: 0.02, bank: 0.3 } });
  expect(result.teams[0].status).toBe('timeout');
  expect(result.seconds).toBeGreaterThan(0);
});

test('each match starts a bot afresh, imports and Math.random included, in the same process', async () => {
  scratch.write('fresh/package.json', '{ "type": "commonjs" }');
  scratch.write('fresh/count.ts', 'let count = 0;\nexport const next = (): number => ++count / 30;');
  const source = `import { next } from './count';
    export default () => (console.log(process.pid), { act: (seen) => seen.map(() => [next(), Math.random(), 0, 0, 0, 0, 0]) });`;
  scratch.write('fresh/agent.js', source);
  const first = (await play([scratch.path('fresh'), 'idle'])).result;
  expect(first.teams[0].status).toBe('ok');
  expect((await play([scratch.path('fresh'), 'idle'])).result).toEqual(first);
});

test("a bot's hash follows the files that it imports", async () => {
  const file = scratch.write('split/main.mjs', "export { default } from './brain.mjs';");
  const hashWith = async (steer) => {
    scratch.write(
      'split/brain.mjs',
      `export default () => ({ act: (seen) => seen.map(() => ({ steer: ${steer} })) });`,
    );
    return (await play([file, 'idle'])).result.teams[0].hash;
  };
  expect(await hashWith(0)).not.toBe(await hashWith(1));
});

test("a forfeit ends the bot's own children too", async () => {
  const pidFile = scratch.path('child.pid');
  const parent = bot(`const { pid } = (await import('node:child_process')).spawn('sleep', ['100']);
    (await import('node:fs')).writeFileSync(${JSON.stringify(pidFile)}, String(pid));`);
  expect((await play([parent, 'idle'])).result.teams[0].status).toBe('invalid');
  await eventually(() => !isRunning(readFileSync(pidFile, 'utf8')));
});

test('in real time a slow bot misses steps, and the match keeps its length', async () => {
  const slow = bot(
    `console.log("asked"); await new Promise((wake) => setTimeout(wake, 350)); ${each('{ acceleration: 1 }')}`,
  );
  const { result } = await play([slow, 'idle'], { seconds: 1, realTime: true });
  expect([result.seconds, result.teams[0].status]).toEqual([1, 'ok']);
  expect(result.teams[0].log.match(/asked/g).length).toBeLessThan(10);
});
