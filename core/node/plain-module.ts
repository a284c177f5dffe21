// Module hooks run on a thread of their own, which takes longer to start than a short match takes to play.
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';

export const LIBRARY = /^touchline(\/|$)/;
export const MODULE_SYNTAX = /^\s*(import\s*[\w{*'"]|export\s)|\bexport\s+default\b/m;
const SPECIFIER = /\b(?:from|import)\s*['"]([^'"\n]*)/g;
/** A dynamic import, a call to resolve one, or a comment that may hide a specifier. */
const UNREADABLE_IMPORT = /\bimport\s*(\(|\.(?!meta\.(url|dirname|filename)\b))|\b(from|import)\s*\/[/*]/;

/** Whether Node by itself loads this file, and all that it imports, as the hooks would. In any doubt, it is false. */
export function isPlainModule(file: string, seen = new Set<string>()): boolean {
  if (seen.has(file)) return true;
  seen.add(file);
  try {
    if (!file.endsWith('.mjs') && !(file.endsWith('.js') && mayHoldModules(dirname(file)))) return false;
    const text = readFileSync(file, 'utf8');
    if (!MODULE_SYNTAX.test(text) || UNREADABLE_IMPORT.test(text)) return false;
    return [...text.matchAll(SPECIFIER)].every(([, specifier]) =>
      specifier.startsWith('.') ? isPlainModule(resolve(dirname(file), specifier), seen) : !LIBRARY.test(specifier),
    );
  } catch {
    return false;
  }
}

/** Whether it is plain, and imports no other file of the user's. */
export function isLoneModule(file: string): boolean {
  const seen = new Set<string>();
  return isPlainModule(file, seen) && seen.size === 1;
}

/** Outside any package, Node tells a module by its syntax in every version that can `require` one. */
function mayHoldModules(folder: string): boolean {
  const manifest = join(folder, 'package.json');
  if (existsSync(manifest)) return JSON.parse(readFileSync(manifest, 'utf8')).type === 'module';
  return dirname(folder) === folder ? process.features.require_module : mayHoldModules(dirname(folder));
}
