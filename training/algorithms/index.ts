// The entry point `touchline/training`: what an algorithm is written with.
export { layers, schedule, scheduled, section, share } from '../settings.js';
export type { Columns, Rollout } from '../rollouts/rollout.js';
export type { Algorithm, Iteration, ModelAlgorithm, Trainer, TrainingContext } from './algorithm.js';
export { combinedLoss, reinforcement, withCritic } from './critic.js';
export { descent, Fitter, shuffledRows } from './fitter.js';
export { ReplayBuffer } from './replay-buffer.js';
export { advantagesOf, explainedVariance, nStepReturnsOf, standardised } from './returns.js';
