import uPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import type { Chart, StageMark, TrainingSummary } from '../../server/wire.js';
import { element, setText } from '../dom.js';
import { colourOf, dashOf, swatch } from './colours.js';
import { figure } from './figure.js';

const HEIGHT = 190;
const LABEL_MARGIN = 4;
/** In pixels, above the plot. */
const STAGE_ROW = 16;
const BAND_OPACITY = '2e';
/** Ticks are round numbers, but those of a nearly flat curve differ only in a late digit. */
const DIGITS = { hover: 4, tick: 10 };

/** What the charts of a page share. */
export interface Frame {
  readonly summary: TrainingSummary;
  /** The steps on show. */
  readonly range: [number, number];
  /** With no range, goes back to all of them. */
  zoom(range?: [number, number]): void;
}

const themed = (variable: string): string =>
  getComputedStyle(document.documentElement).getPropertyValue(`--${variable}`);

/** uPlot leaves an axis a fixed width, and cuts off the start of a longer label, which is where its sign is. */
function widthOfLabels({ ctx, axes }: uPlot, labels: string[] | null, index: number): number {
  const { font, ticks, gap } = axes[index];
  ctx.save();
  // By now uPlot has turned the font into a list that starts with its size in device pixels.
  ctx.font = font![0];
  const widest = Math.max(0, ...(labels ?? []).map((label) => ctx.measureText(label).width));
  ctx.restore();
  return Math.ceil(widest / uPlot.pxRatio) + ticks!.size! + gap! + LABEL_MARGIN;
}

/** One metric against steps: a line for each group of runs, in a band from its lowest run to its highest. */
export class Curve {
  readonly element: HTMLElement;
  private readonly latest = element('span', 'muted');
  private readonly values = element('div', { className: 'values', role: 'tooltip', hidden: true });
  private readonly plot: uPlot;
  private readonly observer: ResizeObserver;
  private isHovered = false;

  constructor(
    private chart: Chart,
    private readonly frame: Frame,
  ) {
    const box = element('div');
    this.element = element('section', 'panel curve', element('h2', {}, chart.metric, this.latest), box, this.values);
    this.plot = new uPlot(this.options(), undefined, box);
    const { over } = this.plot;
    over.addEventListener('mouseenter', () => (this.isHovered = true));
    over.addEventListener('mouseleave', () => ((this.isHovered = false), this.showValues()));
    over.addEventListener('dblclick', () => frame.zoom());
    this.observer = new ResizeObserver(() => this.plot.setSize({ width: box.clientWidth, height: HEIGHT }));
    this.observer.observe(box);
  }

  show(chart = this.chart): void {
    this.chart = chart;
    const none = chart.steps.map(() => null);
    const series = chart.lines.flatMap(({ mean, band }) => [mean, band?.high ?? none, band?.low ?? none]);
    this.plot.setData([chart.steps, ...series] as uPlot.AlignedData);
    this.showValues();
  }

  dispose(): void {
    this.observer.disconnect();
    this.plot.destroy();
    this.element.remove();
  }

  private options(): uPlot.Options {
    const { frame, chart } = this;
    const axis = {
      stroke: themed('muted'),
      grid: { stroke: themed('line'), width: 1 },
      values: (_: uPlot, ticks: number[]) => ticks.map((tick) => figure(tick, DIGITS.tick)),
    };
    const edge = { stroke: 'transparent', width: 0, points: { show: false } };
    return {
      width: 0,
      height: HEIGHT,
      padding: [STAGE_ROW, null, null, null],
      legend: { show: false },
      cursor: { y: false, sync: { key: 'steps' }, drag: { setScale: false }, points: { show: false } },
      scales: { x: { time: false, range: () => frame.range } },
      axes: [
        { ...axis, size: 30 },
        { ...axis, size: widthOfLabels },
      ],
      series: [
        {},
        ...chart.lines.flatMap((_, group) => [
          { stroke: colourOf(group), dash: dashOf(group), width: 1.5, points: { fill: colourOf(group), size: 4 } },
          { ...edge },
          { ...edge },
        ]),
      ],
      bands: chart.lines.map((_, group) => ({
        series: [3 * group + 2, 3 * group + 3],
        fill: colourOf(group) + BAND_OPACITY,
      })),
      hooks: {
        drawAxes: [(plot) => markStages(plot, frame.summary.stages)],
        setCursor: [() => this.showValues()],
        setSelect: [(plot) => this.zoomToSelection(plot)],
      },
    };
  }

