import type { MatchResult } from '../../server/wire.js';
import { element } from '../dom.js';

/** A player has the replay already, and can save it even once the server has stopped. */
export function saveLink(id: string, { arena, seed }: MatchResult, replay?: Uint8Array): HTMLElement {
  const href = replay
    ? URL.createObjectURL(new Blob([Uint8Array.from(replay)]))
    : `api/recordings/${encodeURIComponent(id)}/replay`;
  return element('a', { href, className: 'button', download: `${arena}-${seed}.replay` }, 'Save the replay');
}
