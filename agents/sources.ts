// What kind of bot a file or a folder is.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { extname, join, resolve } from 'node:path';
import which from 'which';
import { InputError, orRefuse } from '../core/errors.js';
import { isWindows } from '../core/node/platform.js';
import { isFile, SOURCE } from './fingerprint.js';

/** Where an agent comes from. It is plain data, so it travels to workers. */
export type AgentSource =
  | { readonly kind: 'scripted' | 'remote'; readonly name: string }
  | { readonly kind: 'javascript'; readonly path: string }
  /** A build's folder or an .onnx file. */
  | { readonly kind: 'onnx'; readonly path: string }
  | { readonly kind: 'python'; readonly path: string; readonly interpreter: string }
  /** `variables` are those of our environment that were expanded into the command. */
  | { readonly kind: 'command'; readonly command: readonly string[]; readonly variables?: readonly string[] };

export const MANIFEST = 'agent.json';
const JAVASCRIPT = ['.ts', '.mts', '.js', '.mjs', '.cjs'];
export const BOT_EXTENSIONS = [...JAVASCRIPT, '.py', '.onnx'];
export const ARCHIVE = /\.(zip|tar|tar\.gz|tgz)$/i;
export const extensionOf = (path: string): string => extname(path).toLowerCase();
/** What makes a folder a bot, in order of precedence. */
export const ENTRY_FILES = [
  'agent.ts',
  'agent.js',
  'agent.mjs',
  '__init__.py',
  'player.py',
  'agent.py',
  'index.ts',
  'index.js',
  MANIFEST,
];

export function findProgram(name: string, where: string): string {
  const found = which.sync(name, { nothrow: true });
  if (found === null) throw new InputError(`Cannot run "${name}" ${where}: it was not found, or is not executable.`);
  if (isWindows() && /\.(bat|cmd)$/i.test(found))
    throw new InputError(`Cannot run "${name}" ${where}: a batch file needs a shell. Name the program that it starts.`);
  return resolve(found);
}

const FOR_PYTHON_BOTS = 'for Python bots (see TOUCHLINE_PYTHON)';
/** -I keeps the working folder, which may hold someone's bot, off the import path. */
const IS_RECENT_PYTHON = ['-I', '-S', '-c', 'import sys; sys.exit(sys.version_info < (3, 9))'];

/** By the path that they were found on. */
const pythons = new Map<string | undefined, string>();

export function findPython(): string {
  const { TOUCHLINE_PYTHON, PATH } = process.env;
  if (TOUCHLINE_PYTHON) return findProgram(TOUCHLINE_PYTHON, FOR_PYTHON_BOTS);
  if (!pythons.has(PATH)) pythons.set(PATH, firstWorkingPython());
  return pythons.get(PATH)!;
}

/** Each is tried, since `python` may be Python 2, and Windows and macOS have stubs that only offer to install it. */
function firstWorkingPython(): string {
  // A virtual environment on Windows has no python3.
  const names = isWindows() ? ['python', 'py', 'python3'] : ['python3', 'python'];
  const options = { stdio: 'ignore', env: process.env, windowsHide: true } as const;
  const name = names.find((program) => spawnSync(program, IS_RECENT_PYTHON, options).status === 0);
  if (!name) throw new InputError(`Cannot find Python 3.9 or later as ${names.join(' or ')} ${FOR_PYTHON_BOTS}.`);
  // The Microsoft Store's Python is a kind of link that can be run but not examined.
  const found = which.sync(name, { nothrow: true });
  return found === null ? name : resolve(found);
}

export type SourceAtPath = Extract<AgentSource, { path: string }>;

const pythonSource = (path: string): SourceAtPath => ({ kind: 'python', path, interpreter: findPython() });

export const sourceAt = (path: string): SourceAtPath => (isFile(path) ? fileSource(path) : folderSource(path));

function fileSource(path: string): SourceAtPath {
  const extension = extensionOf(path);
  if (JAVASCRIPT.includes(extension)) return { kind: 'javascript', path };
  if (extension === '.onnx') return { kind: 'onnx', path };
  if (extension === '.py') return pythonSource(path);
  throw new InputError(
    `${path} is not a .ts, .js, .mjs, .py, .onnx or .zip file. To run a program, write cmd:${path}.`,
  );
}

/** The file that makes a folder a bot, if one does. */
export function entryOf(folder: string): string | undefined {
  const exact = [...packageMain(folder), ...ENTRY_FILES].find((name) => existsSync(join(folder, name)));
  return exact ?? readdirSync(folder).find((name) => SOURCE.test(name) && ENTRY_FILES.includes(name.toLowerCase()));
}

function folderSource(folder: string): SourceAtPath {
  const entry = entryOf(folder);
  if (entry === undefined) throw new InputError(`${folder} is not a bot: it has none of ${ENTRY_FILES.join(', ')}.`);
  if (entry === MANIFEST) return { kind: 'onnx', path: folder };
  return entry.endsWith('.py') && entry === entry.toLowerCase()
    ? pythonSource(folder)
    : fileSource(join(folder, entry));
}

function packageMain(folder: string): string[] {
  const manifest = join(folder, 'package.json');
  if (!existsSync(manifest)) return [];
  const read = (): { main?: unknown } => Object(JSON.parse(new TextDecoder().decode(readFileSync(manifest))));
  const { main } = orRefuse(`${manifest} is not valid JSON`, read);
  return typeof main === 'string' ? [main] : [];
}
