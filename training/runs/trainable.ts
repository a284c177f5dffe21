// A build that a run writes holds a second ONNX graph beside its policy. That one has no input, and gives every
// parameter by name, the critic's too, so that training can go on from the build.
import { readBuild } from '../../agents/onnx/build.js';
import type { Fit } from '../../agents/onnx/fit.js';
import { loadModel } from '../../agents/onnx/model.js';
import { InputError } from '../../core/errors.js';
import { exportOnnx, tf, type Arrays } from '../engine/index.js';
import { policySettings, type PolicySettings } from '../policy/settings.js';

export const trainableModel = (weights: Arrays): Uint8Array =>
  exportOnnx({}, () => Object.fromEntries(Object.entries(weights).map(([name, values]) => [name, tf.tensor(values)])));

/** What a build was made for, and the settings of its policy. One that cannot be trained on is refused. */
export function describeTrainable(folder: string): { subject: string; fit: Fit; policy: PolicySettings } {
  const build = readBuild(folder);
  const subject = `The build "${build.name}" (${folder})`;
  const policy = policySettings.safeParse(build.training.policy);
  if (!build.models.trainable || !policy.success) throw new InputError(`${subject} has no weights to train on from.`);
  return { subject, fit: build, policy: policy.data };
}

export async function readTrainable(folder: string): Promise<Arrays> {
  const model = await loadModel(readBuild(folder).models.trainable);
  return model.run({}).finally(model.dispose);
}
