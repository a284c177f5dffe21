// The algorithm that leaves the policy as it is. It watches it play real matches, and fits a dynamics model to those.
import { z } from 'zod';
import { InputError } from '../../../core/errors.js';
import type { ModelAlgorithm, ModelTrainer } from '../../../training/algorithms/algorithm.js';
import { gather } from '../../../training/algorithms/fitter.js';
import { createLearner, tf, type Tensor } from '../../../training/engine/index.js';
import { meansOf } from '../../../training/environment/evaluate.js';
import { requireFinite } from '../../../training/rollouts/rollout.js';
import { schedule, scheduled, section } from '../../../training/settings.js';
import { teamArena, teamOptions } from '../tasks/team/game.js';
import { examplesIn } from './trajectory.js';
import { exportDynamics, OUTCOME, parameters, dynamicsLoss } from './network.js';
import { FEATURES } from './features.js';

const settings = section({
  /** Gradient steps in each iteration, on all the matches so far. */
  updates: z.int().min(1).max(100_000).default(600),
  /** The optimiser's learning rate. */
  learningRate: schedule(z.number().min(0)).default([0.01, 0.0005]),
  /** Weight decay. */
  decay: z.number().min(0).default(0.1),
});

const MINIBATCH = 2048;
/** What a mirror turns round. */
const SIDEWAYS = {
  features: Array.from({ length: FEATURES.vectors }, (_, vector) => 2 * vector),
  outcomes: [OUTCOME.velocity, OUTCOME.turn, OUTCOME.ball],
};

/** The drills play the same on either foot, so half of each minibatch is seen in a mirror. */
function halfMirrored(rows: Tensor, sideways: readonly number[]): Tensor {
  const signs = Array.from({ length: rows.shape[1]! }, (_, column) => (sideways.includes(column) ? -1 : 1));
  const [straight, other] = tf.split(rows, 2);
  return tf.concat([straight, tf.mul(other, signs)]);
}

/**
 * Trains no policy, but the dynamics model behind `physics: sketch`. In each iteration the policy plays one real match
 * in each environment. The metrics `motion`, `footing`, `contact` and `ball` are nats a step.
 */
export const survey: ModelAlgorithm<typeof settings> = {
  kind: 'model',
  settings,
  async create({ engine, task, actor: actorOf, seed }, { updates, learningRate, decay }) {
    if (task.arena !== teamArena || task.options.physics !== 'rapier') {
      throw new InputError('survey needs the task football/team, with the physics "rapier".');
    }
    const options = teamOptions.parse(task.options);
    const learner = await createLearner(engine, {
      parameters,
      seed,
      adam: { muon: true, weightDecay: decay, maxGradientNorm: 5 },
      batch: { features: [MINIBATCH, FEATURES.size], outcomes: [MINIBATCH, OUTCOME.size] },
      loss: (weights, { features, outcomes }) =>
        dynamicsLoss(weights, {
          features: halfMirrored(features, SIDEWAYS.features),
          outcomes: halfMirrored(outcomes, SIDEWAYS.outcomes),
        }),
    });
    const batch = {
      features: new Float32Array(MINIBATCH * FEATURES.size),
      outcomes: new Float32Array(MINIBATCH * OUTCOME.size),
    };
    const actor = actorOf();
    const matches = { state: [] as (readonly Float32Array[])[] };

    const iterate: ModelTrainer['iterate'] = async ({ collect, progress, random }) => {
      const { episodes, rewards } = await collect({ actor, horizon: task.maxSteps });
      matches.state = [...matches.state, ...episodes.map(({ trajectory }) => trajectory!)];
      const { features, outcomes } = examplesIn(matches.state, options);
      const reports = [];
      for (let update = 0; update < updates; update++) {
        const rows = new Uint32Array(MINIBATCH).map(() => random.below(outcomes.length / OUTCOME.size));
        gather(features, rows, batch.features);
        gather(outcomes, rows, batch.outcomes);
        // The last iteration is not known beforehand, so each one cools down.
        const rate = scheduled(learningRate, progress) * (1 - update / updates);
        reports.push(requireFinite(await learner.step(batch, rate)));
      }
      return { steps: rewards.length, metrics: meansOf(reports) };
    };
    return {
      iterate,
      parts: { learner, matches },
      models: () => ({ sketch: exportDynamics(learner.weights) }),
      dispose: () => learner.dispose(),
    };
  },
};