  private zoomToSelection(plot: uPlot): void {
    const { left, width } = plot.select;
    const range: [number, number] = [plot.posToVal(left, 'x'), plot.posToVal(left + width, 'x')];
    plot.setSelect({ left: 0, top: 0, width: 0, height: 0 }, false);
    if (this.isHovered && width > LABEL_MARGIN) this.frame.zoom(range);
  }

  /** The heading follows the cursor of any chart, and the one under the pointer lists every group. */
  private showValues(): void {
    const { chart, frame, plot } = this;
    const at = plot?.cursor.idx ?? undefined;
    const [{ mean }, ...others] = chart.lines;
    const shown = at === undefined ? mean.findLast((value) => value !== null) : mean[at];
    setText(this.latest, others.length === 0 && typeof shown === 'number' ? figure(shown) : '');
    this.values.hidden = !this.isHovered || at === undefined;
    if (this.values.hidden || at === undefined) return;

    const { groups, stages } = frame.summary;
    const steps = chart.steps[at];
    const stage = stages.findLast(({ earliest }) => earliest < steps) ?? stages[0];
    const isSure = steps > stage.latest || stage.latest === 0;
    const rows = chart.lines.map(({ mean, band }, group) => {
      const value = mean[at];
      if (value === null) return undefined;
      const runs = band?.runs[at] ?? 1;
      const spread =
        band && runs > 1 ? `${figure(band.low[at]!)} to ${figure(band.high[at]!)}, ${runs} runs` : band && '1 run';
      const name = element('span', 'name', swatch(group), groups[group].label);
      return element(
        'p',
        {},
        name,
        element('b', {}, figure(value, DIGITS.hover)),
        spread && element('span', 'muted', spread),
      );
    });
    const heading = element('p', 'muted', `${steps.toLocaleString('en')} steps${isSure ? ` · ${stage.name}` : ''}`);
    this.values.replaceChildren(heading, ...rows.flatMap((row) => row ?? []));
  }
}

/** A line where each stage began, widened where runs differ, and its name above the plot if that fits. */
function markStages(plot: uPlot, stages: readonly StageMark[]): void {
  if (stages.length < 2) return;
  const { ctx, bbox } = plot;
  const right = bbox.left + bbox.width;
  const placeOf = (steps: number): number => Math.max(bbox.left, Math.min(right, plot.valToPos(steps, 'x', true)));
  const [margin, top] = [LABEL_MARGIN * uPlot.pxRatio, bbox.top - STAGE_ROW * uPlot.pxRatio];
  ctx.save();
  Object.assign(ctx, { font: `${11 * uPlot.pxRatio}px system-ui, sans-serif`, textAlign: 'left', textBaseline: 'top' });
  ctx.fillStyle = themed('muted');
  stages.forEach(({ name, earliest, latest }, index) => {
    const [start, end] = [earliest, stages[index + 1]?.earliest ?? Infinity].map(placeOf);
    if (ctx.measureText(name).width + margin < end - start) ctx.fillText(name, start + margin, top);
    if (start > bbox.left && start < right) ctx.fillRect(start, top, uPlot.pxRatio, bbox.top + bbox.height - top);
    ctx.globalAlpha = 0.12;
    ctx.fillRect(start, bbox.top, placeOf(latest) - start, bbox.height);
    ctx.globalAlpha = 1;
  });
  ctx.restore();
}
