import { fetchRecording } from '../api.js';
import { lobbyLink, notice } from '../dom.js';
import type { Page } from '../router.js';
import { RecordingPlayer } from './player.js';
import { saveLink } from './save-link.js';

export const recordingPage: Page = async (root, id, signal) => {
  const loading = root.appendChild(notice('Loading the recording…'));
  const recording = await fetchRecording(id, signal);
  const { corner } = new RecordingPlayer(recording, root, signal).matchView;
  corner.append(lobbyLink(), recording.result ? saveLink(id, recording.result) : '');
  loading.remove();
};
