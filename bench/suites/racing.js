// Whole races, with observations and replay, and whole SAC training against Stable-Baselines3's on the same task.
import which from 'which';
import { planMatch, playMatch } from '../../dist/index.js';
import { median, rates } from '../measure.js';
import { lacking, startPeer } from '../python-peer.js';
import { onOneCore, trainingRate } from '../training-rate.js';

const ROUNDS = 3;
const [ENVIRONMENTS, HORIZON] = [32, 32];
const SAMPLES = { warmUp: 5 * ENVIRONMENTS * HORIZON, timed: 15 * ENVIRONMENTS * HORIZON };
const SIZES = { horizon: HORIZON, minibatch: 256, reuse: 8, memory: 30_000, critic: [128, 128], entropy: 0.01 };

/** Both sides read the whole observation, and make as many updates of the same networks. */
const PLAIN = {
  task: 'racing/time-trial',
  environments: ENVIRONMENTS,
  policy: { hidden: [128, 128], activation: 'relu', squash: true },
  algorithm: { name: 'qr-sac', ...SIZES, quantiles: 1, returnSteps: 1, overlap: false },
};
const QUANTILE = { ...PLAIN, algorithm: { ...PLAIN.algorithm, quantiles: 32, returnSteps: 7 } };
const OURS = {
  'SAC, one core': PLAIN,
  'QR-SAC, one core': QUANTILE,
  'QR-SAC with the features roadbook, one core': { ...QUANTILE, policy: { ...PLAIN.policy, features: 'roadbook' } },
};

async function racesOf(agents) {
  const spec = await planMatch({ arena: 'racing', agents, options: { players: 4, laps: 1 } });
  let seed = 0;
  return async () => (await playMatch({ ...spec, seed: seed++ })).result.seconds;
}

async function theirRate() {
  const peer = startPeer('sb3_sac.py', PLAIN);
  await peer.ask(SAMPLES.warmUp);
  return peer.ask(SAMPLES.timed).finally(peer.stop);
}

async function training() {
  const contenders = [theirRate, ...Object.values(OURS).map((stage) => () => trainingRate(stage, SAMPLES, 1))];
  const samples = contenders.map(() => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, measure] of contenders.entries()) samples[index].push(await measure());
  }
  const [theirs, ...ours] = samples.map(median);
  const peer = { name: "Stable-Baselines3's SAC", value: theirs };
  return Object.keys(OURS).map((name, index) => ({ name, value: ours[index], unit: 'samples/s', peer }));
}

export default async function* racing() {
  for (const first of ['pursuit', 'champion']) {
    const [value] = await rates([await racesOf([first, 'pursuit'])]);
    yield { name: `8 cars, ${first} v pursuit`, value, unit: 'x real time' };
  }
  const noTaskset = which.sync('taskset', { nothrow: true }) ? undefined : 'there is no taskset';
  const skipped = lacking('stable_baselines3') ?? noTaskset;
  if (skipped) yield { name: 'SAC', skipped };
  else yield* await onOneCore(training);
}
