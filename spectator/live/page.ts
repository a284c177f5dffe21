import { MatchMakeError } from '@colyseus/sdk';
import { failure } from '../dom.js';
import type { Page } from '../router.js';
import { Broadcast } from './broadcast.js';

async function attend(root: HTMLElement, roomId: string, signal: AbortSignal, takeSeat: boolean): Promise<void> {
  const broadcast = new Broadcast(root, roomId, signal);
  await broadcast.connection.attend(takeSeat).catch((error: unknown) => {
    if (signal.aborted) return;
    // A room that has closed leaves a recording of the same id.
    const isOver = error instanceof MatchMakeError && error.code === 404;
    if (isOver) location.replace(`#/recording/${encodeURIComponent(roomId)}`);
    else broadcast.say(failure('Not in the match', error));
  });
}

/** Watches, or plays if this tab holds the token of a seat. */
export const matchPage: Page = (root, roomId, signal) => attend(root, roomId, signal, false);

/** Takes an open seat. The address becomes the match's, so that a copy of it claims no second seat. */
export const seatPage: Page = (root, roomId, signal) => {
  history.replaceState(null, '', `#/match/${encodeURIComponent(roomId)}`);
  return attend(root, roomId, signal, true);
};
