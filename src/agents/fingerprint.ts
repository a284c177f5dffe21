import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';

export const SOURCE = /\.([cm]?[jt]s|py)$/;
const DATA = /\.(json|ya?ml|onnx|data|pt|pth|th|np[yz]|pkl|safetensors|bin|wasm)$/;
/** What lies in a bot's folder without being part of it. */
export const NOT_THE_BOT = /^(\.|__pycache__$|venv$|runs$)/;
/** A quoted path, or a module in a Python import. */
const MENTION = /["'`]([\w./-]{1,200})["'`]|^[ \t]*(?:from|import)[ \t]+([\w.]{1,200})/gm;

export const isFile = (path: string): boolean => {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
};

/** Names a bot by its content: the given text, and the code and weights of the given files and folders. */
export function fingerprint(text: string, paths: readonly string[], follows?: (file: string) => boolean): string {
  const files = paths.flatMap((path) => (isFile(path) ? [path] : filesUnder(path)));
  const hash = createHash('sha256').update(text);
  for (const file of withFilesMentioned(files, follows)) {
    const content = readFileSync(file);
    hash.update(`\n${content.length}\n`).update(content);
  }
  return hash.digest('hex').slice(0, 16);
}

/** Adds the files that these name, and that those name in turn, as far as `follows` lets it. */
export function withFilesMentioned(start: readonly string[], follows = (_file: string) => true): string[] {
  const files = new Set(start);
  // A set's iterator also visits what is added on the way.
  for (const file of files) {
    if (!SOURCE.test(file)) continue;
    for (const path of pathsMentioned(file)) if (counts(path) && follows(path) && isFile(path)) files.add(path);
  }
  return [...files];
}

const counts = (file: string): boolean => SOURCE.test(file) || DATA.test(file);

function filesUnder(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !NOT_THE_BOT.test(name) && name !== 'node_modules')
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => (entry.isDirectory() ? filesUnder(join(folder, entry.name)) : [join(folder, entry.name)]))
    .filter((file) => counts(file) && isFile(file));
}

/** The paths that a source file may mean: its imports, and the weights that it loads. */
function pathsMentioned(file: string): string[] {
  const spellings = [...readFileSync(file, 'utf8').matchAll(MENTION)].flatMap(([, quoted, module]) => {
    if (quoted) return [quoted, `${quoted}.ts`, `${quoted}.js`, quoted.replace(/js$/, 'ts')];
    const path = `./${module.replaceAll('.', '/')}`;
    return [`${path}.py`, `${path}/__init__.py`];
  });
  return [...new Set(spellings)].map((path) => resolve(dirname(file), path));
}
