import { afterAll, beforeAll, expect } from '@jest/globals';
import { planMatch, playMatch } from '../../dist/index.js';
import { host, startServer, stepByStep } from './hosting.js';
import { atRest, browserTest, screenshot, usePages } from './support.js';

const open = usePages();
let server;
beforeAll(async () => (server = await startServer()));
afterAll(() => server.close());

browserTest('a replay shows what each player is trying to do, until it is told not to', async () => {
  const spec = await planMatch({ arena: 'football', agents: ['playbook', 'idle'], options: { seconds: 1 } });
  const { replay } = await playMatch(spec);
  const id = server.recordings.add({ title: 'A match', ...server.recorder.ofBytes(replay) });
  const page = await open(server.linkTo(`#/recording/${id}`));
  await page.getByRole('button', { name: 'Intent' }).waitFor();
  await page.waitForSelector('.result');
  await atRest(page);
  await screenshot(page, 'intent');
  expect(await page.locator('.intents .word:not([hidden])').allTextContents()).toEqual(
    Array(2).fill(expect.stringMatching(/^(follow|dribble|kick|shoot|keep)$/)),
  );
  await page.keyboard.press('KeyI');
  expect(await page.locator('.intents').isHidden()).toBe(true);
});

browserTest('the lobby takes options, and a person plays alone against three', async () => {
  const page = await open(server.linkTo());
  const start = (against, options) => host(page, 'football-v3', ['guest', against], options);
  await start('champion', 'players');
  await page.getByText('Write "players" as name=value.').waitFor();
  await start('champion', 'players=1,3');
  await page.getByText('Set the option players=2.').waitFor();
  await start('idle', 'players = [1, 3], control=position seconds=600');
  await page.waitForSelector('.key-help');
  expect(await page.locator('.marker.player').allTextContents()).toEqual(['1', '1', '2', '3']);
});

browserTest("a person steers a footballer across the screen, and is not shown the opponents' intent", async () => {
  const page = await open(server.linkTo());
  const play = stepByStep(server, page, 1);
  await host(page, 'football-v3', ['playbook', 'guest']);
  await page.waitForSelector('.key-help');
  await page.keyboard.press('Digit2');
  const percentLeftOfItsMate = () =>
    page.$$eval(
      '.marker.player',
      ([, , driven, mate]) => parseFloat(mate.style.translate) - parseFloat(driven.style.translate),
    );
  await play(1);
  const before = await percentLeftOfItsMate();
  expect([before > 2, before < 14]).toEqual([true, true]);
  // Its target is set from where it is drawn, so the picture must keep up.
  await page.keyboard.down('ArrowLeft');
  for (let stretch = 0; stretch < 40 && (await percentLeftOfItsMate()) <= 20; stretch++) await play(16);
  expect(await percentLeftOfItsMate()).toBeGreaterThan(20);
  expect(await page.locator('.intents').count()).toBe(0);
});
