import { matchPage, seatPage } from './live/page.js';
import { lobbyPage } from './lobby/page.js';
import { recordingPage } from './recording/page.js';
import { route } from './router.js';

route({
  '': lobbyPage,
  match: matchPage,
  seat: seatPage,
  recording: recordingPage,
});
