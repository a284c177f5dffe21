// Which files are a bot's own: all that a sandbox shows it, and all that a bundle carries.
import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, parse, relative, sep } from 'node:path';
import { InputError } from '../../common/errors.js';
import { isFile, NOT_THE_BOT, SOURCE, withFilesMentioned } from '../fingerprint.js';
import { ENTRY_FILES, type AgentSpec } from '../resolve.js';

/** Each is a mount of its own, and many mounts are slow. */
const MAX_BELONGINGS = 256;
/** Fewer kinds than a bot's hash covers, since a .zip or a .csv beside it may be a hand-in or the grades. */
const COMPANION = /\.([cm]?[jt]s|py|json|ya?ml|onnx|data|pt|pth|th|np[yz]|pkl|safetensors|bin|wasm)$/;
const DEFINES_BOT = /createAgent|create_agent|class\s+Team\b|@touchline /;

export interface Belongings {
  /** All of them lie in it. */
  readonly folder: string;
  /** Files, and folders that belong to the bot whole. */
  readonly paths: readonly string[];
}

/** By their names alone. A folder is within itself. */
export const isWithin = (folder: string, path: string): boolean => relative(folder, path).split(sep)[0] !== '..';

/** False for a link that is broken or leads out. */
export const staysWithin = (folder: string, path: string): boolean =>
  existsSync(path) && isWithin(folder, path) && isWithin(realpathSync(folder), realpathSync(path));

export function requireWithin(folder: string, path: string, label: string): void {
  if (!staysWithin(folder, path))
    throw new InputError(`${label} leads out of its folder, by ${relative(folder, path)}.`);
}

/** `named` are the files or folders that make the bot: its entry, or those in its command. */
export async function belongingsOf(spec: AgentSpec, named: readonly string[]): Promise<Belongings> {
  const folder = spec.folder ?? folderOf(named[0] ?? '/');
  for (const path of named) requireWithin(folder, path, spec.label);
  const files = named.filter(isFile);
  const wholeFolders = spec.folder ? [spec.folder] : named.filter((path) => !isFile(path));
  const beside = spec.folder ? [] : await Promise.all(files.map(companionsOf));
  const paths = [...new Set([...wholeFolders.flatMap(entriesOf), ...files, ...beside.flat()])];
  if (paths.length > MAX_BELONGINGS) {
    throw new InputError(
      `${spec.label} has more than ${MAX_BELONGINGS} files side by side. Move some into subfolders.`,
    );
  }
  return { folder, paths };
}

export const folderOf = (path: string): string => (isFile(path) ? dirname(path) : path);

/** Leaves out hidden files, since .git and .env may hold a grader's token. */
function entriesOf(folder: string): string[] {
  return readdirSync(folder)
    .filter((name) => !NOT_THE_BOT.test(name))
    .map((name) => join(folder, name))
    .filter((path) => staysWithin(folder, path) && (isFile(path) || statSync(path).isDirectory()));
}

/** The files that a single-file bot names, within its folder, but for those of the bots beside it. */
async function companionsOf(file: string): Promise<string[]> {
  const folder = dirname(file);
  const isOwn = (path: string): boolean =>
    staysWithin(folder, path) && !isNeighbours(file, relative(realpathSync(folder), realpathSync(path)).split(sep)[0]);
  if (!file.endsWith('.onnx')) return withFilesMentioned([file], (path) => COMPANION.test(path) && isOwn(path));
  const { inspectModel } = await import('../onnx/format.js');
  const { externalPaths } = inspectModel(readFileSync(file));
  return externalPaths.map((name) => join(folder, name)).filter(isOwn);
}

/** Whether an entry beside a bot is another bot, or is named after one as bob_weights.pt is after bob.py. */
function isNeighbours(file: string, entry: string): boolean {
  if (NOT_THE_BOT.test(entry)) return true;
  const folder = dirname(file);
  const stemOf = (name: string): string => parse(name).name;
  const [namesake] = readdirSync(folder)
    .filter((name) => entry.startsWith(stemOf(name)) && /^([._-]|$)/.test(entry.slice(stemOf(name).length)))
    .filter((name) => name === basename(file) || isBot(join(folder, name)))
    .sort((a, b) => stemOf(b).length - stemOf(a).length || Number(b === entry) - Number(a === entry));
  return namesake !== undefined && namesake !== basename(file);
}

function isBot(path: string): boolean {
  if (!isFile(path)) return ENTRY_FILES.some((name) => isFile(join(path, name)) && isBot(join(path, name)));
  if (!SOURCE.test(path)) return basename(path) === 'agent.json';
  const source = readFileSync(path, 'utf8');
  return DEFINES_BOT.test(source) || (/export\s+default|module\.exports/.test(source) && /\bact\b/.test(source));
}
