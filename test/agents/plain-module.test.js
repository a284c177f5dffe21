import { expect, test } from '@jest/globals';
import { isPlainModule } from '../../dist/core/node/plain-module.js';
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
