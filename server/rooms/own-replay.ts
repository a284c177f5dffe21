// Every replay that a server sends passes through here, since it may hold what its bots drew and logged.
import type { Response } from 'express';
import { replaySeenBy, type Ownership } from '../match/replay.js';
import type { Caller } from './access.js';

/** Only where entrants submit their bots does a bot's name say whose it is. */
export const ownershipOf =
  ({ name, role }: Caller, hasLadder: boolean): Ownership =>
  (agent) =>
    role === 'admin' || (hasLadder && role === 'entrant' && name === agent);

export function sendReplay(response: Response, replay: Uint8Array, isOwn: Ownership): void {
  response.type('application/octet-stream').set('cache-control', 'private').end(replaySeenBy(replay, isOwn));
}
