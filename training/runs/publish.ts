import { writeBuild } from '../../agents/onnx/build.js';
import { fitOf } from '../../agents/onnx/fit.js';
import type { Classroom, Lesson } from '../curriculum/lesson.js';
import { motorParts } from '../policy/motor-parts.js';
import { Divergence } from '../rollouts/rollout.js';
import type { Run } from './run.js';
import { trainableModel } from './trainable.js';

/** Writes a lesson's policy, as it now is, into a folder as a build. */
export type Publish = (folder: string, options?: { readonly isTrainable: boolean }) => void;

export const publisher =
  (run: Run, lesson: Lesson, { policy, trainer }: Classroom): Publish =>
  (folder, { isTrainable } = { isTrainable: true }) => {
    const weights = { ...trainer.weights(), ...policy.normaliser.state };
    if (!Object.values(weights).every((values) => values.every(Number.isFinite))) {
      throw new Divergence('The weights are no longer finite');
    }
    const stack = lesson.task.task.stack?.(lesson.task.options, lesson.task.from);
    writeBuild(folder, {
      ...stack,
      name: run.name,
      ...fitOf(lesson.task.seats[0], lesson.policy.camera),
      loadout: lesson.stage.loadout,
      training: { ...run.history(), policy: lesson.policy },
      models: {
        policy: policy.player(weights),
        ...motorParts(policy, weights),
        ...trainer.models?.(),
        ...stack?.models,
        ...(isTrainable && { trainable: trainableModel(weights) }),
      },
    });
  };
