import type { Inspection } from '../../server/wire.js';
import { element, messageOf, setText } from '../dom.js';
import { lapTimeText } from '../format.js';
import type { Moment } from '../match-view/frame-buffer.js';
import type { Layer } from '../match-view/match-view.js';
import { rosterOf } from '../match-view/teams.js';
import type { RecordingPlayer } from '../recording/player.js';
import { faultLine } from '../sheet/parts.js';
import type { BotMarks } from './marks.js';
import { readingsList } from './readings.js';
import './inspect.css';

const LOG_LINES = 5;

/** Where a recording's moments come from. */
export interface MomentSource {
  /** The recording's address, to which a time may be added. */
  readonly address: string;
  inspect(step: number): Promise<Inspection>;
}

/** What one player's bot saw, ordered and logged at the step that is shown. */
export class MomentPanel implements Layer {
  readonly element: HTMLElement;
  bots: readonly BotMarks[] = [];
  private readonly time = element('a', { title: 'Copy the link to this moment' });
  private readonly picker: HTMLSelectElement;
  private readonly log = element('section', 'log');
  private readonly details = element('section');
  private readonly unfolded = new Set<string>();
  private latest?: Inspection | { readonly step: number; readonly error: string };
  private isAsking = false;
  /** What each part was last filled for. */
  private readonly filled = new Map<HTMLElement, string>();

  constructor(
    private readonly player: RecordingPlayer,
    private readonly source: MomentSource,
  ) {
    const { view, matchView } = player;
    const names = rosterOf(view).map(
      ({ team, place }) => `Player ${place + 1}${view.agents[team] ? ` of ${view.agents[team]}` : ''}`,
    );
    const options = names.map((name) => new Option(name));
    this.picker = element('select', { ariaLabel: 'Player', onchange: matchView.wake }, ...options);
    this.time.onclick = (event) => {
      event.preventDefault();
      if (location.hash.startsWith(source.address)) history.replaceState(null, '', this.time.href);
      // Only a secure page has a clipboard. Elsewhere the address bar has the link.
      navigator.clipboard?.writeText(this.time.href).catch(() => {});
    };
    const header = element('header', {}, this.picker, this.time);
    this.element = element('aside', { className: 'moment', hidden: true }, header, this.log, this.details);
  }

  show({ from: { step } }: Moment): void {
    if (this.element.hidden) return;
    const { playhead, view } = this.player;
    const seconds = Number((step * view.stepSeconds).toFixed(3));
    setText(this.time, `${lapTimeText(seconds)}, step ${step}`);
    this.time.href = `${this.source.address}/${seconds}`;
    const chosen = this.picker.selectedIndex;
    this.showLog(step, rosterOf(view)[chosen].team);

    const isStill = !playhead.playing && playhead.step <= playhead.loadedStep;
    if (isStill && this.latest?.step !== step) this.ask(step);
    const { latest } = this;
    if (!isStill)
      this.fill(this.details, 'playing', () => [element('p', 'muted', 'Pause to see what it saw and ordered.')]);
    else if (latest?.step === step) this.fill(this.details, `${step} ${chosen}`, () => this.detailsOf(latest, chosen));
    else if (this.filled.get(this.details)?.match(/^\d/)) this.details.ariaBusy = 'true';
    else this.fill(this.details, 'waiting', () => [element('p', 'muted', 'Simulating up to here…')]);
  }

  /** One question at a time. When it is answered, `show` asks again if the playhead has moved on. */
  private ask(step: number): void {
    if (this.isAsking) return;
    this.isAsking = true;
    void this.source
      .inspect(step)
      .catch((error: unknown) => ({ step, error: messageOf(error) }))
      .then((answer) => {
        [this.latest, this.isAsking] = [answer, false];
        this.player.matchView.wake();
      });
  }

  /** The latest lines of that side's bots. */
  private showLog(step: number, team: number): void {
    const lines = this.bots
      .filter(({ bot }) => bot.team === team)
      .flatMap(({ lines }) => {
        const end = lines.findLastIndex((line) => line.step <= step) + 1;
        return lines.slice(Math.max(0, end - LOG_LINES), end);
      })
      .sort((one, other) => one.step - other.step);
    const entry = (line: (typeof lines)[number]): HTMLElement =>
      element('p', line.step === step ? '' : 'muted', element('i', {}, `${line.step} `), line.text);
    this.fill(this.log, `${step} ${team} ${lines.length}`, () =>
      lines.length > 0 ? [element('h3', {}, 'Its side logged'), ...lines.map(entry)] : [],
    );
  }

  private detailsOf(answer: NonNullable<MomentPanel['latest']>, player: number): HTMLElement[] {
    if ('error' in answer) return [faultLine(answer.error)];
    const bot = answer.bots.findLast(
      ({ firstPlayer, players }) => player >= firstPlayer && player < firstPlayer + players,
    );
    if (!bot) return [];
    const sections = [
      [`Ordered, at the level ${bot.level}`, bot.orders],
      ['Action', bot.actions],
      ['Saw', bot.observations],
    ] as const;
    const lists = sections.flatMap(([title, readings]) =>
      readings ? [element('h3', {}, title), readingsList(readings, player - bot.firstPlayer, this.unfolded)] : [],
    );
    return [element('p', 'muted', `Played by ${bot.agent}`), ...lists];
  }

  /** Leaves a part as it is while it would come out the same, so that what is selected or unfolded in it stays. */
  private fill(part: HTMLElement, key: string, content: () => HTMLElement[]): void {
    part.ariaBusy = null;
    if (this.filled.get(part) !== key) part.replaceChildren(...content());
    this.filled.set(part, key);
  }
}
