import { element, notice, setText } from '../dom.js';
import type { Playhead } from './playhead.js';

/** Says how much of a recording has been simulated, or why no more will be. */
export class Loading {
  readonly element = element('p', { className: 'loading', hidden: true });
  private readonly bar = element('progress', { ariaLabel: 'Simulated so far' });
  private readonly waiting = notice('Simulating up to this moment…', this.bar);
  private failure?: HTMLElement;

  constructor(private readonly playhead: Playhead) {}

  /** What covers the picture while the playhead is at a step that has not arrived. */
  get cover(): HTMLElement | undefined {
    const { step, loadedStep } = this.playhead;
    if (this.failure) return step >= loadedStep ? this.failure : undefined;
    return step > loadedStep ? this.waiting : undefined;
  }

  update(): void {
    if (this.failure) return;
    const { step, loadedStep, lastStep } = this.playhead;
    this.element.hidden = loadedStep === lastStep;
    setText(this.element, `Simulating the match: ${Math.floor((100 * loadedStep) / lastStep)}%`);
    this.bar.value = step > loadedStep ? loadedStep / step : 1;
  }

  fail(message: string): void {
    this.failure = notice('The rest cannot be shown', element('p', {}, message));
    Object.assign(this.element, { className: 'loading fault', role: 'alert', hidden: false, textContent: message });
  }
}
