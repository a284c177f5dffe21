// Words that server and client must agree on.

/** The address of a page, such as `#/ladder`, which also gives the browser a token. */
export const linkOf = (url: string, page: string, token?: string): string =>
  `${url}/${token ? `?token=${token}` : ''}${page}`;

/** An arena's ladder, among a server's tournaments. */
export const ladderId = (arena: string): string => `ladder-${arena}`;

export const ENTRANTS_ROOM = 'entrants';
/** In place of an agent in a NewMatch: a seat taken by its token, and one that anybody may take. */
export const GUEST_SEAT = 'guest';
export const OPEN_SEAT = 'open';

/** The header by which a friend's page shows its invitation. */
export const INVITATION_HEADER = 'touchline-invitation';

export const ROLES = ['spectator', 'entrant', 'admin'] as const;
