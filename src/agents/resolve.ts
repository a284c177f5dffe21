import { randomUUID } from 'node:crypto';
import { existsSync, lstatSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, extname, join, resolve, sep } from 'node:path';
import { parse } from 'shell-quote';
import which from 'which';
import { InputError, unknownName } from '../common/errors.js';
import type { Seat } from './agent.js';
import { fingerprint, isFile, type Fingerprint } from './fingerprint.js';
import { checkFit } from './onnx/fit.js';
import './onnx/telemetry.js';
import { shippedBuilds } from './onnx/shipped.js';
import type { Sandbox } from './sandbox/sandboxed.js';
import { scriptedBots } from './scripted/registry.js';

/** Where an agent comes from. It is plain data, so it travels to workers. */
export type AgentSource =
  | { readonly kind: 'scripted' | 'remote'; readonly name: string }
  | { readonly kind: 'javascript'; readonly path: string }
  /** A build's folder or an .onnx file. */
  | { readonly kind: 'onnx'; readonly path: string }
  | { readonly kind: 'python'; readonly path: string; readonly interpreter: string }
  /** `variables` are those of our environment that were expanded into the command. */
  | { readonly kind: 'command'; readonly command: readonly string[]; readonly variables?: readonly string[] };

export type AgentSpec = AgentSource &
  Fingerprint & {
    /** The argument as the user typed it. */
    readonly label: string;
    /** Keeps its results apart from those of any other entrant with the same hash. */
    readonly owner?: string;
    /** A folder that is all the bot's own. */
    readonly folder?: string;
    /** Present if the bot must run in one. */
    readonly sandbox?: Sandbox;
  };

const MANIFEST = 'agent.json';
const JAVASCRIPT = ['.ts', '.mts', '.js', '.mjs', '.cjs'];
export const BOT_EXTENSIONS = [...JAVASCRIPT, '.py', '.onnx'];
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

/** The names that need no file. */
export async function builtInAgents(arenaId: string): Promise<string[]> {
  return Object.keys({ ...(await scriptedBots(arenaId)), ...shippedBuilds(arenaId) });
}

/** Runs a network once, so that one which cannot play is refused before any match. */
export async function tryOut(spec: AgentSpec, seat: Seat): Promise<AgentSpec> {
  if (spec.kind === 'onnx') await (await import('./onnx/load-policy.js')).loadPolicy(spec.path, seat);
  return spec;
}

let vet = tryOut;

/** Replaces `tryOut` for the whole thread, so that no way of entering a bot gets round `--sandbox`. */
export function vetEveryAgent(check: typeof tryOut): void {
  vet = check;
}

/** Finds what an AGENT argument means for a seat, and vets it. It runs none of the user's code. */
export const resolveAgent = async (label: string, seat: Seat): Promise<AgentSpec> =>
  vet(await findAgent(label, seat), seat);

/** The same, unvetted. */
export async function findAgent(label: string, seat: Seat): Promise<AgentSpec> {
  const builtIn = await builtInAgents(seat.arena);
  const builds = shippedBuilds(seat.arena);
  if (Object.hasOwn(builds, label)) return onnxAgent(label, builds[label], seat);
  if (builtIn.includes(label)) return { kind: 'scripted', name: label, label, hash: `built-in:${label}` };
  if (label.startsWith('remote:')) return remoteAgent(label);
  if (label.startsWith('cmd:')) return commandAgent(label);

  const path = botAt(resolve(label));
  if (label === '' || !existsSync(path)) {
    if (/[/\\.]/.test(label)) throw new InputError(`There is no bot at ${path}.`);
    throw unknownName(`${seat.arena} bot`, label, builtIn);
  }
  const folder = statSync(path).isDirectory() ? path : undefined;
  const source = folder ? folderSource(folder) : fileSource(path);
  if (source.kind === 'onnx') return { ...(await onnxAgent(label, source.path, seat)), folder };
  return { ...source, label, folder, ...fingerprint(source.kind, [path]) };
}

