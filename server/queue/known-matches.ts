import { shippedVersions } from '../../agents/games/registry.js';
import { InputError } from '../../core/errors.js';
import type { Executor } from '../match/executor.js';
import { openVenue, planMatch } from '../match/spec.js';

const SECONDS = 5;

/** Throws unless this machine plays every arena exactly as all others do. */
export async function proveArenas(executor: Pick<Executor, 'play'>): Promise<void> {
  for (const [arena, { knownMatch }] of shippedVersions) {
    const { seats } = await openVenue({ arena });
    const spec = await planMatch({ arena, options: { seconds: SECONDS }, agents: seats.map(() => 'random') });
    const { hash } = (await executor.play(spec)).result;
    if (hash === knownMatch) continue;
    throw new InputError(
      `This machine cannot be a worker: its known match of ${arena} has the hash ${hash}, not ${knownMatch}. ` +
        'Install Touchline again, with the dependencies that it pins.',
    );
  }
}
