import type { IssuedTokens, Member } from '../../server/service/class-wire.js';
import type { TournamentListing } from '../../server/wire.js';
import { element, link, type Child } from '../dom.js';
import { Panel } from '../lobby/panel.js';
import type { Page } from '../router.js';
import { actionButton, badge, faultLine, muted, when } from '../sheet/parts.js';
import { Sheet } from '../sheet/sheet.js';
import { fetchArenas, fetchMembers, fetchTournaments, issueTokens, pageOf, revokeToken, setWithdrawn } from './api.js';
import { arenaPicker, settleArena } from './arenas.js';
import { deadlineForm, tournamentForm } from './class-forms.js';
import { ClassListForm } from './class-list.js';
import { NewTokens } from './new-tokens.js';
import { gradesButton, tournamentLink } from './tournaments.js';

const POLL_MS = 4000;

interface Desk {
  readonly arena: string;
  /** The visitor, who is not offered the end of their own token. */
  readonly self: string;
  readonly fault: HTMLElement;
  refresh(): Promise<void>;
  showTokens(issued: IssuedTokens): Promise<void>;
}

function memberRow({ name, role, withdrawn, entries }: Member, desk: Desk): HTMLElement {
  const entry = entries.find(({ arena }) => arena === desk.arena);
  const action = (label: string, question: string | false, act: () => Promise<unknown>): HTMLElement =>
    actionButton(label, name, desk.fault, async () => {
      if (!question || confirm(question)) await act().then(desk.refresh);
    });
  const renew = (): Promise<void> => issueTokens([{ name }], true).then(desk.showTokens);
  const states = [
    withdrawn && badge('Withdrawn', 'bad'),
    role !== 'entrant' && badge(role === undefined ? 'No token' : role === 'admin' ? 'Administrator' : 'Spectator'),
  ];
  const facts = entry ? [element('span', {}, `Version ${entry.version}`), when(entry.submitted)] : ['No entry'];
  return element(
    'li',
    'version',
    element(
      'div',
      {},
      element(
        'p',
        'heading',
        link(pageOf('entry', desk.arena, name), 'name underlined', element('b', {}, name)),
        ...states,
      ),
      element('p', 'details', ...facts),
    ),
    element(
      'div',
      'actions',
      withdrawn
        ? action('Reinstate', false, () => setWithdrawn(name, false))
        : (role === 'entrant' || entries.length > 0) &&
            action('Withdraw', `Take ${name} off every ladder? You can undo it.`, () => setWithdrawn(name, true)),
      name !== desk.self && action('New token', role ? `The present link of ${name} will stop working.` : false, renew),
      name !== desk.self &&
        role &&
        action('Revoke', `${name} will be signed out for good. Their bot stays.`, () => revokeToken(name)),
    ),
  );
}

function memberList(members: readonly Member[], desk: Desk): Child[] {
  if (members.length === 0) return [muted('Nobody has a token yet.')];
  const students = members.filter(({ role, withdrawn }) => role === 'entrant' && !withdrawn);
  const entered = students.filter(({ entries }) => entries.some(({ arena }) => arena === desk.arena));
  return [
    muted(`${entered.length} of ${students.length} students have entered ${desk.arena}.`),
    element('ul', 'versions members', ...members.map((member) => memberRow(member, desk))),
  ];
}

/** `#/class/ARENA`: tokens, the deadline, withdrawals, tournaments and grades. */
export const classPage: Page = async (root, arenaName, signal) => {
  const sheet = await Sheet.open(root, signal, 'admin');
  if (!sheet) return;
  const list = await fetchArenas(signal);
  const arena = settleArena(list, 'class', arenaName);

  const tokens = new NewTokens(signal);
  const desk: Desk = {
    arena: arena.id,
    self: sheet.session.caller!.name,
    fault: faultLine(),
    async refresh() {
      const [everybody, all] = await Promise.all([fetchMembers(signal), fetchTournaments(signal)]);
      members.show(everybody);
      const own = all.filter((tournament) => tournament.arena === arena.id);
      tournaments.show(own.length > 0 ? own : undefined);
    },
    showTokens(issued) {
      tokens.add(issued);
      return desk.refresh();
    },
  };
  const members = new Panel('last', 'Students', (everybody: Member[]) => memberList(everybody, desk));
  members.element.firstElementChild!.after(desk.fault);
  const gradesFault = faultLine();
  const tournaments = new Panel('tournaments', 'Tournaments and grades', (all: TournamentListing[]) =>
    all.toReversed().map((one) => element('div', 'spread', tournamentLink(one), gradesButton(one, gradesFault))),
  );
  tournaments.element.append(gradesFault);

  sheet.title('Class', [element('span', {}, arena.about)], arenaPicker(list, arena, 'class'));
  sheet.columns(
    [new ClassListForm(desk.showTokens, signal).element, tokens.element, tournaments.element, members.element],
    [deadlineForm(arena), arena.sides === 2 && tournamentForm(arena)],
  );
  await sheet.poll(desk.refresh, POLL_MS);
};
