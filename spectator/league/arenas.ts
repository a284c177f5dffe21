// Every page of the league is about one arena, which its address names.
import type { ArenaList, LeagueArena } from '../../server/service/class-wire.js';
import { pageOf } from '../addresses.js';
import { element, type Child } from '../dom.js';
import { badge, when } from '../sheet/parts.js';

const LAST_KEY = 'touchline.arena';
const UNITS = [
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
] as const;

/** With no arena named: the one last looked at, or else the next that is due, or else the busiest. */
function likelyArena(arenas: readonly LeagueArena[]): LeagueArena {
  const due = arenas.filter(({ deadline }) => deadline && Date.parse(deadline) > Date.now());
  return (
    arenas.find(({ id }) => id === sessionStorage.getItem(LAST_KEY)) ??
    due.toSorted((a, b) => a.deadline!.localeCompare(b.deadline!))[0] ??
    arenas.toSorted((a, b) => b.entrants.length - a.entrants.length)[0]
  );
}

/** Finds the arena of a page by its id or its game, and writes its id into the address, so that a copied link lasts. */
export function settleArena({ arenas }: ArenaList, page: string, given: string, ...rest: string[]): LeagueArena {
  const arena = given
    ? arenas.findLast(({ id }) => id === given || id.replace(/-v\d+$/, '') === given)
    : likelyArena(arenas);
  if (!arena) throw new Error(`This server has no arena "${given}".`);
  sessionStorage.setItem(LAST_KEY, arena.id);
  history.replaceState(null, '', pageOf(page, arena.id, ...rest));
  return arena;
}

/** Goes to the same page for another arena. */
export function arenaPicker({ arenas }: ArenaList, shown: LeagueArena, page: string, ...rest: string[]): HTMLElement {
  const options = arenas.map(({ id, entrants: { length } }) => {
    const label = length > 0 ? `${id} (${length})` : id;
    return new Option(label, id, false, id === shown.id);
  });
  const picker = element('select', { ariaLabel: 'Arena' }, ...options);
  picker.onchange = () => (location.hash = pageOf(page, picker.value, ...rest));
  return picker;
}

export function deadlineNote(deadline?: string): Child {
  if (!deadline) return undefined;
  const left = Date.parse(deadline) - Date.now();
  const [unit, length] = UNITS.find(([, milliseconds]) => left >= 2 * milliseconds) ?? UNITS[2];
  const state =
    left < 0
      ? badge('Closed', 'bad')
      : badge(`Due ${new Intl.RelativeTimeFormat('en').format(Math.floor(left / length), unit)}`, 'busy');
  return element('span', 'deadline', state, ' ', when(deadline, { timeZoneName: 'short' }));
}
