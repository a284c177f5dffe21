import type { Role, Session } from '../../server/wire.js';
import { isSignedIn, signIn } from '../api.js';
import { element } from '../dom.js';
import { reopen } from '../router.js';
import { actionForm, field, panel } from './parts.js';

function reasonFor({ caller }: Session, needs?: Role): string {
  if (needs && caller) return `This page is for ${needs === 'admin' ? 'administrators' : 'entrants'}.`;
  return !caller && isSignedIn() ? 'Your token is no longer valid. Ask for a new one.' : '';
}

/** Takes a token, or a whole link that holds one. */
export function signInPanel(session: Session, needs?: Role): HTMLElement {
  const input = element('input', { type: 'password', required: true, autocomplete: 'current-password' });
  const form = actionForm('Sign in', [field('Token or link', input)], async () => {
    const typed = input.value.trim();
    const token = /[?&]token=([^&#\s]*)/.exec(typed)?.[1] ?? typed;
    if (!(await signIn(token))) throw new Error('That token is not valid. Check that it was copied whole.');
    if (needs) reopen();
    else location.hash = '#/';
  });
  const hint =
    'Open the link that you were given, or paste it here. Whoever started the server has the link that it printed.';
  const reason = reasonFor(session, needs);
  return panel('sign-in', 'Sign in', reason && element('p', {}, reason), element('p', 'muted', hint), form);
}
