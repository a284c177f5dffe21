import { readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { InputError, messageOf } from '../core/errors.js';
import { isMotionFile } from './formats/read.js';

export interface FoundFile {
  readonly file: string;
  /** Its path within the folder that was searched, with forward slashes. */
  readonly name: string;
}

export interface RefusedFile {
  readonly file: string;
  readonly message: string;
}

/** The given files, and the motion files at any depth in the given folders, each once and in a fixed order. */
export function findMotionFiles(paths: readonly string[]): { found: FoundFile[]; refused: RefusedFile[] } {
  const found: FoundFile[] = [];
  const refused: RefusedFile[] = [];
  const seen = new Set<string>();
  const visit = (file: string, within: readonly string[]): void => {
    const isGiven = within.length === 0;
    try {
      const isFolder = statSync(file, { throwIfNoEntry: isGiven || isMotionFile(file) })?.isDirectory();
      if (!isFolder && !isGiven && !isMotionFile(file)) return;
      const real = realpathSync(file);
      if (seen.has(real)) return;
      seen.add(real);
      if (!isFolder) found.push({ file, name: isGiven ? basename(file) : within.join('/') });
      // Hidden files include the `._walk.bvh` stubs that macOS leaves beside real ones.
      else for (const name of readdirSync(file).sort()) if (name[0] !== '.') visit(join(file, name), [...within, name]);
    } catch (error) {
      refused.push({ file, message: `Cannot read ${file}: ${messageOf(error)}.` });
    }
  };
  for (const path of paths) visit(path, []);
  if (found.length > 0) return { found, refused };
  throw new InputError(refused[0]?.message ?? `There are no .amc or .bvh files in ${paths.join(', ')}.`);
}
