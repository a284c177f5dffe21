import { joinPage, matchPage, seatPage } from './live/page.js';
import { ladderPage } from './lobby/ladder.js';
import { lobbyPage } from './lobby/page.js';
import { recordingPage } from './recording/page.js';
import { route } from './router.js';
import { trainingPage } from './training/page.js';

route({
  '': lobbyPage,
  ladder: ladderPage,
  match: matchPage,
  seat: seatPage,
  join: joinPage,
  recording: recordingPage,
  result: recordingPage,
  training: trainingPage,
});
