import { signIn } from './api.js';
import { matchPage, seatPage } from './live/page.js';
import { ladderPage } from './lobby/ladder.js';
import { lobbyPage } from './lobby/page.js';
import { recordingPage } from './recording/page.js';
import { route } from './router.js';
import { trainingPage } from './training/page.js';

// If the server is gone, the page will say so itself.
await signIn().catch(() => {});
route({
  '': lobbyPage,
  ladder: ladderPage,
  match: matchPage,
  seat: seatPage,
  recording: recordingPage,
  training: trainingPage,
});
