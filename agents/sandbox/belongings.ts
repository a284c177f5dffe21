// Which files are a bot's own: all that a sandbox shows it, and all that a bundle carries.
import { existsSync, lstatSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, parse, relative, sep } from 'node:path';
import { InputError } from '../../core/errors.js';
import { isFile, NOT_THE_BOT, SOURCE, withFilesMentioned } from '../fingerprint.js';
import type { AgentSpec } from '../resolve.js';
import { ARCHIVE, ENTRY_FILES, extensionOf } from '../sources.js';
import type { Belongings } from './sandbox.js';

/** Each is a mount of its own, and many mounts are slow. */
const MAX_BELONGINGS = 256;
/** Fewer kinds than a bot's hash covers, since a .zip or a .csv beside it may be a hand-in or the grades. */
const COMPANION = /\.([cm]?[jt]s|py|json|ya?ml|onnx|data|pt|pth|th|np[yz]|pkl|safetensors|bin|wasm)$/i;
/** Grades and credentials are kept in these formats too, so they need a name that says otherwise. */
const mayBePrivate = (path: string): boolean =>
  /\.(json|ya?ml)$/i.test(path) && !/weight|param|coef|model|policy/i.test(basename(path));
const DEFINES_BOT = /createAgent|create_agent|class\s+Team\b|@touchline /;

/** By their names alone. A folder is within itself. On Windows, the way to another drive is a whole path. */
export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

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
  const beside = spec.folder ? [] : await Promise.all(files.map((file) => companionsOf(file, spec)));
  const paths = [...new Set([...wholeFolders.flatMap(entriesOf), ...files, ...beside.flatMap(({ own }) => own)])];
  if (paths.length > MAX_BELONGINGS) {
    throw new InputError(
      `${spec.label} has more than ${MAX_BELONGINGS} files side by side. Move some into subfolders.`,
    );
  }
  return { folder, paths, withheld: beside.flatMap(({ withheld }) => withheld) };
}

export const folderOf = (path: string): string => (isFile(path) ? dirname(path) : path);

/** Leaves out hidden files, since .git and .env may hold a grader's token. */
function entriesOf(folder: string): string[] {
  return readdirSync(folder)
    .filter((name) => !NOT_THE_BOT.test(name))
    .map((name) => join(folder, name))
    .filter((path) => staysWithin(folder, path) && (isFile(path) || statSync(path).isDirectory()));
}

/** Follows links to files in the bot's folder, and no others. */
export function filesAt(path: string, folder: string): string[] {
  if (!lstatSync(path).isDirectory()) return isFile(path) && staysWithin(folder, path) ? [path] : [];
  return readdirSync(path).flatMap((name) => (NOT_THE_BOT.test(name) ? [] : filesAt(join(path, name), folder)));
}

/**
 * A single file gets the code and weights beside it that are named after it. It gets others that it names only if no
 * other bot is there, since they could be that bot's, and only if they are plainly code or weights.
 */
async function companionsOf(file: string, { isSendersOwn }: AgentSpec): Promise<Record<'own' | 'withheld', string[]>> {
  const [folder, self] = [dirname(file), basename(file)];
  const entries = readdirSync(folder).filter((name) => !NOT_THE_BOT.test(name) && name !== 'node_modules');
  const isHandIn = (name: string): boolean =>
    ARCHIVE.test(name) || (extensionOf(name) === '.onnx' && stemOf(name) !== stemOf(self));
  const others = entries.filter(
    (name) => name !== self && ((!isSendersOwn && isHandIn(name)) || isBot(join(folder, name))),
  );
  const ownerOf = (entry: string): string | undefined => namesakeOf(entry, [self, ...others]);

  const withheld = new Set<string>();
  const isOwn = (path: string): boolean => {
    if (!staysWithin(folder, path)) return false;
    const name = relative(realpathSync(folder), realpathSync(path));
    const [entry] = name.split(sep);
    if (NOT_THE_BOT.test(entry)) return false;
    const owner = ownerOf(entry) ?? (isSendersOwn || (others.length === 0 && !mayBePrivate(name)) ? self : undefined);
    if (owner !== self) withheld.add(name);
    return owner === self;
  };

  let own: string[];
  if (extensionOf(file) === '.onnx') {
    const { inspectModel } = await import('../onnx/format.js');
    const { externalPaths } = inspectModel(readFileSync(file));
    own = externalPaths.map((name) => join(folder, name)).filter(isOwn);
  } else {
    const follows = (path: string): boolean => COMPANION.test(path) && isFile(path) && isOwn(path);
    const namesakes = entries.filter((name) => !SOURCE.test(name) && ownerOf(name) === self);
    own = withFilesMentioned([file, ...namesakes.map((name) => join(folder, name)).filter(follows)], follows);
  }
  return { own, withheld: [...withheld] };
}

const stemOf = (name: string): string => parse(name).name;

/** The bot that an entry is, or is named after as bob_weights.pt is after bob.py. */
const namesakeOf = (entry: string, bots: readonly string[]): string | undefined =>
  bots
    .filter((bot) => entry.startsWith(stemOf(bot)) && /^([._-]|$)/.test(entry.slice(stemOf(bot).length)))
    .sort((a, b) => stemOf(b).length - stemOf(a).length || Number(b === entry) - Number(a === entry))[0];

function isBot(path: string): boolean {
  if (!isFile(path)) return ENTRY_FILES.some((name) => isFile(join(path, name)) && isBot(join(path, name)));
  if (!SOURCE.test(path)) return basename(path) === 'agent.json';
  const source = readFileSync(path, 'utf8');
  return DEFINES_BOT.test(source) || (/export\s+default|module\.exports/.test(source) && /\bact\b/.test(source));
}
