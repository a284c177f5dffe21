import type { LadderReport } from '../../server/service/wire.js';
import type { TournamentListing } from '../../server/wire.js';
import { pageOf } from '../addresses.js';
import { element, link, setText, type Child } from '../dom.js';
import { Panel } from '../lobby/panel.js';
import { headToHeadTable, standingsTable, type Ranking } from '../lobby/tables.js';
import type { Page } from '../router.js';
import { holds } from '../session.js';
import { faultLine, muted, panel } from '../sheet/parts.js';
import { Sheet } from '../sheet/sheet.js';
import { fetchArenas, fetchLadder, fetchTournament, fetchTournaments } from './api.js';
import { arenaPicker, deadlineNote, settleArena } from './arenas.js';
import { standingIn, standingTiles } from './standing.js';
import { gradesButton, isLadder, stateBadge, titleOf, tournamentLink } from './tournaments.js';

/** A larger field makes a head-to-head table that nobody can read. */
const MAX_HEAD_TO_HEAD = 24;
/** The list of tournaments is read at every fifth poll. */
const POLLS_FOR_A_LIST = 5;

/** Each name leads to its bot's page. */
const linkedStandings = (table: Ranking): Child[] =>
  standingsTable({ ...table, title: null }, (place) => pageOf('bot', table.arena, table.standings[place].agent));

function ladderTable(ladder: LadderReport, self: string | false): Child[] {
  if (ladder.standings.length === 0) return [muted(ladder.error ?? 'Nobody has entered this arena yet.')];
  const absent = ladder.notEntered.map(({ agent, reason }) =>
    element('p', 'fault', `${agent} is not playing: ${reason}`),
  );
  const table = element('div', 'panel-body', ...linkedStandings(ladder));
  const place = ladder.standings.findIndex(({ agent }) => agent === self);
  table.querySelector('tbody')!.rows[place]?.classList.add('own');
  return [ladder.error && element('p', 'fault', ladder.error), table, ...absent];
}

const tournamentList = (tournaments: readonly TournamentListing[]): Child[] =>
  tournaments.length > 0
    ? tournaments.toReversed().map(tournamentLink)
    : [muted('None has been started in this arena.')];

/** `#/ladder/ARENA`. The id of a ladder or a tournament may stand for the arena. */
export const ladderPage: Page = async (root, given, signal) => {
  const sheet = await Sheet.open(root, signal, 'spectator');
  if (!sheet) return;
  const [list, known] = await Promise.all([fetchArenas(signal), fetchTournaments(signal)]);
  const named = known.find(({ id }) => id === given);
  if (named && !isLadder(named)) return location.replace(pageOf('tournament', given));
  const arena = settleArena(list, 'ladder', named?.arena ?? given);
  const self = holds(sheet.session, 'entrant') && sheet.session.caller!.name;

  const standings = new Panel('standings', 'Standings', (ladder: LadderReport) => ladderTable(ladder, self));
  const own = new Panel('', 'My bot', standingTiles);
  const tournaments = new Panel('tournaments', 'Tournaments', tournamentList);
  sheet.title(
    `${arena.id} ladder`,
    [element('span', {}, arena.about), deadlineNote(arena.deadline)],
    arenaPicker(list, arena, 'ladder'),
    self && link(pageOf('entry', arena.id), 'button primary', 'Upload a bot'),
  );
  sheet.columns([standings.element], [own.element, arena.sides === 2 && tournaments.element]);
  let polls = 0;
  await sheet.poll(async () => {
    const ladder = await fetchLadder(arena.id, signal);
    standings.show(ladder);
    if (self && arena.entrants.includes(self)) own.show(standingIn(ladder, self));
    if (polls++ % POLLS_FOR_A_LIST > 0) return;
    const all = polls === 1 ? known : await fetchTournaments(signal);
    tournaments.show(all.filter((tournament) => tournament.arena === arena.id && !isLadder(tournament)));
  });
};

/** `#/tournament/ID`. */
export const tournamentPage: Page = async (root, id, signal) => {
  const sheet = await Sheet.open(root, signal, 'spectator');
  if (!sheet) return;
  let report = await fetchTournament(id, signal);
  const standings = new Panel('standings', 'Standings', linkedStandings);
  const headToHead = new Panel('head-to-head', 'Head to head', headToHeadTable);
  const [state, tools, fault, error] = [element('span'), element('span'), faultLine(), faultLine()];
  const waiting = panel('', 'Standings', muted('It starts when the tournaments before it are over.'));
  sheet.title(
    titleOf(report),
    [state, link(pageOf('ladder', report.arena), 'underlined', `${report.arena} ladder`)],
    tools,
  );
  sheet.across(fault, error, waiting, standings.element, headToHead.element);

  let shown: string | undefined;
  await sheet.poll(async () => {
    if (shown === 'finished' && !isLadder(report)) return;
    if (shown) report = await fetchTournament(id, signal);
    const { length } = report.standings;
    standings.show(length > 0 ? report : undefined);
    headToHead.show(length > 0 && length <= MAX_HEAD_TO_HEAD ? report : undefined);
    waiting.hidden = length > 0 || report.state === 'failed';
    setText(error, report.error ?? '');
    if (shown === report.state) return;
    shown = report.state;
    state.replaceChildren(stateBadge(report));
    tools.replaceChildren((holds(sheet.session, 'admin') && gradesButton(report, fault)) || '');
  });
};
