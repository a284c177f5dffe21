import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';

const SOURCE = /\.([cm]?[jt]s|py)$/;
const DATA = /\.(json|ya?ml|onnx|data|pt|pth|th|np[yz]|pkl|safetensors|bin|wasm)$/;
const NOT_THE_BOT = /^(\.|node_modules$|__pycache__$|venv$|runs$)/;
/** A quoted path, or a module in a Python import. */
const MENTION = /["'`]([\w./-]{1,200})["'`]|^[ \t]*(?:from|import)[ \t]+([\w.]{1,200})/gm;

const isFile = (path: string): boolean => {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
};

/** Names a bot by its content: the given text, and the code and weights of the given files and folders. */
export function fingerprint(text: string, paths: readonly string[]): string {
  const files = new Set(paths.flatMap((path) => (isFile(path) ? [path] : filesUnder(path))));
  const hash = createHash('sha256').update(text);
  // A set's iterator also visits what is added on the way.
  for (const file of files) {
    const content = readFileSync(file);
    hash.update(`\n${content.length}\n`).update(content);
    if (SOURCE.test(file)) for (const mentioned of filesMentioned(file, content.toString())) files.add(mentioned);
  }
  return hash.digest('hex').slice(0, 16);
}

const counts = (file: string): boolean => SOURCE.test(file) || DATA.test(file);

function filesUnder(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !NOT_THE_BOT.test(name))
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => (entry.isDirectory() ? filesUnder(join(folder, entry.name)) : [join(folder, entry.name)]))
    .filter((file) => counts(file) && isFile(file));
}

/** The files near a source file that it names: its imports, and the weights that it loads. */
function filesMentioned(file: string, source: string): string[] {
  const spellings = [...source.matchAll(MENTION)].flatMap(([, quoted, module]) => {
    if (quoted) return [quoted, `${quoted}.ts`, `${quoted}.js`, quoted.replace(/js$/, 'ts')];
    const path = `./${module.replaceAll('.', '/')}`;
    return [`${path}.py`, `${path}/__init__.py`];
  });
  return [...new Set(spellings)]
    .map((path) => resolve(dirname(file), path))
    .filter((path) => counts(path) && isFile(path));
}
