import type { Role, Session } from '../server/wire.js';
import { fetchJson } from './api.js';

const RANKS: Record<Role, number> = { spectator: 0, entrant: 1, admin: 2 };

let asked: Promise<Session> | undefined;
// A token may be revoked at any time, so each page asks again.
addEventListener('hashchange', () => (asked = undefined));

export function fetchSession(): Promise<Session> {
  return (asked ??= fetchJson<Session>('session').catch((error: unknown) => {
    asked = undefined;
    throw error;
  }));
}

export const holds = ({ caller }: Session, role: Role): boolean =>
  caller !== undefined && RANKS[caller.role] >= RANKS[role];

/** Whether the visitor may manage the entry of this name. */
export const owns = (session: Session, name: string): boolean =>
  holds(session, session.caller?.name === name ? 'entrant' : 'admin');
