import uPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import type { TrainingUpdate } from '../../server/wire.js';
import { element } from '../dom.js';

const HEIGHT = 170;
/** The order of the groups of metrics. Any other comes last. */
const FIRST = ['episode/return', 'gate/', 'league/', 'against/', 'episode/'];

const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 }).format;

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
      values: (_: uPlot, ticks: number[]) => ticks.map((tick) => compact(tick)),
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
        axes: [{ ...axis, size: 30 }, axis],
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
    this.latest.textContent = compact(this.data[1].at(-1)!);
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
