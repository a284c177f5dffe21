import { expect } from '@jest/globals';
import { MatchServer } from '../../dist/index.js';
import { browserTest, screenshot, until, usePages } from './support.js';

const open = usePages();

/** Runs in the page. Keeps the labels of each vertical axis as last drawn, with where they start. */
function noteLabels() {
  const { fillText, clearRect } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.clearRect = function (...area) {
    this.canvas.labels = [];
    clearRect.apply(this, area);
  };
  CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
    if (this.textAlign === 'right') this.canvas.labels.push({ text, left: x - this.measureText(text).width });
    fillText.call(this, text, x, y);
  };
}

browserTest("a chart's labels are whole, with their signs, and no two are alike", async () => {
  const reports = [0, 1, 2, 3].map((n) => ({
    stage: 'one',
    steps: 1000 * n,
    seconds: n,
    metrics: { small: -0.003 - n / 1e3, tiny: -(n + 1) / 1e9, large: -123_456 - n, flat: -1 - n / 1e4 },
  }));
  const server = await MatchServer.start({ port: 0, workers: 1 });
  server.router.get('/api/training', ({ query }, response) =>
    response.json({ reports: reports.slice(query.from), next: reports.length }),
  );
  try {
    const page = await open(server.linkTo('#/training'), { prepare: noteLabels });
    const drawn = () => {
      const charts = [...document.querySelectorAll('.curve canvas')].map(({ labels }) => labels);
      return charts.length === 4 && charts.every((labels) => labels?.length > 1) && charts;
    };
    const charts = await (await until(page, drawn)).jsonValue();
    expect(charts.flat().filter(({ text, left }) => left < 0 || !/^(-|0$)/.test(text))).toEqual([]);
    for (const labels of charts) expect(new Set(labels.map(({ text }) => text)).size).toBe(labels.length);
    expect(charts[0].map(({ text }) => text)).toContain('-0.004');
    await page.setViewportSize({ width: 1000, height: 1000 });
    await screenshot(page, 'curves');
  } finally {
    await server.close();
  }
});
