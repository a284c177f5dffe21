import { readFileSync, statSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import { InputError, orRefuse } from '../../core/errors.js';
import { readBuild, type Build } from './build.js';
import { ACTIONS_LEVEL, contentHash, type Fit } from './fit.js';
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
  /** For a policy at a control level: the networks that carry out its actions, by name. */
  readonly layers: Readonly<Record<string, Uint8Array>>;
}

/** Takes an .onnx file or a build's folder. */
export const readPolicyFile = (path: string): PolicyFile =>
  statSync(path, { throwIfNoEntry: false })?.isDirectory()
    ? readBuildPolicy(path)
    : orRefuse(`Cannot read ${path} as an ONNX model`, () => readOnnxFile(path));

function readBuildPolicy(folder: string): PolicyFile {
  const build = readBuild(folder);
  const { name, arena, layout, level, loadout, camera, models, hash } = build;
  const subject = `The build "${name}" (${folder})`;
  if (!models.policy) throw new InputError(`${subject} has no policy, so it cannot play.`);
  const layers = layersHeldBy(subject, build);
  return { subject, bytes: models.policy, hash, fit: { arena, layout, camera, level }, loadout, layers };
}

/** Refuses a build whose layers are not those that it was trained on. */
export function layersHeldBy(subject: string, { level, below, models }: Build): PolicyFile['layers'] {
  const names = level === ACTIONS_LEVEL ? [] : Object.keys(below);
  for (const name of names) {
    const held = models[name] ? contentHash(models[name]) : 'none';
    if (held !== below[name])
      throw new InputError(`${subject} was trained on the layer "${name}" ${below[name]}, but holds ${held}.`);
  }
  return Object.fromEntries(names.map((name) => [name, models[name]]));
}

function readOnnxFile(path: string): PolicyFile {
  const bytes = readFileSync(path);
  const { metadata, externalPaths } = inspectModel(bytes);
  const externalData = externalPaths.map((name) => ({ path: name, data: readBeside(path, name) }));
  const hash = contentHash(bytes, ...externalData.map(({ data }) => data));
  const { loadout, layers = {}, ...fit } = descriptionIn(metadata);
  return { subject: `The policy ${path}`, bytes, externalData, hash, fit, loadout, layers };
}

function readBeside(path: string, name: string): Uint8Array {
  if (isAbsolute(name) || name.split(/[/\\]/).includes('..')) throw new Error(`its data ${name} is outside its folder`);
  return readFileSync(join(dirname(path), name));
}
