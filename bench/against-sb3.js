// Whole training against Stable-Baselines3, which runs on our Python environment with the same settings.
// A contest has our `stage`, the peer's `script`, its count of `players`, and lengths in `iterations`.
import { availableParallelism } from 'node:os';
import which from 'which';
import { median } from './measure.js';
import { startPeer } from './python-peer.js';
import { onOneCore, reportsOf, trainingRate } from './training-rate.js';

const PEER = 'Stable-Baselines3';
const CORES = availableParallelism();
const ROUNDS = 3;
const SEEDS = [1, 2, 3];
const CURVE_POINTS = 5;

const samplesIn = ({ stage, players }, iterations) => iterations * players * stage.algorithm.horizon;
const mean = (list) => list.reduce((sum, value) => sum + value, 0) / list.length;

/** Asks the peer for each count of samples in turn. */
async function theirAnswers({ stage, script, players }, job, counts, threads = 1) {
  const peer = startPeer(script, { ...stage, players, seed: 0, ...job }, threads);
  const answers = [];
  try {
    for (const count of counts) answers.push(await peer.ask(count));
  } finally {
    await peer.stop();
  }
  return answers;
}

/** The peer gets a Node process for each core, and whichever count of PyTorch threads serves it best. */
async function ratesOn(cores, contest, stages) {
  const [warmUp, timed] = [contest.iterations.warmUp, contest.iterations.timed].map((n) => samplesIn(contest, n));
  const ours = Object.values(stages).map((stage) => () => trainingRate(stage, { warmUp, timed }, cores));
  const theirs = [...new Set([1, cores])].map((threads) => async () => {
    const [, rate] = await theirAnswers(contest, { measure: 'rate', workers: cores }, [warmUp, timed], threads);
    return rate;
  });
  const contenders = [...ours, ...theirs];
  const samples = contenders.map(() => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, measure] of contenders.entries()) samples[index].push(await measure());
  }
  const medians = samples.map(median);
  const peer = { name: PEER, value: Math.max(...medians.slice(ours.length)) };
  return Object.keys(stages).map((name, index) => ({
    name: `${name}, cores: ${cores}`,
    value: medians[index],
    unit: 'samples/s',
    peer,
  }));
}

/** Rows for one core and for all. `oneCore` and `allCores` are further stages of ours to time there, by name. */
export async function* speeds(contest, { oneCore, allCores } = {}) {
  const own = { [contest.name]: contest.stage };
  if (which.sync('taskset', { nothrow: true }))
    yield* await onOneCore(() => ratesOn(1, contest, { ...own, ...oneCore }));
  else yield { name: `${contest.name}, cores: 1`, skipped: 'there is no taskset' };
  if (CORES > 1) yield* await ratesOn(CORES, contest, { ...own, ...allCores });
}

async function ourReturns({ stage }, piece, seed) {
  const reports = await reportsOf({ ...stage, steps: CURVE_POINTS * piece }, { seed });
  return Array.from({ length: CURVE_POINTS }, (_, point) => {
    const within = reports.filter(({ steps }) => Math.ceil(steps / piece) === point + 1);
    const episodesOf = ({ metrics }) => Array(metrics['run/episodes']).fill(metrics['episode/return']);
    return mean(within.flatMap(episodesOf));
  });
}

/** The mean return of the episodes that end in each fifth of a run, over a few seeds. */
export async function curve(contest, seeds = SEEDS) {
  const piece = samplesIn(contest, contest.iterations.curve / CURVE_POINTS);
  const [ours, theirs] = [[], []];
  for (const seed of seeds) {
    ours.push(await ourReturns(contest, piece, seed));
    theirs.push(await theirAnswers(contest, { measure: 'return', workers: 1, seed }, Array(CURVE_POINTS).fill(piece)));
  }
  const meansOf = (runs) => runs[0].map((_, point) => mean(runs.map((run) => run[point])));
  return {
    name: `${contest.name}, mean return`,
    curve: {
      samples: ours[0].map((_, point) => (point + 1) * piece),
      Touchline: meansOf(ours),
      [PEER]: meansOf(theirs),
    },
  };
}
