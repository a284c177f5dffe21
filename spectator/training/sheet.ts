import type { TrainingSummary } from '../../server/wire.js';
import { element, setText, type Child } from '../dom.js';
import '../lobby/lobby.css';
import { Curves } from './curves.js';
import { resultsOf, statusOf } from './results.js';
import './training.css';

/** The page of one run or several, live or in a report. */
export class TrainingSheet {
  readonly element: HTMLElement;
  private readonly heading = element('h1', 'name', 'Training');
  private readonly status = element('p', { role: 'status' });
  private readonly results = element('section', { className: 'panel results', hidden: true });
  private readonly waiting = element('p', 'muted', 'There are no metrics yet.');
  private readonly curves: Curves;

  constructor(signal: AbortSignal, control: Child, ...panels: Child[]) {
    this.curves = new Curves(signal);
    const header = element('header', {}, this.heading, this.status, control);
    this.element = element('div', 'lobby training', header, ...panels, this.results, this.waiting, this.curves.element);
  }

  show(summary: TrainingSummary): void {
    setText(this.heading, summary.name);
    document.title = `${summary.name} · Touchline`;
    this.status.replaceChildren(...statusOf(summary));
    const { scrollLeft = 0 } = this.results.querySelector('.scrolls') ?? {};
    this.results.replaceChildren(...resultsOf(summary));
    this.results.hidden = summary.groups.length === 0;
    this.results.querySelector('.scrolls')!.scrollLeft = scrollLeft;
    this.waiting.hidden = summary.charts.length > 0;
    this.curves.show(summary);
  }

  /** Stays until the next summary is shown. */
  warn(text: string): void {
    this.status.append(element('span', 'fault', text));
  }
}
