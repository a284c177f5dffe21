// Behaviour cloning, and DAgger (Ross, Gordon and Bagnell, 2011). Both make a teacher's actions likely. They differ in
// where the states come from: replays, the teacher's own play, or more and more the student's.
import { z } from 'zod';
import { loadModel } from '../../agents/onnx/model.js';
import { NEXT_STATE, STATE } from '../../agents/onnx/policy.js';
import type { Random } from '../../core/math/index.js';
import { tf } from '../engine/index.js';
import type { Actor, Columns } from '../rollouts/rollout.js';
import { oneOrMore, schedule, scheduled, section, share } from '../settings.js';
import type { Algorithm, Trainer, TrainingContext } from './algorithm.js';
import { reinforcement } from './critic.js';
import { demonstrationsIn, findReplays, replaysAt, type Demonstration } from './demonstrations.js';
import { descent, Fitter, type Descent } from './fitter.js';
import { capacity, checkImageCapacity, ReplayBuffer } from './replay-buffer.js';

const UPDATES_PER_ITERATION = 32;

const common = {
  ...descent,
  /** How many steps the replay buffer holds. */
  memory: capacity.default(200_000),
};
const teacherSettings = {
  ...common,
  /**
   * The bot or build to imitate. It keeps its own observations, so a scripted bot can teach a student that only sees.
   */
  teacher: z.string().min(1),
  /** Who teaches instead in each of the task's situations, as in `{ rising: stage:get-up }`. */
  specialists: z.record(z.string(), z.string().min(1)).default({}),
  horizon: reinforcement.horizon,
  /** The replay ratio: steps drawn from the buffer for each one collected. */
  reuse: z.int().min(1).max(100).default(4),
};

const cloneSettings = section(teacherSettings);
export const daggerSettings = section({
  ...teacherSettings,
  /** The share of steps in which the teacher's action is played. */
  teacherShare: schedule(share).default([0.5, 0]),
});
const replaySettings = section({
  ...common,
  /** Replay files, or folders of them. No more are read once the buffer is full. */
  replays: oneOrMore,
  /** The agent in them to imitate. By default, every one. */
  of: z.string().optional(),
});

export const teacherTraits: Pick<Algorithm<typeof cloneSettings>, 'hasReplayBuffer' | 'agents'> = {
  hasReplayBuffer: true,
  agents: ({ teacher, specialists }) => [teacher, ...Object.values(specialists)],
};

/** Behaviour cloning: it imitates a teacher, in the teacher's own play. */
export const clone: Algorithm<typeof cloneSettings> = {
  ...teacherTraits,
  settings: cloneSettings,
  create: (context, settings) => dagger.create(context, { ...settings, teacherShare: 1 }),
};

/** DAgger: it imitates a teacher, in states that the student more and more reaches by itself. */
export const dagger: Algorithm<typeof daggerSettings> = {
  ...teacherTraits,
  settings: daggerSettings,
  create: async (context, settings) =>
    learnFromTeacher(context, settings, await imitator(context, { ...settings, overlap: true })),
};

/** Behaviour cloning from replays. Those of another arena or version, and damaged ones, are named and left out. */
export const cloneReplays: Algorithm<typeof replaySettings> = {
  settings: replaySettings,
  hasReplayBuffer: true,
  isFeedForwardOnly: true,
  files: { replays: replaysAt },
  async create(context, settings) {
    const { policy, task, locate } = context;
    const { camera, padded, frames } = policy.settings;
    const view = { seat: task.seats[0], camera, padded, agent: settings.of, stepwise: frames > 1 };
    const { files, notes } = await findReplays([settings.replays].flat().map(locate), view);
    const fitter = await imitator(context, settings);
    const buffer = bufferFor(context, settings.memory);

    const steps = UPDATES_PER_ITERATION * settings.minibatch;
    const iterate: Trainer['iterate'] = async (iteration) => {
      // Images take long to draw, so checking a curriculum plays no replay.
      if (buffer.size === 0) await fillBuffer(demonstrationsIn(files, view), labeller(context, fitter, 1), buffer);
      if (iteration.progress === 0) policy.normaliser.update(buffer.state.columns.features);
      return { steps, metrics: await fitter.fit(buffer.columns, buffer.draw(steps, iteration.random), iteration) };
    };
    return { ...fitter.trainer(iterate), notes };
  },
};

