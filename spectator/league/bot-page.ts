import type { BotRecord, MatchRecord } from '../../server/service/wire.js';
import { pageOf } from '../addresses.js';
import { element, link, type Child } from '../dom.js';
import { Panel } from '../lobby/panel.js';
import type { Page } from '../router.js';
import { owns } from '../session.js';
import { actionButton, faultLine, muted, panel } from '../sheet/parts.js';
import { Sheet } from '../sheet/sheet.js';
import { fetchArenas, fetchBot, fetchLadder } from './api.js';
import { settleArena } from './arenas.js';
import { matchRow } from './match-rows.js';
import { RatingChart } from './rating-chart.js';
import { standingIn, standingTiles } from './standing.js';
import { isLadder } from './tournaments.js';

const MATCHES_IN_A_PAGE = 20;
const POLL_MS = 4000;

function rowOf(match: MatchRecord, name: string): HTMLElement {
  const side = match.teams.findIndex(({ agent }) => agent === name);
  const kind = isLadder({ id: match.tournament }) ? 'Ladder' : 'Tournament';
  return matchRow(match, side, `${kind} · ${match.teams[side].hash.slice(0, 8)}`);
}

/** `#/bot/ARENA/NAME`: its standing, its rating over time and its matches. */
export const botPage: Page = async (root, arenaName, signal, name = '') => {
  const sheet = await Sheet.open(root, signal, 'spectator');
  if (!sheet) return;
  const arena = settleArena(await fetchArenas(signal), 'bot', arenaName, name);
  const isEntrants = !arena.agents.includes(name);
  const isOwn = isEntrants && owns(sheet.session, name);

  let from = 0;
  const fault = faultLine();
  const turn = (label: string, to: number): HTMLElement =>
    actionButton(label, `from match ${to + 1}`, fault, () => ((from = to), refresh()));
  const listOf = ({ total, matches: played }: Omit<BotRecord, 'history'>): Child[] => [
    ...played.map((match) => rowOf(match, name)),
    element(
      'div',
      'pager',
      muted(total === 0 ? 'It has played no match here.' : `${from + 1}–${from + played.length} of ${total}`),
      from > 0 && turn('Newer', from - MATCHES_IN_A_PAGE),
      from + played.length < total && turn('Older', from + MATCHES_IN_A_PAGE),
    ),
  ];
  const matches = new Panel('match-rows', 'Matches', listOf);
  matches.element.append(fault);
  const standing = new Panel('', 'On the ladder', standingTiles);
  const chart = new RatingChart(signal);
  const history = panel(
    '',
    'Over time',
    chart.element,
    muted('The band is the 95% interval. A dot marks a change of version.'),
  );
  history.hidden = true;
  const refresh = async (): Promise<void> => {
    const asked = from;
    const [ladder, { history: points, ...page }] = await Promise.all([
      fetchLadder(arena.id, signal),
      fetchBot(arena.id, name, asked, MATCHES_IN_A_PAGE),
    ]);
    standing.show(standingIn(ladder, name));
    history.hidden = points.length === 0;
    chart.show(points);
    if (asked === from) matches.show(page);
  };

  sheet.title(
    name,
    [
      link(pageOf('ladder', arena.id), 'underlined', `${arena.id} ladder`),
      !isEntrants && element('span', {}, "One of the server's bots"),
      isOwn && element('span', {}, "Each match's page has its log"),
    ],
    isOwn && link(pageOf('entry', arena.id, name), 'button', 'Versions and uploads'),
  );
  sheet.across(standing.element, history, matches.element);
  await sheet.poll(refresh, POLL_MS);
};
