import { resolve } from 'node:path';
import { InputError, messageOf } from '../../common/errors.js';
import { ACTIONS_LEVEL, readBuild } from './build.js';
import { checkFit, type Layouts } from './fit.js';
import { loadModel, type Model } from './model.js';
import { readOnnxFile, type OnnxFile } from './onnx-file.js';
import { policyOf, type Policy } from './policy.js';

/** One model for each path. The garbage collector frees one that is replaced, once no match is using it. */
const models = new Map<string, { readonly hash: string; readonly model: Promise<Model> }>();

function cachedModel(
  subject: string,
  path: string,
  { hash, bytes, externalData }: Omit<OnnxFile, 'fit'>,
): Promise<Model> {
  const key = resolve(path);
  if (models.get(key)?.hash !== hash) models.set(key, { hash, model: loadModel(bytes, { externalData }) });
  return models.get(key)!.model.catch((error) => {
    throw new InputError(`${subject} does not load: ${messageOf(error)}`);
  });
}

/** The policy of the build in `folder`, if it fits. */
export async function loadBuildPolicy(folder: string, layouts: Layouts): Promise<Policy> {
  const build = readBuild(folder);
  const subject = `The build "${build.name}" (${folder})`;
  checkFit(subject, build, layouts);
  const bytes = build.models.policy;
  if (!bytes || build.level !== ACTIONS_LEVEL) throw new InputError(`${subject} has no policy that gives actions.`);
  return policyOf(subject, await cachedModel(subject, folder, { bytes, hash: build.hash }), layouts);
}

/** The policy in an .onnx file, if it fits. */
export async function loadOnnxPolicy(path: string, layouts: Layouts): Promise<Policy> {
  const file = readOnnxFile(path);
  const subject = `The policy ${path}`;
  checkFit(subject, file.fit, layouts);
  return policyOf(subject, await cachedModel(subject, path, file), layouts);
}
