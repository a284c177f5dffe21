// Starting a match, bringing a friend to it, and starting another.
import type { NewMatch } from '../../server/wire.js';
import { pageOf } from '../addresses.js';
import { fetchInvitedRoom, openMatch } from '../api.js';
import { delay } from '../delay.js';
import { element, messageOf, type Child } from '../dom.js';
import { faultLine } from '../sheet/parts.js';
import { keep, keptFor } from './tokens.js';

const POLL_MS = 1000;
const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

/** Opens a real-time match with a new seed, and goes to it. */
export async function hostMatch(match: NewMatch): Promise<void> {
  const seed = Math.floor(Math.random() * 2 ** 31);
  const { roomId, tokens, invitation, hostKey } = await openMatch({ ...match, seed, realTime: true });
  keep(roomId, { token: tokens.find(Boolean) ?? undefined, hostKey, hosted: { ...match, invitation } });
  location.hash = pageOf('match', roomId);
}

/** Goes to an invitation's seat, once it leads to another room than the one that is `over`. */
export async function acceptInvitation(invitedBy: string, signal: AbortSignal, over?: string): Promise<void> {
  let roomId;
  while ((roomId = await fetchInvitedRoom(invitedBy, signal)) === over) await delay(POLL_MS);
  keep(roomId, { invitedBy });
  location.replace(pageOf('seat', roomId));
}

export function linkForFriend(invitation: string): Child[] {
  const value = new URL(`#/join/${invitation}`, location.origin + location.pathname).href;
  const field = element('input', { value, readOnly: true, ariaLabel: 'Link for a friend' });
  const copy = element('button', 'primary', 'Copy');
  field.onfocus = () => field.select();
  copy.onclick = () => {
    field.focus();
    // A page that comes over plain HTTP from another machine has no navigator.clipboard.
    if (document.execCommand('copy')) copy.textContent = 'Copied';
  };
  return [
    element('p', {}, 'Send this link to a friend. It seats them, and they need no token.'),
    element('div', 'invitation', field, copy),
    LOOPBACK.test(location.hostname) &&
      element('small', 'muted', 'It opens on this machine only. For another, serve with --host and use that address.'),
  ];
}

/** For the host of a match and for a friend who was invited to it. Nobody else could start it again. */
export function playAgainButton(roomId: string, signal: AbortSignal): HTMLElement | undefined {
  const { hosted, invitedBy } = keptFor(roomId);
  if (!hosted && !invitedBy) return undefined;
  const button = element('button', 'primary', 'Play again');
  const refusal = faultLine();
  button.onclick = async () => {
    Object.assign(button, { disabled: true, textContent: hosted ? 'Starting…' : 'Waiting for the host…' });
    await (hosted ? hostMatch(hosted) : acceptInvitation(invitedBy!, signal, roomId)).catch((error: unknown) => {
      Object.assign(button, { disabled: false, textContent: 'Play again' });
      refusal.textContent = messageOf(error);
      button.parentElement?.after(refusal);
    });
  };
  return button;
}
