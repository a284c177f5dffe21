import type { MatchDescription } from '../../server/wire.js';
import { element, setText, styled } from '../dom.js';
import { clockText } from '../format.js';
import type { Goal } from '../match-view/frame-buffer.js';
import { inTeamColour } from '../match-view/teams.js';
import { SPEEDS, type Playhead } from './playhead.js';
import './transport.css';

const BUILD_UP_SECONDS = 4;

const iconButton = (icon: string, ariaLabel: string, key: string, onclick: () => void): HTMLButtonElement =>
  element('button', { className: `icon ${icon}`, ariaLabel, title: `${ariaLabel} (${key})`, onclick });

/** The buttons and the timeline under a recording. */
export class Transport {
  readonly element: HTMLElement;
  private readonly toggle: HTMLButtonElement;
  private readonly slider: HTMLInputElement;
  private readonly speed: HTMLSelectElement;
  private readonly time = element('time');
  private readonly timeline: HTMLElement;
  private marked = 0;

  constructor(
    private readonly playhead: Playhead,
    private readonly view: MatchDescription,
    private readonly goals: readonly Goal[],
  ) {
    this.toggle = iconButton('toggle primary', 'Play or pause', 'Space', () => playhead.toggle());
    this.slider = this.createSlider();
    this.timeline = element('div', 'timeline', this.slider);
    this.speed = element(
      'select',
      { ariaLabel: 'Speed', title: 'Speed (↑ ↓)', onchange: () => playhead.setSpeed(Number(this.speed.value)) },
      ...SPEEDS.map((speed) => new Option(`${speed}×`, String(speed))),
    );
    this.element = element(
      'div',
      'transport',
      iconButton('back', 'Previous frame', ',', () => playhead.nudge(-1)),
      this.toggle,
      iconButton('forward', 'Next frame', '.', () => playhead.nudge(1)),
      this.timeline,
      this.time,
      this.speed,
    );
  }

  update(): void {
    const { step, loadedStep, lastStep, playing, speed } = this.playhead;
    while (this.marked < this.goals.length) this.timeline.append(this.markFor(this.goals[this.marked++]));
    this.toggle.classList.toggle('playing', playing);
    styled(this.slider, { at: step / lastStep, loaded: loadedStep / lastStep }).valueAsNumber = Math.floor(step);
    setText(this.time, `${this.clockAt(step)} / ${this.clockAt(lastStep)}`);
    const chosen = SPEEDS.indexOf(speed);
    if (this.speed.selectedIndex !== chosen) this.speed.selectedIndex = chosen;
  }

  /** Playback holds while the slider is dragged. */
  private createSlider(): HTMLInputElement {
    const { playhead } = this;
    const slider = element('input', { type: 'range', max: String(playhead.lastStep), ariaLabel: 'Timeline' });
    let resume = false;
    slider.oninput = () => {
      resume ||= playhead.playing;
      playhead.seek(slider.valueAsNumber, false);
    };
    slider.onchange = slider.onpointerup = () => {
      if (resume) playhead.seek(playhead.step, true);
      resume = false;
    };
    return slider;
  }

  private markFor({ step, team, title: what }: Goal): HTMLElement {
    const { playhead, view } = this;
    const title = `${what} at ${this.clockAt(step)}`;
    const onclick = (): void => playhead.seek(step - BUILD_UP_SECONDS / view.stepSeconds);
    const mark = element('button', { className: 'goal-mark', title, ariaLabel: title, onclick });
    return styled(inTeamColour(mark, view, team), { at: step / playhead.lastStep });
  }

  private clockAt(step: number): string {
    return clockText(step * this.view.stepSeconds);
  }
}
