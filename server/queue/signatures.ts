import { arenaIds } from '../../core/registry.js';
import { InputError } from '../../core/errors.js';
import type { Executor } from '../match/executor.js';
import { openVenue, planMatch } from '../match/spec.js';

const SECONDS = 5;

/** The hash of a short match of `random` bots, with seed 0, in each arena. An arena's id fixes it for good. */
const SIGNATURES: Readonly<Record<string, string>> = {
  'hockey-v1': '8657109965d463b0',
  'football-v1': '7de5a8e681c06a57',
  'football-v2': '7de5a8e681c06a57',
  'football-v3': '630457dd1264c75e',
  'racing-v1': 'a0b38ae1d96bd909',
  'battle-v1': '9140e9d5febcc889',
  'terrain-v1': 'aabe368b9542aeee',
  'maze-v1': 'd277e984553023c5',
};

/** Throws unless this machine plays every arena exactly as all others do. */
export async function proveArenas(executor: Pick<Executor, 'play'>): Promise<void> {
  for (const arena of arenaIds) {
    const { seats } = await openVenue({ arena });
    const spec = await planMatch({ arena, options: { seconds: SECONDS }, agents: seats.map(() => 'random') });
    const { hash } = (await executor.play(spec)).result;
    if (hash === SIGNATURES[arena]) continue;
    throw new InputError(
      `This machine cannot be a worker: its known match of ${arena} has the hash ${hash}, not ${SIGNATURES[arena]}. ` +
        'Install Touchline again, with the dependencies that it pins.',
    );
  }
}
