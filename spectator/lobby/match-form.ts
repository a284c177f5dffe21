import type { Lobby } from '../../server/wire.js';
import { element } from '../dom.js';
import { hostMatch } from '../live/hosting.js';
import { actionForm, field } from '../sheet/parts.js';

type Choice = readonly [label: string, value: string];

const YOU: Choice = ['You', 'guest'];
const ANYONE: Choice = ['Open seat, with a link for a friend', 'open'];

/** Reads text such as `players=2,1 control=torque`. A value is JSON, a list of such with commas between, or else text. */
function optionsIn(text: string): Record<string, unknown> {
  const settings = text
    .trim()
    .split(/[\s,]+(?=\w+\s*=)/)
    .filter(Boolean);
  return Object.fromEntries(
    settings.map((setting) => {
      const [, name, value] = /^(\w+)\s*=\s*(.+)$/.exec(setting) ?? [];
      if (name === undefined) throw new Error(`Write "${setting}" as name=value.`);
      try {
        const values = JSON.parse(`[${value}]`);
        return [name, values.length === 1 ? values[0] : values];
      } catch {
        return [name, value];
      }
    }),
  );
}

/** Starts a real-time match, and goes to it. */
export class MatchForm {
  readonly element: HTMLElement;
  private readonly arena = element('select', { onchange: () => this.showSides() });
  private readonly about = element('p', 'muted');
  private readonly options = element('input', { placeholder: 'players=2 seconds=60', spellcheck: false });
  private readonly sideFields = element('div', 'sides');
  private readonly sides: HTMLSelectElement[] = [];
  private arenas: Lobby['arenas'] = [];

  constructor() {
    const fields = [field('Arena', this.arena), this.about, this.sideFields, field('Options', this.options)];
    const form = actionForm('Start match', fields, () => this.start());
    this.element = element('section', { className: 'panel', hidden: true }, element('h2', {}, 'New match'), form);
  }

  /** What has been chosen stays chosen, as long as it is on offer. */
  offer(arenas: Lobby['arenas'], suggested?: string): void {
    if (JSON.stringify(arenas) === JSON.stringify(this.arenas)) return;
    this.arenas = arenas;
    this.element.hidden = false;
    const choices = arenas.map(({ id }): Choice => [id, id]);
    fill(this.arena, choices, suggested);
    this.showSides();
  }

  private showSides(): void {
    const { about, sides, agents, playable } = this.arenas[this.arena.selectedIndex];
    this.about.textContent = about;
    while (this.sides.length < sides) this.sides.push(element('select'));
    this.sides.length = sides;
    const choices = [...(playable ? [YOU] : []), ...agents.map((agent): Choice => [agent, agent]), ANYONE];
    this.sides.forEach((select, side) => fill(select, choices, side === 0 && playable ? YOU[1] : agents[0]));
    this.sideFields.replaceChildren(...this.sides.map((select, side) => field(`Side ${side + 1}`, select)));
  }

  private async start(): Promise<void> {
    const agents = this.sides.map(({ value }) => value);
    if (agents.filter((agent) => agent === YOU[1]).length > 1)
      throw new Error('You can play one side only. Leave an open seat for a friend.');
    await hostMatch({ arena: this.arena.value, agents, options: optionsIn(this.options.value) });
  }
}

function fill(select: HTMLSelectElement, choices: readonly Choice[], fallback?: string): void {
  const chosen = choices.some(([, value]) => value === select.value) ? select.value : fallback;
  select.replaceChildren(...choices.map(([label, value]) => new Option(label, value, false, value === chosen)));
}
