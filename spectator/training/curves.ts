import type { TrainingSummary } from '../../server/wire.js';
import { element } from '../dom.js';
import { Curve, type Frame } from './curve.js';

/** The order of the groups of metrics. Any other comes last. */
const FIRST = ['episode/return', 'gate/', 'league/', 'against/', 'episode/'];

/** A small chart for each metric. They share one range of steps, and one cursor. */
export class Curves implements Frame {
  readonly element = element('div', 'curves');
  summary!: TrainingSummary;
  private readonly curves = new Map<string, Curve>();
  private zoomed?: [number, number];

  constructor(signal: AbortSignal) {
    signal.addEventListener('abort', () => this.keepOnly([]));
  }

  get range(): [number, number] {
    return this.zoomed ?? [0, Math.max(1, this.summary.steps)];
  }

  zoom(range?: [number, number]): void {
    this.zoomed = range;
    for (const curve of this.curves.values()) curve.show();
  }

  show(summary: TrainingSummary): void {
    const isSame = summary.name === this.summary?.name && summary.groups.length === this.summary.groups.length;
    if (!isSame) this.zoomed = undefined;
    this.keepOnly(isSame ? summary.charts.map(({ metric }) => metric) : []);
    this.summary = summary;
    for (const chart of summary.charts) {
      const { metric } = chart;
      if (!this.curves.has(metric)) {
        const curve = new Curve(chart, this);
        curve.element.style.order = String([...FIRST, ''].findIndex((prefix) => metric.startsWith(prefix)));
        this.curves.set(metric, curve);
        this.element.append(curve.element);
      }
      this.curves.get(metric)!.show(chart);
    }
  }

  private keepOnly(metrics: readonly string[]): void {
    for (const [metric, curve] of this.curves) {
      if (metrics.includes(metric)) continue;
      curve.dispose();
      this.curves.delete(metric);
    }
  }
}
