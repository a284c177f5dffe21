import { spawnSync } from 'node:child_process';
import { expect, test } from '@jest/globals';
import { fromRoot } from '../support/cli.js';

test('ending a thread in the middle of a native call does not abort the process', () => {
  const options = { cwd: fromRoot(''), encoding: 'utf8' };
  const { status, stderr } = spawnSync(process.execPath, ['test/fixtures/busy-threads.js'], options);
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
});
