// The Python vector environment against the TypeScript one, and whole PPO training against Stable-Baselines3 on it.
// A step or a sample is one player's.
import { availableParallelism } from 'node:os';
import which from 'which';
import { VectorEnvironment } from '../../dist/index.js';
import { median, rates } from '../measure.js';
import { lacking, startPeer } from '../python-peer.js';
import { onOneCore, trainingRate } from '../training-rate.js';

const CORES = availableParallelism();
const TEAM_SIZE = 2;
/** Enough to hide the cost of asking Python for them. */
const GAME_STEPS_PER_PIECE = 4096;

/** Both sides use these, with normalised observations. Their other settings are the same by default. */
const setting = ({ games, hidden, ...algorithm }) => ({
  task: 'hockey/score',
  environments: games,
  policy: { hidden, activation: 'tanh', actions: ['acceleration', 'steer'], deviation: 0.5 },
  algorithm: { name: 'ppo', critic: hidden, ...algorithm },
});

/**
 * The first has Stable-Baselines3's default network, minibatch and epochs, where the cost of each update counts most.
 * The second has larger batches, where both sides spend their time on physics and matrix products.
 */
const SETTINGS = [
  setting({ games: 8, horizon: 128, hidden: [64, 64], minibatch: 64, epochs: 10 }),
  setting({ games: 64, horizon: 32, hidden: [128, 128], minibatch: 512, epochs: 3 }),
];
const ITERATIONS = { warmUp: 10, timed: 30 };
const ROUNDS = 3;

function samplesOf({ environments, algorithm }) {
  const players = environments * TEAM_SIZE;
  const iteration = players * algorithm.horizon;
  return { players, warmUp: ITERATIONS.warmUp * iteration, timed: ITERATIONS.timed * iteration };
}

const nameOf = ({ policy, algorithm }, cores) =>
  `PPO ${policy.hidden.join('-')}, minibatch ${algorithm.minibatch}, cores: ${cores}`;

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

function ourRate(settings, workers, overlap) {
  return trainingRate({ ...settings, algorithm: { ...settings.algorithm, overlap } }, samplesOf(settings), workers);
}

async function theirRate(settings, workers, threads) {
  const { players, warmUp, timed } = samplesOf(settings);
  const peer = startPeer('sb3_ppo.py', { ...settings, players, workers }, threads);
  await peer.ask(warmUp);
  return peer.ask(timed).finally(peer.stop);
}

/** Stable-Baselines3 gets a Node process for each core, and whichever count of PyTorch threads serves it best. */
async function training(settings, cores, overlaps) {
  const contenders = [
    ...overlaps.map((overlap) => () => ourRate(settings, cores, overlap)),
    ...[...new Set([1, cores])].map((threads) => () => theirRate(settings, cores, threads)),
  ];
  const samples = contenders.map(() => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, measure] of contenders.entries()) samples[index].push(await measure());
  }
  const medians = samples.map(median);
  const peer = { name: 'Stable-Baselines3', value: Math.max(...medians.slice(overlaps.length)) };
  return overlaps.map((overlap, index) => ({
    name: `${nameOf(settings, cores)}${overlap ? ', overlapped' : ''}`,
    value: medians[index],
    unit: 'samples/s',
    peer,
  }));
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
  for (const settings of SETTINGS) {
    if (which.sync('taskset', { nothrow: true })) yield* await onOneCore(() => training(settings, 1, [false]));
    else yield { name: nameOf(settings, 1), skipped: 'there is no taskset' };
    // Overlapped, ours plays the next rollout while it learns. The peer has no match for that.
    if (CORES > 1) yield* await training(settings, CORES, [false, true]);
  }
}
