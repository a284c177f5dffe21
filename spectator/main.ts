import { botPage } from './league/bot-page.js';
import { classPage } from './league/class-page.js';
import { entryPage } from './league/entry-page.js';
import { ladderPage, tournamentPage } from './league/ladder-page.js';
import { resultPage } from './league/result-page.js';
import { exhibitionPage } from './live/exhibition.js';
import { joinPage, matchPage, seatPage } from './live/page.js';
import { lobbyPage } from './lobby/page.js';
import { recordingPage } from './recording/page.js';
import { route } from './router.js';
import { signInPage } from './sheet/sheet.js';
import { trainingPage } from './training/page.js';

route({
  '': lobbyPage,
  'sign-in': signInPage,
  ladder: ladderPage,
  tournament: tournamentPage,
  bot: botPage,
  entry: entryPage,
  class: classPage,
  result: resultPage,
  match: matchPage,
  seat: seatPage,
  join: joinPage,
  recording: recordingPage,
  training: trainingPage,
  exhibition: exhibitionPage,
});
