import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { beforeAll, expect, test } from '@jest/globals';
import { tableSeenBy } from '../../dist/server/tournament/standings.js';
import { fromRoot, scratchFolder, touchline } from '../support/cli.js';
import { browserTest, PHONE, screenshot, until, usePages } from './support.js';

const scratch = scratchFolder();
const open = usePages();
const TAG = '<script>.js';
const run = (...args) => touchline([...args, '--json'], { cwd: scratch.path() });
const read = (name) => readFileSync(scratch.path(`out/report/${name}`), 'utf8');
const pageOf = (folder) => pathToFileURL(scratch.path(`${folder}/report/index.html`)).href;
let table;

beforeAll(async () => {
  scratch.write(TAG, 'console.log("<b>loud</b>"); export default () => { throw new Error("<i>oops</i>"); };');
  scratch.write('=1+1.js', 'export default () => ({ act: (seen) => seen.map(() => ({})) });');
  table = (
    await run(
      'tournament',
      'hockey',
      'tactician',
      '=1+1.js',
      TAG,
      '--games',
      2,
      '--set',
      'seconds=12',
      '--out',
      'out',
      '--report',
      '--title',
      '<u>Autumn</u> cup',
    )
  ).json;
});

test('the report has the results as JSON and as CSV, where a name is no formula', () => {
  const { standings, results } = JSON.parse(read('results.json'));
  expect([standings, results.length]).toEqual([tableSeenBy(table).standings, 6]);
  expect(read('standings.csv')).toMatch(/^\uFEFFplace,agent,.*\n1,tactician,.*\n2,'=1\+1.js,/);
  expect(read('matches.csv').trim().split('\n')).toHaveLength(7);
});

test("the report has a fault's first line, but no stack and no log", () => {
  const files = readdirSync(scratch.path('out/report'), { recursive: true }).filter((name) => name.includes('.'));
  const all = files.map(read).join();
  expect(['<i>oops</i>', `${TAG}:1`, '<b>loud</b>'].filter((text) => all.includes(text))).toEqual(['<i>oops</i>']);
  expect(table.standings.at(-1).fault).toContain(`${TAG}:1`);
});

browserTest('opened as a file, it shows standings and logs as text, and plays a replay', async () => {
  await run('report', 'out', '--logs', '--out', 'private/report');
  const page = await open(pageOf('private'));
  await page.getByRole('link', { name: TAG }).click();
  await page.getByText('<b>loud</b>').first().waitFor();
  await page.getByText('<i>oops</i>').first().waitFor();

  await page.getByRole('link', { name: 'Standings' }).click();
  await page.getByRole('link', { name: 'tactician' }).click();
  await page.getByRole('link', { name: 'match 1' }).click();
  await page.locator('canvas').waitFor();
  await page.keyboard.press('End');
  const { score } = JSON.parse(read('results.json')).results[0];
  expect(score[0]).toBeGreaterThan(0);
  await until(
    page,
    (digits) => document.querySelector('.scoreboard').textContent.replace(/\s/g, '').includes(digits),
    `tactician${score[0]}`,
  );
});

browserTest("it has the tournament's title and each match's maps, and fits a phone", async () => {
  const page = await open(pageOf('out'), PHONE);
  const overflows = () =>
    page.$$eval('html, .scrolls, .tallies', (all) => all.filter((box) => box.scrollWidth > box.clientWidth).length);
  expect([await page.textContent('h1'), await page.title(), await overflows()]).toEqual([
    '<u>Autumn</u> cup',
    '<u>Autumn</u> cup',
    0,
  ]);
  await page.getByRole('link', { name: 'tactician' }).click();
  await page.waitForSelector('.outcome');
  expect(await overflows()).toBe(0);

  await page.getByRole('link', { name: 'maps' }).first().click();
  const { stats } = JSON.parse(read('results.json')).results[0].teams[0];
  const heat = page.getByLabel('Heat map of tactician').locator('image');
  const ofAll = await heat.getAttribute('href');
  await page.getByLabel('Players of tactician').selectOption('Player 2');
  expect(await heat.getAttribute('href')).not.toBe(ofAll);
  expect(stats.shots).toBeGreaterThan(0);
  expect(await page.getByLabel('Shot map of tactician').locator('.shot').count()).toBe(stats.shots);
  expect(await page.getByLabel('Pass network of tactician').locator('.node').allTextContents()).toEqual(['1', '2']);
  const touches = await page.locator('.tallies').first().locator('th + td').allTextContents();
  expect(touches.reduce((sum, text) => sum + Number(text), 0)).toBe(stats.touches);
  expect(await overflows()).toBe(0);
  await screenshot(page, 'maps');
});

browserTest("it plays replays of a user's own arena", async () => {
  await run(
    'tournament',
    fromRoot('examples/coin-chase.js'),
    'random',
    'idle',
    '--games',
    2,
    '--out',
    'own',
    '--report',
  );
  const page = await open(`${pageOf('own')}#/replay/0`);
  expect(await page.locator('.scoreboard').textContent()).toMatch(/random/);
});

test('a report is made again from its folder, without a lost replay, and never over other files', async () => {
  rmSync(scratch.path(`out/replays/${read('matches.csv').trim().split(',').at(-1)}`));
  expect(await run('report', 'out')).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/A replay is left out/),
    json: { matches: 6 },
  });
  expect(await run('report', 'out', '--out', '.')).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/other files/),
  });
});
