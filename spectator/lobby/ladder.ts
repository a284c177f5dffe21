import { fetchTournament, fetchTournaments } from '../api.js';
import { delay } from '../delay.js';
import { element, link, lobbyLink, messageOf, setText, type Child } from '../dom.js';
import type { Page } from '../router.js';
import type { TournamentListing } from '../../server/wire.js';
import { Panel } from './panel.js';
import { headToHeadTable, standingsTable } from './tables.js';

const POLL_MS = 2000;

function tournamentLinks(tournaments: readonly TournamentListing[]): Child[] {
  if (tournaments.length === 0)
    return [element('p', 'muted', 'Nothing has been submitted yet: see "touchline submit".')];
  return tournaments.map(({ id, arena, state, error }) =>
    element('p', {}, link(`#/ladder/${id}`, '', id), element('span', 'muted', ` · ${arena} · ${error ?? state}`)),
  );
}

/** A server's ladders and tournaments. With no id it shows the first ladder. */
export const ladderPage: Page = async (root, id, signal) => {
  const standings = new Panel('standings', id || 'Ladder', standingsTable);
  const headToHead = new Panel('head-to-head', 'Head to head', headToHeadTable);
  const all = new Panel('recordings', 'Ladders and tournaments', tournamentLinks);
  const outage = element('p', { className: 'fault', role: 'alert' });
  const header = element('header', {}, lobbyLink(), outage);
  root.append(
    element(
      'div',
      'lobby',
      header,
      element('div', 'column', standings.element, headToHead.element),
      element('div', 'column', all.element),
    ),
  );

  for (; !signal.aborted; await delay(POLL_MS)) {
    try {
      const tournaments = await fetchTournaments(signal);
      const shown = id || tournaments.find((tournament) => tournament.id.startsWith('ladder-'))?.id;
      const report = shown ? await fetchTournament(shown, signal) : undefined;
      all.show(tournaments);
      for (const panel of [standings, headToHead]) panel.show(report?.standings.length ? report : undefined);
      setText(outage, '');
    } catch (error) {
      setText(outage, messageOf(error));
    }
  }
};
