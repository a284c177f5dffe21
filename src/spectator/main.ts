import { recordingPage } from './recording/page.js';
import { route } from './router.js';

route({
  recording: recordingPage,
});
