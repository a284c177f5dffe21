import { expect, test } from '@jest/globals';
import { isLoneModule, isPlainModule } from '../../dist/core/node/plain-module.js';
import { planMatch, playMatch } from '../../dist/index.js';
import { scratchFolder } from '../support/cli.js';

const scratch = scratchFolder();
const BOT = 'export default () => ({});';
scratch.write('package.json', '{"type": "module"}');
let cases = 0;

test.each([
  [true, { 'bot.js': `import fs from 'node:fs';\nconsole.log(import.meta.url);\n${BOT}` }],
  [true, { 'bot.js': `import{a}from"./a.js";${BOT}`, 'a.js': "export * from './bot.js';" }],
  [false, { 'bot.js': BOT, 'package.json': '{"type": "commonjs"}' }],
  [false, { 'bot.js': BOT, 'package.json': '{}' }],
  [false, { 'bot.js': 'module.exports = () => ({});' }],
  [false, { 'bot.js': `import './a';\n${BOT}`, 'a.js': BOT }],
  [false, { 'bot.js': `import './a.js';\n${BOT}`, 'a.ts': BOT }],
  [false, { 'bot.js': `import './a.js';\n${BOT}`, 'a.js': "export { clamp } from 'touchline';" }],
  [false, { 'bot.js': `import a from /* mine */ './a';\n${BOT}` }],
  [false, { 'bot.js': `await import(name);\n${BOT}` }],
  [false, { 'bot.js': `import.meta.resolve('touchline');\n${BOT}` }],
])('whether Node alone can load a bot is %s for %j', (isPlain, files) => {
  const folder = cases++;
  for (const [name, text] of Object.entries(files)) scratch.write(`${folder}/${name}`, text);
  expect(isPlainModule(scratch.path(`${folder}/bot.js`))).toBe(isPlain);
});

const PLAYING = "console.log('loaded'); export default () => ({ act: (all) => all.map(() => ({})) });";

test.each([
  ['is imported by its helper', `import './a.js';\n${PLAYING}`, "import './bot.js';"],
  ['awaits at its top level', `import './a.js';\nawait 0;\n${PLAYING}`, "import './bot.js';"],
  ['has a helper that awaits', `import './a.js';\n${PLAYING}`, 'export const a = await 0;'],
])('a plain bot that %s is loaded once in each match', async (_, bot, helper) => {
  const folder = cases++;
  scratch.write(`${folder}/bot.js`, bot);
  scratch.write(`${folder}/a.js`, helper);
  const agents = [scratch.path(`${folder}/bot.js`), 'idle'];
  const spec = await planMatch({ arena: 'hockey', agents, options: { seconds: 1 } });
  for (const seed of [0, 1]) {
    const { result } = await playMatch({ ...spec, seed });
    expect(result.teams[0]).toMatchObject({ status: 'ok', log: 'loaded\n' });
  }
});

test('a bot of one file is loaded afresh for each match, with no hooks', async () => {
  const file = scratch.write('lone/bot.js', `import 'node:fs';\n${PLAYING}`);
  expect(isLoneModule(file)).toBe(true);
  const spec = await planMatch({ arena: 'hockey', agents: [file, 'idle'], options: { seconds: 1 } });
  for (const seed of [0, 1, 2]) expect((await playMatch({ ...spec, seed })).result.teams[0].log).toBe('loaded\n');
});
