import type { Role, Session } from '../../server/wire.js';
import { isSignedIn, signOut } from '../api.js';
import { element, link } from '../dom.js';
import { holds } from '../session.js';

const ROLE_NAMES: Record<Role, string> = { spectator: 'Spectator', entrant: 'Entrant', admin: 'Administrator' };

/** The first of `pages` is where it leads, and on any of them it is marked as the current one. */
function tab(label: string, ...pages: string[]): HTMLElement {
  const isCurrent = pages.includes(location.hash.split('/')[1] ?? '');
  return element('a', { href: `#/${pages[0]}`, ariaCurrent: isCurrent ? 'page' : null }, label);
}

function identity({ caller }: Session): HTMLElement {
  const name = caller && (caller.name || (caller.role === 'admin' ? 'Owner' : 'Guest'));
  const who =
    caller &&
    element(
      'p',
      'who',
      element('b', { className: 'name', title: name }, name),
      element('small', {}, ROLE_NAMES[caller.role]),
    );
  return element(
    'div',
    'identity',
    who,
    caller && !caller.name && caller.role === 'spectator' && link('#/sign-in', 'button', 'Sign in'),
    caller && isSignedIn() && element('button', { onclick: signOut }, 'Sign out'),
  );
}

/** Says who the visitor is, and leads to the pages that their role can use. */
export function masthead(session: Session): HTMLElement {
  const inLeague = (role: Role): boolean => session.hasLadder && holds(session, role);
  const tabs = [
    inLeague('spectator') && tab('Lobby', ''),
    inLeague('spectator') && tab('Ladder', 'ladder', 'tournament', 'bot'),
    inLeague('entrant') && session.caller!.name && tab('My bot', 'entry'),
    inLeague('admin') && tab('Class', 'class'),
  ];
  const brand = element('h1', {}, link('#/', '', element('img', { src: 'icon.svg', alt: '' }), 'Touchline'));
  return element('header', 'masthead', brand, element('nav', {}, ...tabs), identity(session));
}
