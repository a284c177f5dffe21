// The Python vector environment against the TypeScript one, and whole PPO training against Stable-Baselines3 on it.
// A step or a sample is one player's.
import { availableParallelism } from 'node:os';
import { VectorEnvironment } from '../../dist/index.js';
import { speeds } from '../against-sb3.js';
import { PPO_CONTESTS, withAlgorithm } from '../contests.js';
import { rates } from '../measure.js';
import { lacking, startPeer } from '../python-peer.js';

const CORES = availableParallelism();
/** Enough to hide the cost of asking Python for them. */
const GAME_STEPS_PER_PIECE = 4096;

/** A lone `Env` drives one kart and its team-mate stands still, so TypeScript then plays that same game. */
async function stepping(games, workers, isLone = false) {
  const task = 'hockey/match';
  const steps = Math.ceil(GAME_STEPS_PER_PIECE / games);
  const environment = await VectorEnvironment.open({ task, environments: games });
  const { rows, seat } = environment;
  const actions = new Float32Array(rows * seat.action.size);
  for (let row = 0; row < (isLone ? 1 : rows); row++) actions.set([1, Math.sin(row)], row * seat.action.size);
  async function work() {
    for (let step = 0; step < steps; step++) await environment.step(actions);
    return steps * rows;
  }
  const python = startPeer('vector_env.py', { task, players: rows, workers, isLone, actions: [...actions] });
  const [value, typeScript] = await rates([() => python.ask(steps), work]).finally(python.stop);
  await environment.close();
  return { value, unit: 'steps/s', peer: { name: 'TypeScript on one thread', value: typeScript } };
}

export default async function* python() {
  const noGymnasium = lacking('gymnasium');
  yield { name: 'Python Env', ...(noGymnasium ? { skipped: noGymnasium } : await stepping(1, 1, true)) };
  const sizes = [1, 4, 16, 64, 512].map((games) => [games, 1]);
  for (const [games, workers] of CORES > 1 ? [...sizes, [512, CORES]] : sizes) {
    const name = `Python VectorEnv, games: ${games}, workers: ${workers}`;
    yield { name, ...(noGymnasium ? { skipped: noGymnasium } : await stepping(games, workers)) };
  }

  const skipped = lacking('stable_baselines3');
  if (skipped) return yield { name: 'PPO', skipped };
  for (const contest of PPO_CONTESTS) {
    // Overlapped, ours plays the next rollout while it learns. The peer has no match for that.
    const allCores = { [`${contest.name}, overlapped`]: withAlgorithm(contest.stage, { overlap: true }) };
    yield* speeds(contest, { allCores });
  }
}