/** Reads no further replay once the replay buffer is full. */
async function fillBuffer(
  demonstrations: AsyncIterable<Demonstration>,
  actor: Actor,
  buffer: ReplayBuffer<'features' | 'label'>,
): Promise<void> {
  const model = await loadModel<'features' | 'label' | typeof NEXT_STATE>(actor.bytes);
  let state: Float32Array = new Float32Array();
  for await (const { observations, expertActions, rows, isFirst } of demonstrations) {
    if (isFirst && buffer.size === buffer.capacity) break;
    if (isFirst) state = new Float32Array(rows * (actor.widths[NEXT_STATE] ?? 0));
    const noise = new Float32Array(rows * actor.noiseSize);
    const labelled = await model.run({ observations, expertActions, noise, [STATE]: state });
    state = labelled[NEXT_STATE];
    buffer.add(labelled, Array(rows).keys());
  }
  await model.dispose();
}

/** `othersFor` gives any columns that the fitter reads beside the replay buffer's. */
export function learnFromTeacher(
  context: TrainingContext,
  { horizon, memory, reuse, teacher, teacherShare, specialists }: z.output<typeof daggerSettings>,
  fitter: Fitter<string>,
  othersFor?: (random: Random) => Columns,
): Trainer {
  const buffer = bufferFor(context, memory);
  const iterate: Trainer['iterate'] = async (iteration) => {
    const actor = labeller(context, fitter, scheduled(teacherShare, iteration.progress));
    const rollout = await iteration.collect({ actor, horizon, overlap: true });
    const columns: Columns<'features' | 'label'> = rollout.columns;
    context.policy.normaliser.update(columns.features);
    buffer.add(columns, rollout.rewards.keys());
    const steps = rollout.rewards.length;
    const data = { ...buffer.columns, ...othersFor?.(iteration.random) };
    return { steps, metrics: await fitter.fit(data, buffer.draw(reuse * steps, iteration.random), iteration) };
  };
  return { ...fitter.trainer(iterate, { replayBuffer: buffer }), teacher: context.locate(teacher), specialists };
}

function imitator(context: TrainingContext, settings: Descent): Promise<Fitter<string>> {
  const { policy } = context;
  return Fitter.create<string>(context, settings, {
    parameters: policy.parameters,
    columns: { label: [policy.sampleSize] },
    loss(weights, { inputs, label, entropyWeight }) {
      const distribution = policy.distribution(weights, inputs);
      const negativeLogLikelihood = tf.neg(tf.mean(distribution.logProbability(label)));
      const entropy = distribution.entropy();
      return { loss: tf.sub(negativeLogLikelihood, tf.mul(entropy, entropyWeight)), entropy };
    },
  });
}

function bufferFor({ policy, players }: TrainingContext, memory: number): ReplayBuffer<'features' | 'label'> {
  checkImageCapacity(policy, memory);
  // With room for whole sequences of every player, a replay buffer keeps the layout of a rollout as it wraps round.
  const block = policy.unroll > 1 ? policy.unroll * players : 1;
  return new ReplayBuffer(block * Math.ceil(memory / block), { ...policy.recorded, label: policy.sampleSize });
}

/** Records the teacher's action as a `label`, and plays it in a share of the steps. In the others the student acts. */
function labeller({ policy }: TrainingContext, { learner }: Fitter<string>, teacherShare: number): Actor {
  return policy.actor(policy.parameters, learner.weights, ({ observations, expertActions, chance, sample }) => {
    const own = policy.toActions(sample, observations);
    const obeys = tf.step(tf.sub(teacherShare, chance));
    return {
      label: policy.toSample(expertActions, observations),
      actions: tf.add(tf.mul(obeys, expertActions), tf.mul(tf.sub(1, obeys), own)),
    };
  });
}
