import { lobbyLink } from '../dom.js';
import type { Page } from '../router.js';
import { fetchParts } from './parts.js';
import { playParts } from './player.js';
import { saveLink } from './save-link.js';

export const recordingPage: Page = async (root, id, signal) => {
  const { matchView, result } = await playParts(fetchParts(id, signal), root, signal);
  matchView.corner.prepend(lobbyLink(), result ? saveLink(id, result) : '');
};
