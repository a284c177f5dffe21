import { afterAll, beforeAll, expect } from '@jest/globals';
import { MatchServer, planMatch, playMatch } from '../../dist/index.js';
import { atRest, browserTest, screenshot, until, usePages } from './support.js';

const open = usePages();
let server;
beforeAll(async () => (server = await MatchServer.start({ port: 0, workers: 1 })));
afterAll(() => server.close());

browserTest('a replay shows what each player is trying to do, until it is told not to', async () => {
  const spec = await planMatch({ arena: 'football', agents: ['playbook', 'idle'], options: { seconds: 1 } });
  const { replay } = await playMatch(spec);
  const id = server.recordings.add({ title: 'A match', ...server.recorder.ofBytes(replay) });
  const page = await open(server.linkTo(`#/recording/${id}`));
  await page.getByRole('button', { name: 'Intent' }).waitFor();
  await atRest(page);
  await screenshot(page, 'intent');
  expect(await page.locator('.intents .word:not([hidden])').allTextContents()).toEqual(
    Array(2).fill(expect.stringMatching(/^(follow|dribble|kick|shoot)$/)),
  );
  await page.keyboard.press('KeyI');
  expect(await page.locator('.intents').isHidden()).toBe(true);
});

browserTest('the lobby takes options, and a person plays alone against three', async () => {
  const page = await open(server.linkTo());
  await page.getByLabel('Arena').selectOption('football-v3');
  const start = async (options) => {
    await page.getByLabel('Options').fill(options);
    await page.getByRole('button', { name: 'Start match' }).click();
  };
  await page.getByLabel('Side 2').selectOption('champion');
  await start('players');
  await page.getByText('Write "players" as name=value.').waitFor();
  await start('players=1,3');
  await page.getByText('Set the option players=2.').waitFor();
  await page.getByLabel('Side 2').selectOption('idle');
  await start('players = [1, 3], control=position seconds=5');
  await page.waitForSelector('.key-help');
  expect(await page.locator('.marker.player').allTextContents()).toEqual(['1', '1', '2', '3']);
});

browserTest("a person steers a footballer across the screen, and is not shown the opponents' intent", async () => {
  const page = await open(server.linkTo());
  await page.getByLabel('Arena').selectOption('football-v3');
  await page.getByLabel('Side 1').selectOption('playbook');
  await page.getByLabel('Side 2').selectOption('guest');
  await page.getByRole('button', { name: 'Start match' }).click();
  await page.waitForSelector('.key-help');
  await page.keyboard.press('Digit2');
  const isLeftOfItsMateBy = ([least, most]) => {
    const [driven, mate] = [...document.querySelectorAll('.marker.player')].slice(2);
    const percent = parseFloat(mate.style.translate) - parseFloat(driven.style.translate);
    return percent > least && percent < most;
  };
  // Its team-mate waits a little to the right. It runs the way that it faces, since a goal soon puts everyone back.
  await until(page, isLeftOfItsMateBy, [2, 14]);
  await page.keyboard.down('ArrowLeft');
  await until(page, isLeftOfItsMateBy, [20, 100]);
  expect(await page.locator('.intents').count()).toBe(0);
});
