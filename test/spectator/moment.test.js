import { afterAll, beforeAll, expect } from '@jest/globals';
import { MatchServer } from '../../dist/index.js';
import { scratchFolder } from '../support/cli.js';
import { play } from '../support/matches.js';
import { atRest, browserTest, screenshot, usePages } from './support.js';

const scratch = scratchFolder();
const open = usePages();
const ARTIST = `export default ({ debug }) => { let step = 0; return { act(seen) {
  debug.point(seen[1].puckPosition, { colour: 'yellow' });
  debug.point(seen[1].puck, { player: 1 });
  debug.line(seen[0].position, seen[0].puckPosition);
  debug.label([0, 0], '<b>step ' + step + '</b>', { player: 0 });
  debug.log('<i>thought</i>', step++);
  return seen.map(() => ({ acceleration: 0.5, steer: 0.25 }));
} }; };`;
let server, id;
beforeAll(async () => {
  server = await MatchServer.start({ port: 0, workers: 1 });
  const { replay } = await play(['chaser', scratch.write('artist.js', ARTIST)], { seconds: 8 });
  id = server.recordings.add(server.recorder.ofBytes(replay));
});
afterAll(() => server.close());

browserTest('a link opens a moment, with what a bot drew, logged, saw and did there', async () => {
  const page = await open(server.linkTo(`#/recording/${id}/6`));
  await page.getByLabel('Player').selectOption({ index: 3 });
  await page.getByText('<i>thought</i> 60').waitFor();
  await page.keyboard.press('Digit2');
  const valueOf = (name) => page.locator(`dt:text-is("${name}") + dd`).innerText();
  expect([await valueOf('steer'), await valueOf('secondsLeft')].map(Number)).toEqual([0.25, 2]);
  expect(await page.locator('.drawings text').textContent()).toBe('<b>step 60</b>');

  // The puck is drawn in the team's frame and in a kart's own, and both are where the page has the puck.
  await atRest(page);
  await screenshot(page, 'moment');
  const boxes = await Promise.all(
    [...(await page.locator('.drawings circle').all()), page.locator('.marker.focus')].map((mark) =>
      mark.boundingBox(),
    ),
  );
  const [inTeam, inKart, puck] = boxes.map(({ x, y, width, height }) => [x + width / 2, y + height / 2]);
  for (const [x, y] of [inTeam, inKart]) expect(Math.hypot(x - puck[0], y - puck[1])).toBeLessThan(2);

  await page.getByRole('button', { name: 'Next frame' }).click();
  await page.getByRole('link', { name: '0:06.10, step 61' }).click();
  expect(page.url()).toMatch(new RegExp(`${id}/6\\.1$`));
  await page.locator('dt:text-is("secondsLeft") + dd', { hasText: '1.9' }).waitFor();
  await page.getByRole('button', { name: 'Drawings' }).click();
  expect(await page.locator('.drawings').isHidden()).toBe(true);
});

browserTest('whoever only watches has the moment, but no drawings or log', async () => {
  const page = await open(server.linkTo(`#/recording/${id}/6`, server.watchToken));
  await page.getByLabel('Player').selectOption({ index: 3 });
  await page.getByText('secondsLeft').waitFor();
  expect([await page.locator('.drawings').count(), await page.getByText('thought').count()]).toEqual([0, 0]);
});
