import { fetchLobby } from '../api.js';
import { delay } from '../delay.js';
import { element, messageOf, setText } from '../dom.js';
import type { Page } from '../router.js';
import { matchCards, recordingLinks } from './listings.js';
import './lobby.css';
import { MatchForm } from './match-form.js';
import { Panel } from './panel.js';
import { headToHeadTable, standingsTable } from './tables.js';

const POLL_MS = 1000;

export const lobbyPage: Page = async (root, _, signal) => {
  const matches = new Panel('matches', 'Live', matchCards);
  const standings = new Panel('standings', 'Standings', standingsTable);
  const headToHead = new Panel('head-to-head', 'Head to head', headToHeadTable);
  const recordings = new Panel('recordings', 'Recordings', recordingLinks);
  const form = new MatchForm();
  const outage = element('p', { className: 'fault', role: 'alert' });
  const brand = element('h1', {}, element('img', { src: 'icon.svg', alt: '' }), 'Touchline');
  const ladder = element('a', { href: '#/ladder', className: 'button', hidden: true }, 'Ladder');
  const loading = element('p', { className: 'muted', role: 'status' }, 'Loading…');
  root.append(
    element(
      'div',
      'lobby',
      element('header', {}, brand, outage, ladder),
      element('div', 'column', loading, matches.element, standings.element, headToHead.element),
      element('div', 'column', form.element, recordings.element),
    ),
  );

  for (; !signal.aborted; await delay(POLL_MS)) {
    try {
      const lobby = await fetchLobby(signal);
      matches.show(lobby.matches);
      standings.show(lobby.tournament);
      headToHead.show(lobby.tournament);
      recordings.show(lobby.recordings);
      form.offer(lobby.arenas, lobby.tournament?.arena);
      ladder.hidden = !lobby.hasLadder;
      setText(outage, '');
    } catch (error) {
      setText(outage, messageOf(error));
    }
    loading.remove();
  }
};
