import type { MatchResult } from '../../server/wire.js';
import { fetchReplay } from '../api.js';
import { download, element } from '../dom.js';

/** A player has the replay already, and can save it even once the server has stopped. */
export function saveLink(id: string, { arena, seed }: MatchResult, replay?: Uint8Array): HTMLElement {
  const save = async (): Promise<void> => {
    download(replay ? new Blob([Uint8Array.from(replay)]) : await fetchReplay(id), `${arena}-${seed}.replay`);
  };
  const onclick = (): unknown => save().catch(({ message }: Error) => alert(message));
  return element('button', { className: 'button', onclick }, 'Save the replay');
}
