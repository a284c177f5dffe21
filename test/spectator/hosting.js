// Matches that a page hosts, and ways to follow them that do not depend on how fast the page is.
import { setTimeout } from 'node:timers/promises';
import { unpack } from '../../dist/core/message-pack.js';
import { MatchServer } from '../../dist/index.js';
import { eventually, PATIENT } from '../support/matches.js';
import { atRest } from './support.js';

/** A lockstep match sends no frame for a step that follows the last one sooner than this. */
const FRAME_GAP_MS = 35;

/** Drawing in software may freeze a page for longer than a seat is usually given. */
export const startServer = () => MatchServer.start({ port: 0, workers: 1, timeControl: PATIENT });

/** Fills in the lobby's form, and sends it. */
export async function host(page, arena, sides, options = '') {
  const field = (label) => page.getByLabel(label, { exact: true });
  await field('Arena').selectOption(arena);
  for (const [side, agent] of sides.entries()) await field(`Side ${side + 1}`).selectOption(agent);
  await field('Options').fill(options);
  await page.getByRole('button', { name: 'Start match' }).click();
}

/**
 * Has the next match that a page hosts stand still, and returns what plays some steps of it and waits until they are
 * drawn. The page has always answered one step ahead, so a key takes effect in the second step after it is pressed.
 */
export function stepByStep(server, page, seed) {
  let release;
  server.request = async (request, caller) => {
    delete server.request;
    const opened = await server.request({ ...request, seed, realTime: false }, caller);
    const { match } = server.rooms.local.get(opened.roomId);
    const { answer, join } = match;
    match.answer = (connection, bytes) => {
      if (unpack(bytes).turn === 0) answer.call(match, connection, bytes);
      else release = () => answer.call(match, connection, bytes);
    };
    // A page that comes back is asked again.
    match.join = (...visitor) => ((release = undefined), join.apply(match, visitor));
    return opened;
  };
  return async (steps) => {
    for (let step = 1; step <= steps; step++) {
      if (step === steps) await eventually(() => release).then(() => setTimeout(FRAME_GAP_MS));
      const go = await eventually(() => release);
      release = undefined;
      go();
    }
    // A step's frame reaches the page before the next question does.
    await eventually(() => release);
    await atRest(page);
  };
}
