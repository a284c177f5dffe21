import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync, type Stats } from 'node:fs';
import { basename, join } from 'node:path';
import { pathsMentioned } from './mentions.js';

export const SOURCE = /\.([cm]?[jt]s|py)$/i;
const OTHER_CODE = /\.([jt]sx|wasm|node|so|dylib|dll|pyd|jar|class|sh|rb|lua|jl)$/;
export const NETWORK = /\.(onnx|pt|pth|th|jit|ckpt|safetensors|h5|keras|tflite|pb|gguf|zip)$/;
const DATA = /\.(json|ya?ml|toml|ini|cfg|data|np[yz]|pkl|pickle|joblib|msgpack|bin)$/;
/** Other text is more often a log that the bot writes, which must not make it a new bot in every run. */
const NUMBERS_AS_TEXT = /(weight|param|coef|model|policy|config|setting|table).*\.(txt|[ct]sv|dat)$/i;
/** What lies in a bot's folder without being part of it. */
export const NOT_THE_BOT = /^(\.|__pycache__$|venv$|runs$)/;

export interface Fingerprint {
  /** Changes when the bot does. */
  readonly hash: string;
  /** The stamp of each file that the hash covers. */
  readonly stamps?: Readonly<Record<string, string>>;
}

export function statsOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

export const isFile = (path: string): boolean => statsOf(path)?.isFile() ?? false;

/** Changes when a file is written, replaced or removed, even if its content is then put back. */
export function stampOf(path: string): string {
  const stats = statsOf(path);
  return stats?.isFile() ? `${stats.ino} ${stats.size} ${stats.mtimeMs}` : 'none';
}

/** Names a bot by its content: the given text, and the code, weights and settings of the given files and folders. */
export function fingerprint(
  text: string,
  paths: readonly string[],
  follows: (file: string) => boolean = counts,
): Fingerprint {
  const files = paths.flatMap((path) => (isFile(path) ? [path] : filesUnder(path)));
  const hash = createHash('sha256').update(text);
  const stamps: Record<string, string> = {};
  for (const file of withFilesMentioned(files, follows)) {
    stamps[file] = stampOf(file);
    const content = readFileSync(file);
    hash.update(`\n${content.length}\n`).update(content);
  }
  return { hash: hash.digest('hex').slice(0, 16), stamps };
}

/** Adds the files that these name, and that those name in turn, as far as `follows` lets it. */
export function withFilesMentioned(start: readonly string[], follows: (file: string) => boolean): string[] {
  const files = new Set(start);
  // A set's iterator also visits what is added on the way.
  for (const file of files) {
    if (!SOURCE.test(file)) continue;
    for (const path of pathsMentioned(file)) if (follows(path) && isFile(path)) files.add(path);
  }
  return [...files];
}

/** Whether a file's name makes it code, weights or settings. */
export const counts = (file: string): boolean =>
  [SOURCE, OTHER_CODE, NETWORK, DATA, NUMBERS_AS_TEXT].some((kind) => kind.test(basename(file).toLowerCase()));

export function filesUnder(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !NOT_THE_BOT.test(name) && name !== 'node_modules')
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => (entry.isDirectory() ? filesUnder(join(folder, entry.name)) : [join(folder, entry.name)]))
    .filter((file) => counts(file) && isFile(file));
}
