import type { Lobby } from '../../server/wire.js';
import { fetchLobby } from '../api.js';
import type { Page } from '../router.js';
import { holds } from '../session.js';
import { Sheet } from '../sheet/sheet.js';
import { matchCards, recordingLinks } from './listings.js';
import { MatchForm } from './match-form.js';
import { Panel } from './panel.js';
import { headToHeadTable, standingsTable } from './tables.js';

const POLL_MS = 1000;

export const lobbyPage: Page = async (root, _, signal) => {
  const sheet = await Sheet.open(root, signal, 'spectator');
  if (!sheet) return;
  const mayPlay = holds(sheet.session, 'entrant');
  const matches = new Panel('matches', 'Live', (listed: Lobby['matches']) => matchCards(listed, mayPlay));
  const standings = new Panel('standings', 'Standings', standingsTable);
  const headToHead = new Panel('head-to-head', 'Head to head', headToHeadTable);
  const recordings = new Panel('recordings', 'Recordings', recordingLinks);
  const form = mayPlay ? new MatchForm() : undefined;
  sheet.columns([matches.element, standings.element, headToHead.element], [form?.element, recordings.element]);

  await sheet.poll(async () => {
    const lobby = await fetchLobby(signal);
    matches.show(lobby.matches);
    standings.show(lobby.tournament);
    headToHead.show(lobby.tournament);
    recordings.show(lobby.recordings);
    form?.offer(lobby.arenas, lobby.tournament?.arena);
  }, POLL_MS);
};
