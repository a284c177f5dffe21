// What Touchline and Stable-Baselines3 both train, with normalised observations. Other settings keep their defaults.
const TEAM_SIZE = 2;

const ppo = ({ games, hidden, iterations, ...algorithm }) => ({
  name: `PPO ${hidden.join('-')}, minibatch ${algorithm.minibatch}`,
  script: 'sb3_ppo.py',
  players: games * TEAM_SIZE,
  iterations,
  stage: {
    task: 'hockey/score',
    environments: games,
    policy: { hidden, activation: 'tanh', actions: ['acceleration', 'steer'], deviation: 0.5 },
    algorithm: { name: 'ppo', critic: hidden, ...algorithm },
  },
});

export const PPO_CONTESTS = [
  // Stable-Baselines3's default network, minibatch and epochs, where the cost of each update counts most.
  ppo({
    games: 8,
    horizon: 128,
    hidden: [64, 64],
    minibatch: 64,
    epochs: 10,
    iterations: { warmUp: 10, timed: 30, curve: 75 },
  }),
  // Larger batches, where both sides spend their time on physics and matrix products. Iterations are short, so the
  // compiler needs more of them to warm up. The timed ones are a whole round, with its checkpoint.
  ppo({
    games: 64,
    horizon: 32,
    hidden: [128, 128],
    minibatch: 512,
    epochs: 3,
    iterations: { warmUp: 50, timed: 50, curve: 150 },
  }),
];

/** Both sides read the whole observation, and make as many updates of the same networks. */
export const SAC_CONTEST = {
  name: 'SAC',
  script: 'sb3_sac.py',
  players: 32,
  iterations: { warmUp: 5, timed: 15, curve: 125 },
  stage: {
    task: 'racing/time-trial',
    // Each car then ends one episode for each point of the curve.
    options: { seconds: 80 },
    environments: 32,
    policy: { hidden: [128, 128], activation: 'relu', squash: true },
    algorithm: {
      name: 'qr-sac',
      horizon: 32,
      minibatch: 256,
      reuse: 8,
      memory: 30_000,
      critic: [128, 128],
      entropy: 0.01,
      quantiles: 1,
      returnSteps: 1,
    },
  },
};

export const withAlgorithm = (stage, settings) => ({ ...stage, algorithm: { ...stage.algorithm, ...settings } });
