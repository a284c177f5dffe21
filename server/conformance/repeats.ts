// That a game repeats to the bit: from its start, and from a snapshot.
import type { Simulation } from '../../core/arena.js';
import { hashNumbers } from '../../core/math/index.js';
import { Outputs } from './outputs.js';
import { insist, type ArenaUnderTest } from './trial.js';

/** All that can be seen of one moment, by name. */
type Sight = Record<string, string>;

function sightOf(outputs: Outputs, simulation: Simulation): Sight {
  // Adding zero turns -0 into 0, which no bot can tell apart and few snapshot formats keep.
  const digest = (...arrays: Float32Array[]): string => hashNumbers(...arrays.map((array) => array.map((x) => x + 0)));
  return {
    hash: simulation.hash(),
    observations: digest(...outputs.observations(simulation)),
    poses: digest(outputs.poses(simulation)),
    score: JSON.stringify([simulation.score, simulation.finished]),
    stats: JSON.stringify(outputs.stats(simulation)),
  };
}

async function watch(trial: ArenaUnderTest, simulation: Simulation, from = 0): Promise<Sight[]> {
  const outputs = new Outputs(trial);
  const sights = [sightOf(outputs, simulation)];
  const steps = trial.play(simulation, from);
  while (!(await steps.next()).done) {
    sights.push({ ...sightOf(outputs, simulation), events: JSON.stringify(simulation.events) });
  }
  return sights;
}

function insistAlike(expected: Sight[], found: Sight[], from: number, who: string): void {
  expected.forEach((sight, index) => {
    const differing = Object.keys(sight).filter((name) => sight[name] !== found[index]?.[name]);
    insist(differing.length === 0, `${who} differ at step ${from + index}, in ${differing.join(', ')}`);
  });
}

export async function checkDeterminism(trial: ArenaUnderTest): Promise<void> {
  const alone = await trial.with((simulation) => watch(trial, simulation));
  // These two take turns, which shows up any state that they share.
  const together = await Promise.all([0, 1].map(() => trial.with((simulation) => watch(trial, simulation))));
  for (const sights of together) insistAlike(alone, sights, 0, 'two games with the same seed and actions');

  const unwatched = await trial.with(async (simulation) => (await trial.run(simulation), simulation.hash()));
  insist(unwatched === alone.at(-1)!.hash, 'observing a game changes how it goes');
  const distinct = (name: string): number => new Set(alone.map((sight) => sight[name])).size;
  insist(distinct('hash') >= distinct('poses'), 'hash() stays the same while the bodies move');
}

export async function checkSnapshots(trial: ArenaUnderTest): Promise<void> {
  const [length, undisturbed] = await trial.with(async (game) => [await trial.run(game), game.hash()] as const);
  await trial.with(async (original) => {
    const middle = await trial.run(original, 0, Math.floor(length / 2));
    const snapshot = original.snapshot();
    insist(ArrayBuffer.isView(snapshot), 'snapshot() must give a Uint8Array');
    const expected = await watch(trial, original, middle);
    insist(original.hash() === undisturbed, 'taking a snapshot changes how the game goes');

    const resume = async (simulation: Simulation, who: string): Promise<void> => {
      simulation.restore(snapshot);
      insistAlike(expected, await watch(trial, simulation, middle), middle, `a game and ${who}`);
    };
    await trial.with((fresh) => resume(fresh, 'its snapshot, restored into a new one,'));
    await resume(original, 'its snapshot, restored into the same one,');
  });
}
