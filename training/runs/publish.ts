import { writeBuild } from '../../agents/onnx/build.js';
import { fitOfStage, type Training, type ResolvedStage } from '../curriculum/resolved-stage.js';
import { latentParts } from '../policy/latent-parts.js';
import { Divergence } from '../rollouts/rollout.js';
import type { Run } from './run.js';
import { trainableModel } from './trainable.js';

/** Writes a stage's policy, as it now is, into a folder as a build. */
export type Publish = (folder: string, options?: { readonly isTrainable: boolean }) => void;

export const publisher =
  (run: Run, resolved: ResolvedStage, { policy, trainer }: Training): Publish =>
  (folder, { isTrainable } = { isTrainable: true }) => {
    const weights = { ...trainer.weights(), ...policy.normaliser.state };
    if (!Object.values(weights).every((values) => values.every(Number.isFinite))) {
      throw new Divergence('The weights are no longer finite');
    }
    const stack = resolved.task.task.stack?.(resolved.task.options, resolved.task.from);
    writeBuild(folder, {
      ...stack,
      name: run.settings.name,
      ...fitOfStage(resolved),
      loadout: resolved.stage.loadout,
      training: { ...run.history(), policy: resolved.policy },
      models: {
        policy: policy.player(weights),
        ...latentParts(policy, weights),
        ...trainer.models?.(),
        ...stack?.models,
        ...(isTrainable && { trainable: trainableModel(weights) }),
      },
    });
  };
