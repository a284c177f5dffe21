import { resolve } from 'node:path';
import { PRACTICE_ID, PRACTICE_LAYOUTS, PROPRIOCEPTION_SIZE } from '../rules/layout.js';
import { InputError } from '../../../core/errors.js';
import type { Seat } from '../../../agents/agent.js';
import { readBuild } from '../../../agents/onnx/build.js';
import { checkFit } from '../../../agents/onnx/fit.js';
import { loadModel, type Model } from '../../../agents/onnx/model.js';
import type { Controller } from '../../../agents/levels/levels.js';
import { shippedDecoder } from '../../../agents/levels/shipped.js';

/** The arenas whose body and physics are those of the practice ground, where decoders are trained. */
const SAME_BODY = [PRACTICE_ID, 'football-v1', 'football-v2', 'football-v3'];

type Networks = readonly [prior: Model<'code'>, decoder: Model<'actions'>];

/** The sessions of the latest build in each folder. */
const loaded = new Map<string, { hash: string; networks: Promise<Networks> }>();

function networksOf(folder: string, arena: string): Promise<Networks> {
  const build = readBuild(folder);
  const { hash, models } = build;
  const subject = `The decoder "${build.name}" (${folder})`;
  if (!SAME_BODY.includes(arena)) throw new InputError(`${subject} cannot move the body of ${arena}.`);
  checkFit(subject, build, PRACTICE_LAYOUTS);
  if (!models.prior || !models.decoder) throw new InputError(`The build in ${folder} has no prior and decoder.`);
  if (loaded.get(folder)?.hash !== hash) {
    const networks = Promise.all([loadModel<'code'>(models.prior), loadModel<'actions'>(models.decoder)]);
    loaded.set(folder, { hash, networks });
  }
  return loaded.get(folder)!.networks;
}

/** Turns latents into joint targets, by the build in a folder or else the shipped one. The prior clamps them. */
export async function latentController({ arena, players, observation }: Seat, folder?: unknown): Promise<Controller> {
  if (folder !== undefined && typeof folder !== 'string')
    throw new InputError('"decoder" must be the path of a build.');
  const [prior, decoder] = await networksOf(resolve(folder ?? shippedDecoder()), arena);
  const proprioception = new Float32Array(players * PROPRIOCEPTION_SIZE);
  return async (observations, latent, actions) => {
    for (let player = 0, at = 0; player < players; player++, at += observation.size) {
      proprioception.set(observations.subarray(at, at + PROPRIOCEPTION_SIZE), player * PROPRIOCEPTION_SIZE);
    }
    const { code } = await prior.run({ proprioception, latent });
    actions.set((await decoder.run({ proprioception, code })).actions);
  };
}
