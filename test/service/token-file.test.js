import { execFile } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { promisify } from 'node:util';
import { expect, test } from '@jest/globals';
import { scratchFolder } from '../support/cli.js';

const scratch = scratchFolder();
const module = new URL('../../dist/server/rooms/own-servers.js', import.meta.url);

test('servers that start at once on one folder have one token', async () => {
  const code = `const { tokenKeptIn } = await import('${module}');
    for (let file = 0; file < 200; file++) console.log(tokenKeptIn(${JSON.stringify(scratch.path())} + '/' + file));`;
  const start = () => promisify(execFile)(process.execPath, ['--input-type=module', '--eval', code]);
  const [first, ...others] = await Promise.all([start(), start(), start()]);
  for (const { stdout } of others) expect(stdout).toBe(first.stdout);
  expect(readdirSync(scratch.path())).toHaveLength(200);
});
