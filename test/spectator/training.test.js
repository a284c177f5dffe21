import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect } from '@jest/globals';
import { COMMAND, scratchFolder, UNOPTIMISED } from '../support/cli.js';
import { eventually } from '../support/matches.js';
import { browserTest, usePages } from './support.js';

const scratch = scratchFolder();
const open = usePages();

browserTest("train --watch draws a run's curves and plays its latest build", async () => {
  const flags = [
    '--set',
    'steps=20000',
    '--set',
    'seconds=2',
    '--workers',
    '1',
    '--out',
    scratch.path('run'),
    '--watch',
    '--port',
    '0',
  ];
  const run = spawn(process.execPath, [UNOPTIMISED, COMMAND, 'train', 'hockey-quickstart', ...flags]);
  let stderr = '';
  run.stderr.on('data', (text) => (stderr += text));
  try {
    const [, url] = await eventually(() => /Watch at (\S+)/.exec(stderr));
    const page = await open(url);
    await page.locator('.curve', { hasText: 'episode/return' }).locator('canvas').waitFor();
    expect(await page.locator('.scoreboard').textContent()).toMatch(/learner/);
    expect(await page.getByRole('status').first().textContent()).toMatch(/[\d,]+ steps/);
  } finally {
    run.kill();
    await once(run, 'close');
  }
});
