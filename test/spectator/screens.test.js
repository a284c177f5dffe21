import { afterAll, beforeAll, expect } from '@jest/globals';
import { contactSheet } from '../../bench/dreams/png.js';
import { host, startServer, stepByStep } from './hosting.js';
import { browserTest, screenshot, until, usePages } from './support.js';

const open = usePages();
let server;

beforeAll(async () => (server = await startServer()));
afterAll(() => server.close());

/** Runs in the page: whether over a tenth of the learned screen is a strong magenta, which the maze never draws. */
function showsMagenta() {
  const canvas = document.querySelector('.screens canvas');
  const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
  let pixels = 0;
  for (let at = 0; at < data.length; at += 4) pixels += data[at] > 180 && data[at + 1] < 60 && data[at + 2] > 180;
  return pixels > (canvas.width * canvas.height) / 10;
}

browserTest('a person plays a learned game beside the real one, and swaps its background', async () => {
  const page = await open(server.linkTo());
  // With the seed 3, there is food one step up.
  const play = stepByStep(server, page, 3);
  await host(page, 'maze-random-dream-v1', ['guest']);
  await play(1);
  await page.getByRole('button', { name: 'Dusk' }).click();
  expect(await page.locator('.screens figcaption').allTextContents()).toEqual(['Learned', 'Real']);
  await page.keyboard.press('ArrowUp');
  await play(2);
  expect(await page.textContent('.points')).toBe('1');
  await screenshot(page, 'dream');

  const choose = (name, buffer) => page.setInputFiles('input[type=file]', { name, mimeType: 'image/png', buffer });
  await choose('notes.png', Buffer.from('not a picture'));
  await page.getByText('notes.png cannot be shown').waitFor();
  expect(await page.evaluate(showsMagenta)).toBe(false);
  await choose('magenta.png', contactSheet([[Uint8Array.of(255, 0, 255)]], 1, 1, 100));
  await until(page, showsMagenta);
});
