import { readFileSync, statSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import { InputError, messageOf } from '../../core/errors.js';
import { DRILL } from '../levels/layouts.js';
import { ACTIONS_LEVEL, readBuild } from './build.js';
import { contentHash, type Fit } from './fit.js';
import { inspectModel } from './format.js';
import { descriptionIn } from './metadata.js';
import type { ModelOptions } from './model.js';

/** A policy as it is stored. */
export interface PolicyFile extends Pick<ModelOptions, 'externalData'> {
  /** How messages name it. */
  readonly subject: string;
  readonly bytes: Uint8Array;
  readonly hash: string;
  /** Empty for a file that has no metadata of ours. */
  readonly fit: Partial<Fit>;
  readonly loadout?: string;
  /** For a policy at the level `drill`: the network that carries out its orders. */
  readonly drills?: Uint8Array;
}

/** Takes an .onnx file or a build's folder. */
export function readPolicyFile(path: string): PolicyFile {
  const file = statSync(path, { throwIfNoEntry: false })?.isDirectory() ? readBuildPolicy(path) : readOnnxFile(path);
  const { level = ACTIONS_LEVEL } = file.fit;
  if (level === ACTIONS_LEVEL || level === DRILL) return file;
  throw new InputError(`${file.subject} has the control level "${level}", which is unknown.`);
}

function readBuildPolicy(folder: string): PolicyFile {
  const { name, arena, layout, level, loadout, camera, below, models, hash } = readBuild(folder);
  const subject = `The build "${name}" (${folder})`;
  if (!models.policy) throw new InputError(`${subject} has no policy, so it cannot play.`);
  const file = { subject, bytes: models.policy, hash, fit: { arena, layout, camera, level }, loadout };
  if (level !== DRILL) return file;
  const held = models.drills ? contentHash(models.drills) : 'none';
  if (held !== below.drills) {
    throw new InputError(`${subject} was trained on the layer "drills" ${below.drills}, but holds ${held}.`);
  }
  return { ...file, drills: models.drills };
}

function readOnnxFile(path: string): PolicyFile {
  try {
    const bytes = readFileSync(path);
    const { metadata, externalPaths } = inspectModel(bytes);
    const externalData = externalPaths.map((name) => ({ path: name, data: readBeside(path, name) }));
    const hash = contentHash(bytes, ...externalData.map(({ data }) => data));
    const { loadout, layers, ...fit } = descriptionIn(metadata);
    return { subject: `The policy ${path}`, bytes, externalData, hash, fit, loadout, drills: layers?.drills };
  } catch (error) {
    throw new InputError(`Cannot read ${path} as an ONNX model: ${messageOf(error)}`);
  }
}

function readBeside(path: string, name: string): Uint8Array {
  if (isAbsolute(name) || name.split(/[/\\]/).includes('..')) throw new Error(`its data ${name} is outside its folder`);
  return readFileSync(join(dirname(path), name));
}
