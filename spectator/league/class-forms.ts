import type { LeagueArena } from '../../server/service/class-wire.js';
import { pageOf } from '../addresses.js';
import { element } from '../dom.js';
import { actionButton, actionForm, checkbox, faultLine, field, muted, panel } from '../sheet/parts.js';
import { setDeadline, startTournament } from './api.js';
import { deadlineNote } from './arenas.js';

const FORMATS = {
  'round-robin': 'Round robin',
  swiss: 'Swiss',
  knockout: 'Knockout',
  gauntlet: 'Graded against set bots',
};
const PRESET = 'preset:';

/** A moment as a `datetime-local` field holds it. */
function localText(iso: string): string {
  const date = new Date(iso);
  return new Date(date.getTime() - 60_000 * date.getTimezoneOffset()).toISOString().slice(0, 16);
}

export function deadlineForm({ id, deadline }: LeagueArena): HTMLElement {
  const input = element('input', {
    type: 'datetime-local',
    required: true,
    value: deadline ? localText(deadline) : '',
  });
  const [state, fault] = [element('p', { role: 'status' }), faultLine()];
  const show = (at?: string): void => {
    state.replaceChildren(deadlineNote(at) || 'There is none.');
    lift.hidden = at === undefined;
  };
  const set = async (at?: string): Promise<void> => {
    await setDeadline(id, at ?? null);
    show(at);
  };
  const lift = actionButton('Remove', 'the deadline', fault, () => set());
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const form = actionForm('Set the deadline', [field(`Date and time (${zone})`, input)], () =>
    set(new Date(input.value).toISOString()),
  );
  show(deadline);
  const about = muted('After it, students can neither upload nor change versions. You still can, for them.');
  return panel('deadline-form', 'Deadline', element('div', 'spread', state, lift), fault, about, form);
}

/** Starts a tournament of every version that is on the ladder, and goes to it. */
export function tournamentForm({ id, agents, presets }: LeagueArena): HTMLElement {
  const title = element('input', { required: true, placeholder: 'Final' });
  const format = element(
    'select',
    {},
    ...Object.entries(FORMATS).map(([value, label]) => new Option(label, value)),
    ...presets.map((preset) => new Option(`The preset "${preset}"`, PRESET + preset)),
  );
  const games = element('input', { type: 'number', required: true, value: '4', min: '2', step: '2' });
  const fullMarks = element('input', { type: 'number', required: true, value: '1', min: '0.01', step: 'any' });
  const opponents = agents.map((agent) => element('input', { value: agent }));
  const grading = element(
    'fieldset',
    'panel-body',
    element(
      'div',
      { className: 'choices', role: 'group', ariaLabel: 'Against' },
      ...opponents.map((input) => checkbox(input.value, input)),
    ),
    field('Score a game that earns 100', fullMarks),
  );
  const length = element('fieldset', {}, field('Games a pairing', games));
  format.onchange = () => {
    // A disabled field is not validated.
    grading.hidden = grading.disabled = format.value !== 'gauntlet';
    length.hidden = length.disabled = format.value.startsWith(PRESET);
  };
  format.dispatchEvent(new Event('change'));

  const settings = (): object => {
    if (length.disabled) return { preset: format.value.slice(PRESET.length) };
    const common = { format: format.value, games: games.valueAsNumber };
    if (grading.disabled) return common;
    const against = opponents.filter(({ checked }) => checked).map(({ value }) => value);
    if (against.length === 0) throw new Error('Tick the bots to grade against.');
    return { ...common, against, fullMarks: fullMarks.valueAsNumber };
  };
  const form = actionForm(
    'Start the tournament',
    [field('Title', title), field('Format', format), grading, length],
    async () => {
      const started = await startTournament({ arena: id, title: title.value.trim(), ...settings() });
      location.hash = pageOf('tournament', started.id);
    },
  );
  return panel('', 'New tournament', muted('It enters every version that is on the ladder now.'), form);
}
