import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { insist, type ArenaUnderTest } from './trial.js';

const ROUNDS = 5;
const GAMES_PER_ROUND = 25;
const STEPS_PER_GAME = 2;
const TOLERATED_BYTES_PER_GAME = 8000;

/** `external` counts typed arrays and WebAssembly's memory. */
function bytesInUse(collectGarbage: () => void): number {
  // The second pass waits for the buffers that the first has released.
  collectGarbage();
  collectGarbage();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

/** A leak shows in every round, whereas caches and compiled code soon stop growing. */
export async function checkLeaks(trial: ArenaUnderTest): Promise<void> {
  setFlagsFromString('--expose-gc');
  const collectGarbage = runInNewContext('gc') as () => void;
  const totals: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    for (let game = 0; game < GAMES_PER_ROUND; game++) {
      await trial.with(async (simulation) => {
        await trial.run(simulation, 0, Math.min(STEPS_PER_GAME, trial.steps));
        simulation.restore(simulation.snapshot());
      });
    }
    totals.push(bytesInUse(collectGarbage));
  }
  const growths = totals.slice(1).map((total, round) => total - totals[round]);
  // The least is left out, since memory that something else frees in one round would hide the leak.
  const perGame = growths.sort((a, b) => a - b)[1] / GAMES_PER_ROUND;
  const kilobytes = Math.round(perGame / 1000);
  insist(perGame <= TOLERATED_BYTES_PER_GAME, `each game leaves about ${kilobytes} kB behind after dispose()`);
}
