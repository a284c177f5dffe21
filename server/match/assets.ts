import { readFile, stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { contentHash } from '../../agents/onnx/fit.js';
import type { Arena, Options } from '../../core/arena.js';
import type { Asset, AssetReader } from '../../core/asset.js';
import { InputError, messageOf } from '../../core/errors.js';
import type { ScenarioFile } from './scenario-file.js';

export const MAX_ASSET_BYTES = 4 * 1024 * 1024;

/**
 * Puts an asset in place of each option that names a file, relative to `folder`, and adds the options that a scenario
 * implies. Call it only with what the machine's own user gave: options from the network must never reach it.
 */
export async function withAssets(
  arena: Arena,
  given: Options = {},
  folder = '.',
  defaults: Options = {},
): Promise<Options> {
  const read = await readAssets(arena, { ...defaults, ...given }, folder);
  if (!arena.staging || typeof read.scenario !== 'string') return read;
  // The YAML parser would add a twentieth to the time that any match takes to start.
  const { openScenario, scenarioOptions } = await import('./scenario-file.js');
  const file = openScenario(read.scenario, folder);
  const chosen = Object.fromEntries(Object.keys(given).map((name) => [name, read[name]]));
  return scenarioOptions(file, arena, { own: await optionsOf(file, arena), defaults: read, given: chosen });
}

/** The options that a scenario's file sets by name, with their own files read. */
export const optionsOf = (file: ScenarioFile, arena: Arena): Promise<Options> =>
  readAssets(arena, file.options, file.folder).catch(async (error: Error) => {
    const { refusalAt } = await import('../../core/node/yaml-file.js');
    throw refusalAt(file, ['options'], error.message);
  });

async function readAssets(arena: Arena, options: Options, folder: string): Promise<Options> {
  const read = { ...options };
  for (const [name, reader] of Object.entries(arena.assets ?? {})) {
    const value = options[name];
    const { error } = arena.options.shape[name].safeParse(value);
    if (typeof value !== 'string' || !error) continue;
    const file = resolve(folder, value);
    const found = await stat(file).catch(() => undefined);
    try {
      if (!found?.isFile()) throw new Error(`there is no such file. ${error.issues[0].message}`);
      if (found.size > MAX_ASSET_BYTES) throw new Error(`it is larger than ${MAX_ASSET_BYTES} bytes`);
      read[name] = await readAsset(file, reader);
    } catch (cause) {
      throw new InputError(`Cannot use ${value} as the ${name}: ${messageOf(cause)}.`);
    }
  }
  return read;
}

async function readAsset(file: string, reader: AssetReader): Promise<Asset> {
  const content = await reader(await readFile(file));
  return { hash: contentHash(JSON.stringify(content)), content };
}

/** For showing an option: an asset's hash, or any other value as it is. */
export const briefly = (value: unknown): unknown =>
  typeof value === 'object' && value !== null && 'hash' in value && 'content' in value ? `file ${value.hash}` : value;
