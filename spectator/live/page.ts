import { MatchMakeError } from '@colyseus/sdk';
import { pageOf } from '../addresses.js';
import { element, lobbyLink, messageOf, notice } from '../dom.js';
import type { Page } from '../router.js';
import { Broadcast } from './broadcast.js';
import { acceptInvitation } from './hosting.js';

async function attend(root: HTMLElement, roomId: string, signal: AbortSignal, takeSeat: boolean): Promise<void> {
  const broadcast = new Broadcast(root, roomId, signal);
  await broadcast.connection.attend(takeSeat).catch((error: unknown) => {
    if (signal.aborted) return;
    broadcast.end();
    // A room that has closed leaves a result of the same id.
    const isOver = error instanceof MatchMakeError && error.code === 404;
    if (isOver) return location.replace(pageOf('result', roomId));
    const watch = takeSeat && element('button', { onclick: () => location.reload() }, 'Watch');
    const ways = element('div', 'actions', watch, lobbyLink());
    broadcast.say(notice('Not in the match', element('p', {}, messageOf(error)), ways));
  });
}

/** Watches, or plays if this tab holds the token of a seat. */
export const matchPage: Page = (root, roomId, signal) => attend(root, roomId, signal, false);

/** Takes an open seat. The address becomes the match's, so that a copy of it claims no second seat. */
export const seatPage: Page = (root, roomId, signal) => {
  history.replaceState(null, '', pageOf('match', roomId));
  return attend(root, roomId, signal, true);
};

/** Where a host's link leads. */
export const joinPage: Page = (root, invitation, signal) => {
  root.append(notice('Joining the match…'));
  return acceptInvitation(invitation, signal);
};
