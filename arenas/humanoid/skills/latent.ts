import { resolve } from 'node:path';
import { PRACTICE_LAYOUTS, PROPRIOCEPTION_SIZE } from '../rules/layout.js';
import { InputError } from '../../../core/errors.js';
import type { Layers, Seat } from '../../../agents/agent.js';
import { readBuild } from '../../../agents/onnx/build.js';
import { checkFit } from '../../../agents/onnx/fit.js';
import { loadModel, type Model } from '../../../agents/onnx/model.js';
import type { Controller } from '../../../agents/levels/level.js';

type Networks = readonly [prior: Model<'code'>, decoder: Model<'actions'>];

/** The sessions of the latest build in each folder. */
const loaded = new Map<string, { hash: string; networks: Promise<Networks> }>();

function networksOf(folder: string): Promise<Networks> {
  const build = readBuild(folder);
  const { hash, models } = build;
  const subject = `The decoder "${build.name}" (${folder})`;
  checkFit(subject, build, PRACTICE_LAYOUTS);
  if (!models.prior || !models.decoder) throw new InputError(`The build in ${folder} has no prior and decoder.`);
  if (loaded.get(folder)?.hash !== hash) {
    const networks = Promise.all([loadModel<'code'>(models.prior), loadModel<'actions'>(models.decoder)]);
    loaded.set(folder, { hash, networks });
  }
  return loaded.get(folder)!.networks;
}

/** Turns latents into joint targets. No build holds a copy of the layer `decoder`, so it is always a folder. */
export async function latentController({ players, observation }: Seat, layers: Layers): Promise<Controller> {
  const [prior, decoder] = await networksOf(resolve(layers.decoder as string));
  const proprioception = new Float32Array(players * PROPRIOCEPTION_SIZE);
  return async (observations, latent, actions) => {
    for (let player = 0, at = 0; player < players; player++, at += observation.size) {
      proprioception.set(observations.subarray(at, at + PROPRIOCEPTION_SIZE), player * PROPRIOCEPTION_SIZE);
    }
    const { code } = await prior.run({ proprioception, latent });
    actions.set((await decoder.run({ proprioception, code })).actions);
  };
}
