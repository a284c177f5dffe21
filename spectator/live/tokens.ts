// What a tab knows of its matches lasts as long as the tab, so that a reload takes a seat back and another tab only watches.
import type { INVITATION_HEADER } from '../../server/rooms/names.js';
import type { NewMatch } from '../../server/wire.js';

export interface Kept {
  /** That of the seat. */
  readonly token?: string;
  /** In the host's tab: what it asked for, with the invitation that it got. */
  readonly hosted?: NewMatch;
  readonly hostKey?: string;
  /** In a friend's tab: the invitation that it came by. */
  readonly invitedBy?: string;
}

const keyOf = (roomId: string): string => `touchline.match.${roomId}`;

export const keptFor = (roomId: string): Kept => JSON.parse(sessionStorage.getItem(keyOf(roomId)) ?? '{}');

export const keep = (roomId: string, more: Kept): void =>
  sessionStorage.setItem(keyOf(roomId), JSON.stringify({ ...keptFor(roomId), ...more }));

/** On any page about a match that this tab was invited to. The address of each has the room's id second. */
export function invitationHeader(): { [INVITATION_HEADER]?: string } {
  const { invitedBy } = keptFor(location.hash.split('/')[2] ?? '');
  return invitedBy ? { 'touchline-invitation': invitedBy } : {};
}
