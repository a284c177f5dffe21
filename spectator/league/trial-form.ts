import type { Entry, LeagueArena } from '../../server/service/class-wire.js';
import { pageOf } from '../addresses.js';
import { element } from '../dom.js';
import { actionForm, field, muted, panel } from '../sheet/parts.js';
import { playTrial } from './api.js';

/** Plays a version against any bot, and goes to the match's page. */
export class TrialForm {
  readonly element: HTMLElement;
  private readonly version = element('select');
  private readonly against = element('select');
  private offered = 0;

  constructor(
    private readonly arena: LeagueArena,
    private readonly name: string,
    signal: AbortSignal,
  ) {
    const playing = element('progress', { hidden: true, ariaLabel: 'Playing' });
    const fields = [field('Version', this.version), arena.sides > 1 && field('Against', this.against), playing];
    const form = actionForm('Play a trial', fields, async () => {
      playing.hidden = false;
      const against = arena.sides > 1 ? JSON.parse(this.against.value) : undefined;
      const trial = playTrial(arena.id, name, Number(this.version.value), against);
      const { recordingId } = await trial.finally(() => (playing.hidden = true));
      if (!signal.aborted) location.hash = pageOf('result', recordingId);
    });
    this.element = panel(
      'trial',
      'Try a version',
      muted('A trial does not count, and leaves the ladder as it is.'),
      form,
    );
    this.element.hidden = true;
  }

  /** A new version becomes the chosen one. */
  offer({ versions }: Entry): void {
    if (versions.length === this.offered) return;
    this.offered = versions.length;
    this.element.hidden = false;
    const { agents, entrants } = this.arena;
    const chosen = this.against.value;
    // JSON tells version 2 from an entrant who is called "2".
    const choice = (value: string | number): HTMLOptionElement =>
      new Option(typeof value === 'number' ? `Version ${value}` : value, JSON.stringify(value));
    const group = (label: string, values: readonly (string | number)[]): HTMLElement[] =>
      values.length > 0 ? [element('optgroup', { label }, ...values.map(choice))] : [];
    const numbers = versions.map(({ version }) => version);
    const rivals = entrants.filter((entrant) => entrant !== this.name);
    this.version.replaceChildren(...numbers.map(choice));
    this.against.replaceChildren(
      ...group("The server's bots", agents),
      ...group('On the ladder', rivals),
      ...group('Own versions', numbers),
    );
    if (chosen) this.against.value = chosen;
  }

  choose(version: number): void {
    this.version.value = String(version);
    this.element.scrollIntoView({ block: 'nearest' });
    (this.arena.sides > 1 ? this.against : this.version).focus();
  }
}
