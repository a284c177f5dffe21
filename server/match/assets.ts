import { readFile, stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { contentHash } from '../../agents/onnx/fit.js';
import type { Arena, Options } from '../../core/arena.js';
import type { Asset, AssetReader } from '../../core/asset.js';
import { InputError, messageOf } from '../../core/errors.js';

export const MAX_ASSET_BYTES = 4 * 1024 * 1024;

/**
 * Puts an asset in place of each option that names a file, relative to `folder`. Call it only with what the machine's own
 * user gave: options from the network must never reach it.
 */
export async function withAssets(arena: Arena, options: Options = {}, folder = '.'): Promise<Options> {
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
