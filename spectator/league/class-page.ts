import type { IssuedTokens, Member } from '../../server/service/class-wire.js';
import type { TournamentListing } from '../../server/wire.js';
import { pageOf } from '../addresses.js';
import { element, link, type Child } from '../dom.js';
import { Panel } from '../lobby/panel.js';
import type { Page } from '../router.js';
import { actionButton, badge, faultLine, muted, when } from '../sheet/parts.js';
import { oneAtATime, Sheet } from '../sheet/sheet.js';
import { fetchArenas, fetchMembers, fetchTournaments, issueTokens, revokeToken, setWithdrawn } from './api.js';
import { arenaPicker, settleArena } from './arenas.js';
import { deadlineForm, tournamentForm } from './class-forms.js';
import { ClassListForm } from './class-list.js';
import { NewTokens } from './new-tokens.js';
import { gradesButton, tournamentLink } from './tournaments.js';

const POLL_MS = 4000;

/** What the rows of the class need of their page. */
interface ClassActions {
  readonly arena: string;
  /** The visitor, who is not offered the end of their own token. */
  readonly self: string;
  readonly fault: HTMLElement;
  refresh(): Promise<void>;
  showTokens(issued: IssuedTokens): Promise<void>;
}

function memberRow({ name, role, withdrawn, entries }: Member, actions: ClassActions): HTMLElement {
  const entry = entries.find(({ arena }) => arena === actions.arena);
  const action = (label: string, question: string | false, act: () => Promise<unknown>): HTMLElement =>
    actionButton(label, name, actions.fault, async () => {
      if (!question || confirm(question)) await act().then(actions.refresh);
    });
  const renew = (): Promise<void> => issueTokens([{ name }], true).then(actions.showTokens);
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
        link(pageOf('entry', actions.arena, name), 'name underlined', element('b', {}, name)),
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
      name !== actions.self &&
        action('New token', role ? `The present link of ${name} will stop working.` : false, renew),
      name !== actions.self &&
        role &&
        action('Revoke', `${name} will be signed out for good. Their bot stays.`, () => revokeToken(name)),
    ),
  );
}

function memberList(members: readonly Member[], actions: ClassActions): Child[] {
  if (members.length === 0) return [muted('Nobody has a token yet.')];
  const students = members.filter(({ role, withdrawn }) => role === 'entrant' && !withdrawn);
  const entered = students.filter(({ entries }) => entries.some(({ arena }) => arena === actions.arena));
  return [
    muted(`${entered.length} of ${students.length} students have entered ${actions.arena}.`),
    element('ul', 'versions members', ...members.map((member) => memberRow(member, actions))),
  ];
}

/** `#/class/ARENA`: tokens, the deadline, withdrawals, tournaments and grades. */
export const classPage: Page = async (root, arenaName, signal) => {
  const sheet = await Sheet.open(root, signal, 'admin');
  if (!sheet) return;
  const list = await fetchArenas(signal);
  const arena = settleArena(list, 'class', arenaName);

  const tokens = new NewTokens(signal);
  const actions: ClassActions = {
    arena: arena.id,
    self: sheet.session.caller!.name,
    fault: faultLine(),
    refresh: oneAtATime(async () => {
      const [everybody, all] = await Promise.all([fetchMembers(signal), fetchTournaments(signal)]);
      members.show(everybody);
      const own = all.filter((tournament) => tournament.arena === arena.id);
      tournaments.show(own.length > 0 ? own : undefined);
    }),
    showTokens(issued) {
      tokens.add(issued);
      return actions.refresh();
    },
  };
  const members = new Panel('last', 'Students', (everybody: Member[]) => memberList(everybody, actions));
  members.element.firstElementChild!.after(actions.fault);
  const gradesFault = faultLine();
  const tournaments = new Panel('tournaments', 'Tournaments and grades', (all: TournamentListing[]) =>
    all.toReversed().map((one) => element('div', 'spread', tournamentLink(one), gradesButton(one, gradesFault))),
  );
  tournaments.element.append(gradesFault);

  sheet.title('Class', [element('span', {}, arena.about)], arenaPicker(list, arena, 'class'));
  sheet.columns(
    [new ClassListForm(actions.showTokens, signal).element, tokens.element, tournaments.element, members.element],
    [deadlineForm(arena), arena.sides === 2 && tournamentForm(arena)],
  );
  await sheet.poll(actions.refresh, POLL_MS);
};
