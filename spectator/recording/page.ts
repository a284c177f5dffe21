import { lobbyLink } from '../dom.js';
import { addInspector } from '../inspect/inspector.js';
import { servedSource } from '../inspect/served.js';
import type { Page } from '../router.js';
import { fetchParts } from './parts.js';
import { playParts } from './player.js';
import { saveLink } from './save-link.js';

export const recordingPage: Page = async (root, id, signal) => {
  const player = await playParts(fetchParts(id, signal), root, signal);
  const { matchView, result } = player;
  addInspector(player, servedSource(id, signal), signal);
  matchView.corner.prepend(lobbyLink(), result ? saveLink(id, result) : '');
};
