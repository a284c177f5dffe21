import { call } from '../api.js';
import type { Page } from '../router.js';
import { seatPage } from './page.js';

/** Under `touchline shove`. Each visit starts a session, so the address stays good however the last one ended. */
export const exhibitionPage: Page = async (root, _, signal) => {
  const { hash } = location;
  const { roomId } = await (await call('exhibitions', { method: 'POST', signal })).json();
  const playing = seatPage(root, roomId, signal);
  history.replaceState(null, '', hash);
  return playing;
};
