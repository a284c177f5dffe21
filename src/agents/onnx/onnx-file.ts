import { readFileSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import { InputError, messageOf } from '../../common/errors.js';
import { contentHash, type Fit } from './fit.js';
import { inspectModel } from './format.js';
import type { ModelOptions } from './model.js';

export interface OnnxFile extends Pick<ModelOptions, 'externalData'> {
  readonly bytes: Uint8Array;
  /** Covers the external data too. */
  readonly hash: string;
  /** Known only for a file that came out of a build. */
  readonly fit: Partial<Fit>;
}

/** An .onnx file, and the files beside it that hold its weights. */
export function readOnnxFile(path: string): OnnxFile {
  try {
    const bytes = readFileSync(path);
    const { metadata, externalPaths } = inspectModel(bytes);
    const externalData = externalPaths.map((name) => ({ path: name, data: readBeside(path, name) }));
    return {
      bytes,
      externalData,
      hash: contentHash(bytes, ...externalData.map(({ data }) => data)),
      fit: { arena: metadata['touchline.arena'], layout: metadata['touchline.layout'] },
    };
  } catch (error) {
    throw new InputError(`Cannot read ${path} as an ONNX model: ${messageOf(error)}`);
  }
}

function readBeside(path: string, name: string): Uint8Array {
  if (isAbsolute(name) || name.split(/[/\\]/).includes('..')) throw new Error(`its data ${name} is outside its folder`);
  return readFileSync(join(dirname(path), name));
}
