import type { MatchDescription } from '../../server/wire.js';
import { element, setText } from '../dom.js';
import { clockText, figureText } from '../format.js';
import type { Goal, Moment } from './frame-buffer.js';
import { inTeamColour } from './teams.js';

const BANNER_SECONDS = 2.5;

/** The names, the score and the clock, and a banner after each goal. */
export class Scoreboard {
  readonly element: HTMLElement;
  readonly banner = element('div', { className: 'banner-place', role: 'status' });
  private readonly clock = element('time', 'clock');
  private readonly points: HTMLElement[];
  private announced?: Goal;

  constructor(private readonly view: MatchDescription) {
    this.points = view.agents.map(() => element('b', 'points'));
    const sides = view.agents.map((agent, team) => {
      const name = element('span', { className: 'name', title: agent }, agent);
      return inTeamColour(element('div', 'side', name, this.points[team]), view, team);
    });
    this.element = element('div', 'scoreboard', sides[0], this.clock, ...sides.slice(1));
  }

  show({ from: { step, score }, goal }: Moment): void {
    const { view } = this;
    this.points.forEach((points, team) => setText(points, figureText(score[team])));
    setText(this.clock, clockText(step * view.stepSeconds));
    const fresh = goal && (step - goal.step) * view.stepSeconds < BANNER_SECONDS ? goal : undefined;
    if (fresh === this.announced) return;
    this.announced = fresh;
    this.banner.replaceChildren(fresh ? this.bannerFor(fresh) : '');
  }

  private bannerFor({ team }: Goal): HTMLElement {
    const scorer = element('span', 'name', this.view.agents[team ?? -1]);
    return inTeamColour(element('div', 'banner', element('strong', {}, 'Goal'), scorer), this.view, team);
  }
}
