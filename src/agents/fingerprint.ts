import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync, type Stats } from 'node:fs';
import { basename, join } from 'node:path';
import { pathsMentioned } from './mentions.js';

export const SOURCE = /\.([cm]?[jt]s|py)$/;
const OTHER_CODE = /\.([jt]sx|wasm|node|so|dylib|dll|pyd|jar|class|sh|rb|lua|jl)$/;
const NETWORK = /\.(onnx|pt|pth|th|jit|ckpt|safetensors|h5|keras|tflite|pb|gguf|zip)$/;
const DATA = /\.(json|ya?ml|toml|ini|cfg|data|np[yz]|pkl|pickle|joblib|msgpack|bin)$/;
/** Other text is more often a log that the bot writes, which must not make it a new bot in every run. */
const NUMBERS_AS_TEXT = /(weight|param|coef|model|policy|config|setting|table).*\.(txt|[ct]sv|dat)$/i;
/** What lies in a bot's folder without being part of it. */
export const NOT_THE_BOT = /^(\.|__pycache__$|venv$|runs$)/;
const EXECUTABLE = 0o111;

export interface Fingerprint {
  /** Changes when the bot does. */
  readonly hash: string;
  /** When each file of code or of a network was last written. Data files are left out, as a bot may write its own. */
  readonly written?: Readonly<Record<string, number>>;
}

function statsOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

export const isFile = (path: string): boolean => statsOf(path)?.isFile() ?? false;

/** Names a bot by its content: the given text, and the code, weights and settings of the given files and folders. */
export function fingerprint(
  text: string,
  paths: readonly string[],
  follows: (file: string) => boolean = counts,
): Fingerprint {
  const files = paths.flatMap((path) => (isFile(path) ? [path] : filesUnder(path)));
  const hash = createHash('sha256').update(text);
  const written: Record<string, number> = {};
  for (const file of withFilesMentioned(files, follows)) {
    const { mtimeMs, mode } = statSync(file);
    if (isCodeOrNetwork(file) || (mode & EXECUTABLE && !counts(file))) written[file] = mtimeMs;
    const content = readFileSync(file);
    hash.update(`\n${content.length}\n`).update(content);
  }
  return { hash: hash.digest('hex').slice(0, 16), written };
}

/** A file that has been written or removed since the fingerprint was taken, if there is one. */
export const fileChangedSince = ({ written = {} }: Fingerprint): string | undefined =>
  Object.keys(written).find((file) => statsOf(file)?.mtimeMs !== written[file]);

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

const isCodeOrNetwork = (file: string): boolean =>
  SOURCE.test(file) || OTHER_CODE.test(file) || NETWORK.test(file) || basename(file) === 'agent.json';

const counts = (file: string): boolean =>
  isCodeOrNetwork(file) || DATA.test(file) || NUMBERS_AS_TEXT.test(basename(file));

function filesUnder(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !NOT_THE_BOT.test(name) && name !== 'node_modules')
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => (entry.isDirectory() ? filesUnder(join(folder, entry.name)) : [join(folder, entry.name)]))
    .filter((file) => counts(file) && isFile(file));
}
