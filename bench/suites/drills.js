// Whole PPO on a football drill, on one core, in each physics.
import { onOneCore, trainingRate } from '../training-rate.js';

const ITERATION = 256 * 32;
const STEPS = { warmUp: 2 * ITERATION, timed: 10 * ITERATION };

const stageIn = (physics) => ({
  task: 'football/kick',
  from: 'drills',
  options: { physics, giveUp: true },
  starts: { rules: 1, runUp: 3 },
  environments: 256,
  reportEvery: 1,
  algorithm: {
    name: 'ppo',
    explore: 'latent',
    optimiser: 'muon',
    horizon: 32,
    minibatch: 2048,
    epochs: 3,
    critic: [192, 128],
    learningRate: 0.001,
  },
});

export default async function* () {
  const rateIn = (physics) => onOneCore(() => trainingRate(stageIn(physics), STEPS, 1));
  const [whole, welded] = [await rateIn('rapier'), await rateIn('stand-in')];
  yield { name: "PPO on football/kick, in matches' physics", value: whole, unit: 'samples/s' };
  yield {
    name: 'the same in the stand-in',
    value: welded,
    unit: 'samples/s',
    peer: { name: 'the above', value: whole },
  };
}
