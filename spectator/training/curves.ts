import uPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import type { TrainingUpdate } from '../../server/wire.js';
import { element } from '../dom.js';

const HEIGHT = 170;
const LABEL_MARGIN = 4;
/** The order of the groups of metrics. Any other comes last. */
const FIRST = ['episode/return', 'gate/', 'league/', 'against/', 'episode/'];

const SCIENTIFIC_BELOW = 1e-4;
/** Ticks are round numbers, but those of a nearly flat curve differ only in a late digit. */
const DIGITS = { latest: 3, tick: 10 };

function figure(value: number, maximumSignificantDigits: number): string {
  const notation = value !== 0 && Math.abs(value) < SCIENTIFIC_BELOW ? 'scientific' : 'compact';
  // Adding zero takes the sign off a negative zero.
  return (value + 0).toLocaleString('en', { notation, maximumSignificantDigits });
}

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

class Curve {
  readonly element: HTMLElement;
  private readonly data: [steps: number[], values: number[]] = [[], []];
  private readonly latest = element('span', 'muted');
  private readonly plot: uPlot;

  constructor(name: string, signal: AbortSignal) {
    const style = getComputedStyle(document.documentElement);
    const colour = (variable: string): string => style.getPropertyValue(`--${variable}`);
    const axis = {
      stroke: colour('muted'),
      grid: { stroke: colour('line') },
      values: (_: uPlot, ticks: number[]) => ticks.map((tick) => figure(tick, DIGITS.tick)),
    };
    const frame = element('div');
    this.element = element('section', 'panel curve', element('h2', {}, name, this.latest), frame);
    this.element.style.order = String([...FIRST, ''].findIndex((prefix) => name.startsWith(prefix)));
    this.plot = new uPlot(
      {
        width: 0,
        height: HEIGHT,
        legend: { show: false },
        scales: { x: { time: false } },
        axes: [
          { ...axis, size: 30 },
          { ...axis, size: widthOfLabels },
        ],
        series: [{}, { stroke: colour('accent'), width: 1.5 }],
      },
      this.data,
      frame,
    );
    const observer = new ResizeObserver(() => this.plot.setSize({ width: frame.clientWidth, height: HEIGHT }));
    observer.observe(frame);
    signal.addEventListener('abort', () => (observer.disconnect(), this.plot.destroy()));
  }

  add(steps: number, value: number): void {
    this.data[0].push(steps);
    this.data[1].push(value);
  }

  draw(): void {
    this.latest.textContent = figure(this.data[1].at(-1)!, DIGITS.latest);
    this.plot.setData(this.data);
  }
}

/** A small chart for each metric of a run, against its steps. */
export class Curves {
  readonly element = element('div', 'curves');
  private readonly curves = new Map<string, Curve>();

  constructor(private readonly signal: AbortSignal) {}

  add(reports: TrainingUpdate['reports']): void {
    const changed = new Set<Curve>();
    for (const { steps, metrics } of reports) {
      for (const [name, value] of Object.entries(metrics)) {
        const curve = this.curves.get(name) ?? this.open(name);
        curve.add(steps, value);
        changed.add(curve);
      }
    }
    for (const curve of changed) curve.draw();
  }

  private open(name: string): Curve {
    const curve = new Curve(name, this.signal);
    this.curves.set(name, curve);
    this.element.append(curve.element);
    return curve;
  }
}
