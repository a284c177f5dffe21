// Words that server and client must agree on.

export const ENTRANTS_ROOM = 'entrants';
/** In place of an agent in a NewMatch: a seat taken by its token, and one that anybody may take. */
export const GUEST_SEAT = 'guest';
export const OPEN_SEAT = 'open';