/** A build may also be named by its manifest, or by the folder of the run that is training it. */
function botAt(path: string): string {
  if (basename(path) === MANIFEST && existsSync(path)) return dirname(path);
  const latest = join(path, 'agent');
  // A link could lead from one entrant's folder to another's build.
  const holdsBuild = existsSync(join(latest, MANIFEST)) && !lstatSync(latest).isSymbolicLink();
  return holdsBuild && entryOf(path) === undefined ? latest : path;
}

export async function onnxAgent(label: string, path: string, seat: Seat): Promise<AgentSpec> {
  const { readPolicyFile } = await import('./onnx/policy-file.js');
  const { subject, fit, hash } = readPolicyFile(path);
  checkFit(subject, fit, seat);
  return { kind: 'onnx', path, label, hash };
}

export function remoteAgent(label: string): AgentSpec {
  const name = label.slice('remote:'.length);
  if (name === '') throw new InputError('"remote:" needs a name after it, as in remote:mine.');
  // Whoever joins under this name another time may be another bot.
  return { kind: 'remote', name, label, hash: label, owner: randomUUID() };
}

function commandAgent(label: string): AgentSpec {
  const variables: string[] = [];
  const expand = (name: string): string | undefined => {
    variables.push(name);
    return process.env[name];
  };
  const words = parse(label.slice('cmd:'.length), expand).map((word) => {
    if (typeof word === 'string') return word;
    if ('pattern' in word) return word.pattern;
    throw new InputError(
      `"${label}" is a program and its arguments, run without a shell. For one, use cmd:sh -c '...'.`,
    );
  });
  if (words.length === 0) throw new InputError('"cmd:" needs a program after it, as in "cmd:./bot --fast".');
  const program = findProgram(words[0], `in "${label}"`);
  const args = words.slice(1);
  // A program found on the path is an interpreter, not the bot.
  const paths = (/[/\\]/.test(words[0]) ? words : args).filter(existsSync).map((word) => resolve(word));
  // A folder that comes first is the bot, as in "node ./mine". Any other may be where it writes.
  const own = paths.filter((path, index) => isFile(path) || (index === 0 && isFolderBelowHere(path)));
  return { kind: 'command', command: [program, ...args], variables, label, ...fingerprint(words.join('\n'), own) };
}

const isFolderBelowHere = (path: string): boolean =>
  path.startsWith(process.cwd() + sep) && statSync(path).isDirectory();

function findProgram(name: string, where: string): string {
  const found = which.sync(name, { nothrow: true });
  if (found === null) throw new InputError(`Cannot run "${name}" ${where}: it was not found, or is not executable.`);
  return resolve(found);
}

export const findPython = (): string =>
  findProgram(process.env.TOUCHLINE_PYTHON || 'python3', 'for Python bots (see TOUCHLINE_PYTHON)');

type SourceAtPath = Extract<AgentSource, { path: string }>;

const pythonSource = (path: string): SourceAtPath => ({ kind: 'python', path, interpreter: findPython() });

export function fileSource(path: string): SourceAtPath {
  const extension = extname(path);
  if (JAVASCRIPT.includes(extension)) return { kind: 'javascript', path };
  if (extension === '.onnx') return { kind: 'onnx', path };
  if (extension === '.py') return pythonSource(path);
  throw new InputError(`${path} is not a .ts, .js, .mjs, .py or .onnx file. To run a program, write cmd:${path}.`);
}

/** The file that makes a folder a bot, if one does. */
export const entryOf = (folder: string): string | undefined =>
  [...packageMain(folder), ...ENTRY_FILES].find((name) => existsSync(join(folder, name)));

export function folderSource(folder: string): SourceAtPath {
  const entry = entryOf(folder);
  if (entry === undefined) throw new InputError(`${folder} is not a bot: it has none of ${ENTRY_FILES.join(', ')}.`);
  if (entry === MANIFEST) return { kind: 'onnx', path: folder };
  return entry.endsWith('.py') ? pythonSource(folder) : fileSource(join(folder, entry));
}

function packageMain(folder: string): string[] {
  const manifest = join(folder, 'package.json');
  if (!existsSync(manifest)) return [];
  try {
    const { main } = JSON.parse(new TextDecoder().decode(readFileSync(manifest)));
    return typeof main === 'string' ? [main] : [];
  } catch (error) {
    throw new InputError(`${manifest} is not valid JSON: ${(error as Error).message}`);
  }
}
