import { inBatches } from '../../../agents/onnx/batches.js';
import { readBuild } from '../../../agents/onnx/build.js';
import { loadModel } from '../../../agents/onnx/model.js';
import { shippedBuilds } from '../../../agents/onnx/shipped.js';
import { football } from '../rules/arena.js';
import { InputError } from '../../../core/errors.js';
import type { TeamOptions } from '../tasks/team/game.js';

export type Fate = (
  inputs: Record<'senses' | 'noise', Float32Array>,
) => Promise<Readonly<Record<'outcomes', Float32Array>>>;

/** By the options that a set of games shares. */
const fates = new WeakMap<TeamOptions, Promise<Fate>>();

/** The network in the build that the option `sketch` names, or else in the shipped `champion`. */
export function sketchIn({ sketch: folder = shippedBuilds(football.id).champion }: TeamOptions): Uint8Array {
  const { sketch } = readBuild(folder).models;
  if (!sketch)
    throw new InputError(`The build in ${folder} holds no sketch. A stage of the algorithm survey makes one.`);
  return sketch;
}

export function loadFate(options: TeamOptions): Promise<Fate> {
  if (!fates.has(options))
    fates.set(
      options,
      loadModel<'outcomes'>(sketchIn(options)).then(({ run }) => inBatches(run)),
    );
  return fates.get(options)!;
}
