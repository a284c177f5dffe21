import { pathToFileURL } from 'node:url';
import { expect } from '@jest/globals';
import { summaryOfRuns, writeRunReport } from '../../dist/training/reports/report.js';
import { scratchFolder } from '../support/cli.js';
import { storedRun } from '../training/stored-run.js';
import { browserTest, screenshot, until, usePages } from './support.js';

const scratch = scratchFolder();
const open = usePages();

function reportOf(name, runs) {
  writeRunReport(summaryOfRuns(runs), scratch.path(name));
  return open(pathToFileURL(scratch.path(`${name}/index.html`)).href, { prepare: noteLabels });
}

/** Runs in the page. Keeps the labels of each vertical axis as last drawn, with where they start, and the other texts. */
function noteLabels() {
  const { fillText, clearRect } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.clearRect = function (...area) {
    Object.assign(this.canvas, { labels: [], others: [] });
    clearRect.apply(this, area);
  };
  CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
    if (this.textAlign === 'right') this.canvas.labels.push({ text, left: x - this.measureText(text).width });
    else this.canvas.others.push(text);
    fillText.call(this, text, x, y);
  };
}

browserTest("a chart's labels are whole, with their signs, and no two are alike", async () => {
  const metrics = (_, n) => ({
    small: -0.003 - n / 1e3,
    tiny: -(n + 1) / 1e9,
    large: -123_456 - n,
    flat: -1 - n / 1e4,
  });
  const page = await reportOf('labels', [storedRun(scratch.path('one'), { lengths: [4], metrics })]);
  const drawn = () => {
    const charts = [...document.querySelectorAll('.curve canvas')].map(({ labels }) => labels);
    return charts.length === 4 && charts.every((labels) => labels?.length > 1) && charts;
  };
  const charts = await (await until(page, drawn)).jsonValue();
  expect(charts.flat().filter(({ text, left }) => left < 0 || !/^(-|0$)/.test(text))).toEqual([]);
  for (const labels of charts) expect(new Set(labels.map(({ text }) => text)).size).toBe(labels.length);
  expect(charts[0].map(({ text }) => text)).toContain('-0.004');
});

browserTest('charts share their steps and their zoom, name the stages, and show values on hover', async () => {
  const run = (name, seed, gamma, value) => {
    const metrics = (stage) => ({
      'episode/return': value,
      'run/episodes': 100,
      ...(stage === 1 && { 'gate/late': 1 }),
    });
    return storedRun(scratch.path(`sweep/${name}/${seed}`), { seed, gamma, lengths: [10, 10], metrics });
  };
  const page = await reportOf('overlay', [run('<i>a', 0, 0.5, 1), run('<i>a', 1, 0.5, 3), run('b', 0, 0.9, 7)]);
  const texts = (has) => {
    const charts = [...document.querySelectorAll('.curve canvas')].map(({ others }) => others?.join(' '));
    return charts.length === 3 && new Set(charts).size === 1 && new RegExp(has).test(charts[0]);
  };
  await until(page, texts, '^0 .*2K stage0 stage1$');
  expect(await page.locator('.results tbody tr').first().textContent()).toMatch(/^<i>a.*2 finished.*2 ± 1.4/);

  const plot = page.locator('.curve', { hasText: 'episode/return' }).locator('.u-over');
  const { width } = await plot.boundingBox();
  await plot.hover({ position: { x: 0.6 * width, y: 30 } });
  expect(await page.getByRole('tooltip').locator('p').allTextContents()).toEqual([
    '1,200 steps · stage1',
    '<i>a21 to 3, 2 runs',
    'b/07',
  ]);
  await screenshot(page, 'curves');
  await page.mouse.down();
  await plot.hover({ position: { x: 0.9 * width, y: 30 } });
  await page.mouse.up();
  await until(page, texts, '^1[.\\d]*K .*K stage1$');
});
