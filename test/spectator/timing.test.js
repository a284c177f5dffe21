import { expect } from '@jest/globals';
import { MatchServer, planMatch, playMatch } from '../../dist/index.js';
import { atRest, browserTest, loaded, screenshot, usePages } from './support.js';

const open = usePages();

browserTest('a race of three teams shows its order, laps, speed and ghost', async () => {
  const options = { players: 1, laps: 2 };
  const { replay, result } = await playMatch(
    await planMatch({ arena: 'racing', agents: ['idle', 'pursuit', 'pursuit'], options }),
  );
  const server = await MatchServer.start({ port: 0, workers: 1 });
  try {
    const id = server.recordings.add({ title: 'A race', ...server.recorder.ofBytes(replay) });
    const page = await open(server.linkTo(`#/recording/${id}`));
    await loaded(page);
    await page.keyboard.press('Space');
    const rows = page.getByLabel('Running order').getByRole('button');
    await rows.nth(1).click();
    await page.getByLabel('Timeline').fill('1000');
    await atRest(page);
    await screenshot(page, 'racing');

    const [idle, ...drivers] = await rows.allTextContents();
    expect(idle).toBe('3idle 1Lap 1/2');
    expect(drivers.sort()).toEqual(
      [1, 2].map((place) => expect.stringMatching(`^${place}pursuit 1Lap 2/21:\\d\\d\\.\\d\\d$`)),
    );
    expect(await page.textContent('.trace')).toMatch(new RegExp(`^[1-9]\\d+ km/hGhost ${drivers[0].slice(-7)}$`));
    const tops = await Promise.all([0, 1].map(async (row) => (await rows.nth(row).boundingBox()).y));
    expect(tops[0]).toBeGreaterThan(tops[1]);
    expect(result.score[0]).toBe(6);
  } finally {
    await server.close();
  }
});
