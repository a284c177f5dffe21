import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { afterAll, expect } from '@jest/globals';
import { COMMAND, scratchFolder, UNOPTIMISED } from '../support/cli.js';
import { freePort } from '../support/redis.js';
import { browserTest, textOnceShown, until, usePages } from './support.js';

const scratch = scratchFolder();
const open = usePages();
const children = [];
afterAll(() => children.forEach((child) => child.kill('SIGKILL')));

/** Resolves once the command has printed its link. */
async function serving(...args) {
  const env = { ...process.env, XDG_STATE_HOME: scratch.path('state') };
  const child = spawn(process.execPath, [UNOPTIMISED, COMMAND, ...args.map(String)], { env, cwd: scratch.path() });
  const closed = once(child, 'close');
  children.push(child);
  let stderr = '';
  const url = await new Promise((resolve, reject) => {
    child.stderr.on(
      'data',
      (text) => /Watch at (\S+)/.test((stderr += text)) && resolve(/Watch at (\S+)/.exec(stderr)[1]),
    );
    closed.then(() => reject(new Error(stderr)));
  });
  return { url, closed, kill: () => (child.kill('SIGKILL'), closed) };
}

browserTest('the live page keeps its viewer in charge, and follows a kill and another run on its port', async () => {
  const algorithm = { name: 'ppo', horizon: 64, minibatch: 64, critic: [4] };
  const stage = { name: 'one', task: 'hockey/score', options: { seconds: 2 }, policy: { hidden: [4] }, algorithm };
  scratch.write('plan.yaml', JSON.stringify({ stages: [{ ...stage, environments: 2, steps: '1B' }] }));
  const port = await freePort();
  const watch = (out) => serving('train', 'plan.yaml', '--workers', 1, '--out', out, '--watch', '--port', port);
  const first = await watch('first');
  const page = await open(first.url);
  const says = (name, state) =>
    page.locator('.training > header', { hasText: new RegExp(`^${name}${state}`) }).waitFor();
  await page.locator('.curve', { hasText: 'episode/return' }).locator('canvas').waitFor();
  await says('first', 'running');
  expect(await page.locator('.scoreboard').textContent()).toMatch(/learner/);

  await page.keyboard.press('End');
  await until(page, () => scrollY > 0);
  await page.locator('.screen').focus();
  await page.keyboard.press('2');
  const isNew = () => {
    const view = document.querySelector('.match-view');
    return (window.earlier ??= view) !== view && view.querySelector('[aria-pressed=true]')?.textContent;
  };
  expect(await (await until(page, isNew)).jsonValue()).toBe('Overhead');
  await page.keyboard.press(',');
  await page.evaluate(() => void (window.earlier = document.querySelector('.match-view')));
  // By then the episode would have ended, and the next been fetched.
  for (let poll = 0; poll < 4; poll++) await page.waitForResponse(/api\/training/);
  expect(await page.evaluate(() => window.earlier.isConnected)).toBe(true);

  await first.kill();
  await says('first', 'stopped');
  // The second run is held back until the page listens for its ending, and then no poll gets through.
  const waiting = `import { existsSync } from 'node:fs';
    while (!existsSync(${JSON.stringify(scratch.path('go'))})) await new Promise((again) => setTimeout(again, 20));
    export default () => 0;`;
  const rewards = { [scratch.write('waiting.mjs', waiting)]: 1 };
  const gate = { metric: 'success', atLeast: 2, episodes: 1 };
  scratch.write('plan.yaml', JSON.stringify({ stages: [{ ...stage, rewards, gate, environments: 2, steps: 128 }] }));
  const listening = page.waitForResponse(/api\/training\/ending/);
  const second = await watch('second');
  await listening;
  await page.route(/api\/training$/, (route) => route.abort());
  scratch.write('go', '');
  expect((await second.closed)[0]).toBe(1);
  await page.getByText('The command has ended').waitFor();
  await says('second', 'gate failed');
});

browserTest('shove needs no clips, and its link starts a session each time', async () => {
  const { url, kill } = await serving('shove', '--port', 0);
  for (let visit = 0; visit < 2; visit++) {
    const page = await open(url);
    expect(await textOnceShown(page, '.key-help')).toContain('Shove on');
    expect(new URL(page.url()).hash).toBe('#/exhibition');
    await page.context().close();
  }
  await kill();
});
