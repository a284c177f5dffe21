import type { Executor } from '../match/executor.js';
import type { PlayedMatch } from '../match/play.js';
import { specOf, type Fixture } from './draw.js';
import type { TournamentPlan } from './plan.js';

/** Neighbouring fixtures share bots, so a lane that plays several in a row finds their processes warm. */
const LONGEST_RUN = 8;

/** Keeps an executor full until every fixture is played. The first error stops it, even one thrown by `onPlayed`. */
export async function playFixtures(
  plan: TournamentPlan,
  fixtures: readonly Fixture[],
  executor: Pick<Executor, 'capacity' | 'play'>,
  onPlayed: (fixture: Fixture, played: PlayedMatch) => void,
): Promise<void> {
  let taken = 0;
  let failed = false;
  function* ownFixtures(): Generator<Fixture> {
    while (taken < fixtures.length) {
      // Runs shorten towards the end, so that all lanes finish together.
      const run = Math.min(LONGEST_RUN, Math.ceil((fixtures.length - taken) / (LONGEST_RUN * executor.capacity)));
      yield* fixtures.slice(taken, (taken += run));
    }
  }
  const lane = async (): Promise<void> => {
    let finished: [Fixture, PlayedMatch] | undefined;
    for (const fixture of ownFixtures()) {
      // The next match starts before the last is dealt with, so the worker does not wait for the disk.
      const playing = failed ? undefined : executor.play(specOf(plan, fixture));
      playing?.catch(() => {});
      if (finished) onPlayed(...finished);
      if (!playing) return;
      finished = [fixture, await playing];
    }
    if (finished) onPlayed(...finished);
  };
  await Promise.all(Array.from({ length: executor.capacity }, lane)).finally(() => (failed = true));
}
