import uPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import type { RatingPoint } from '../../server/service/wire.js';
import { element } from '../dom.js';

const HEIGHT = 240;
/** In the narrowest interval's margins. */
const HEADROOM = 1.3;
const BAND_OPACITY = '26';

/** A bot's rating over time, within its 95% interval. A dot marks the first rating of each build. */
export class RatingChart {
  readonly element = element('div', { className: 'rating-chart', role: 'img' });
  private readonly plot: uPlot;
  private shown = '';
  private range: [low: number, high: number] = [0, 1];

  constructor(signal: AbortSignal) {
    const style = getComputedStyle(document.documentElement);
    const [accent, muted, line] = ['accent', 'muted', 'line'].map((name) => style.getPropertyValue(`--${name}`));
    const axis = { stroke: muted, grid: { stroke: line } };
    const edge = { width: 0, points: { show: false } };
    this.plot = new uPlot(
      {
        width: 0,
        height: HEIGHT,
        legend: { show: false },
        cursor: { show: false },
        // uPlot would stretch a single moment over years.
        scales: {
          x: { range: (_, first, last) => (last > first ? [first, last] : [first - 60, last + 60]) },
          y: { range: () => this.range },
        },
        axes: [{ ...axis, space: 80 }, axis],
        series: [
          {},
          edge,
          edge,
          { stroke: accent, width: 2, points: { show: false } },
          { width: 0, points: { show: true, size: 9, stroke: accent, fill: accent } },
        ],
        bands: [{ series: [1, 2], fill: accent + BAND_OPACITY }],
      },
      [[], [], [], [], []],
      this.element,
    );
    const observer = new ResizeObserver(() => this.plot.setSize({ width: this.element.clientWidth, height: HEIGHT }));
    observer.observe(this.element);
    signal.addEventListener('abort', () => (observer.disconnect(), this.plot.destroy()));
  }

  show(history: readonly RatingPoint[]): void {
    const text = JSON.stringify(history);
    if (text === this.shown || history.length === 0) return;
    this.shown = text;
    this.element.ariaLabel = `From ${Math.round(history[0].rating)} to ${Math.round(history.at(-1)!.rating)}`;
    // The first intervals are so wide that they would flatten the line, so they may run off the chart.
    const room = HEADROOM * Math.min(...history.map(({ margin }) => margin)) || 1;
    const ratings = history.map(({ rating }) => rating);
    this.range = [Math.min(...ratings) - room, Math.max(...ratings) + room];
    this.plot.setData([
      history.map(({ at }) => Date.parse(at) / 1000),
      history.map(({ rating, margin }) => rating + margin),
      history.map(({ rating, margin }) => rating - margin),
      ratings,
      history.map(({ rating, hash }, index) => (hash === history[index - 1]?.hash ? null : rating)),
    ]);
  }
}
