import { inBatches } from '../../../agents/onnx/batches.js';
import { readBuild } from '../../../agents/onnx/build.js';
import { loadModel } from '../../../agents/onnx/model.js';
import { shippedBuilds } from '../../../agents/onnx/shipped.js';
import { football } from '../rules/arena.js';
import { InputError } from '../../../core/errors.js';

export type ModelOptions = { readonly sketch?: string };

type Predict = (
  inputs: Record<'senses' | 'noise', Float32Array>,
) => Promise<Readonly<Record<'outcomes', Float32Array>>>;

/** By the options that a set of games shares. */
const loaded = new WeakMap<ModelOptions, Promise<Predict>>();

/** The network in the build that the option `sketch` names, or else in the shipped `champion`. */
export function dynamicsIn({ sketch: folder = shippedBuilds(football.id).champion }: ModelOptions): Uint8Array {
  const { sketch } = readBuild(folder).models;
  if (!sketch)
    throw new InputError(`The build in ${folder} holds no sketch. A stage of the algorithm survey makes one.`);
  return sketch;
}

export function loadDynamics(options: ModelOptions): Promise<Predict> {
  if (!loaded.has(options))
    loaded.set(
      options,
      loadModel<'outcomes'>(dynamicsIn(options)).then(({ run }) => inBatches(run)),
    );
  return loaded.get(options)!;
}
