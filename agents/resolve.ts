import { randomUUID } from 'node:crypto';
import { existsSync, lstatSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { parse } from 'shell-quote';
import { InputError, isInputError, messageOf, unknownName } from '../core/errors.js';
import { isWindows } from '../core/node/platform.js';
import type { Seat } from './agent.js';
import { fingerprint, isFile } from './fingerprint.js';
import { mapParts, namesIn } from './mixed.js';
import { checkFit, contentHash } from './onnx/fit.js';
import './onnx/telemetry.js';
import { shippedBuilds } from './onnx/shipped.js';
import { scriptedBots, scriptedHash } from './scripted/game-bots.js';
import { ARCHIVE, entryOf, findProgram, MANIFEST, sourceAt, type SourceAtPath } from './sources.js';
import type { AgentSpec } from './spec.js';

export type { AgentSpec };

/** The names that need no file. */
export const builtInAgents = (arenaId: string): string[] =>
  Object.keys({ ...scriptedBots(arenaId), ...shippedBuilds(arenaId) });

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
  mapParts(await findAgent(label, seat), (bot) => vet(bot, seat));

/** The same, unvetted. */
export function findAgent(label: string, seat: Seat): Promise<AgentSpec> {
  const names = namesIn(label);
  return names.length > 1 ? mixedAgent(label, names, seat) : findBot(label, seat);
}

/** Neighbours of one name are one bot. */
async function mixedAgent(label: string, names: readonly string[], seat: Seat): Promise<AgentSpec> {
  const refusal = (reason: string): Error => new InputError(`"${label}" names bots that share a side. ${reason}`);
  const firsts = [...names.keys()].filter((index) => names[index] !== names[index - 1]);
  const counts = firsts.map((first, index) => (firsts[index + 1] ?? names.length) - first);
  const parts = await Promise.all(firsts.map((first) => findBot(names[first], seat))).catch((error: unknown) => {
    throw isInputError(error) ? refusal(error.message) : error;
  });
  if (parts.some(({ kind }) => kind === 'remote')) throw refusal('A remote bot needs a side of its own.');
  if (seat.players > 0 && names.length > seat.players)
    throw refusal(`They need ${names.length} players, and the side has ${seat.players}.`);
  const hash = contentHash(JSON.stringify([parts.map((bot) => bot.hash), counts]));
  return { kind: 'mixed', parts, counts, label, hash, stamps: Object.assign({}, ...parts.map(({ stamps }) => stamps)) };
}

async function findBot(label: string, seat: Seat): Promise<AgentSpec> {
  const builtIn = builtInAgents(seat.arena);
  const builds = shippedBuilds(seat.arena);
  if (Object.hasOwn(builds, label)) return onnxAgent(label, builds[label], seat);
  if (builtIn.includes(label)) return { kind: 'scripted', name: label, label, hash: scriptedHash(seat.arena, label) };
  if (label.startsWith('remote:')) return remoteAgent(label);
  if (label.startsWith('cmd:')) return commandAgent(label);

  const path = botAt(resolve(label));
  if (label === '' || !existsSync(path)) {
    if (/[/\\.]/.test(label)) throw new InputError(`There is no bot at ${path}.`);
    throw unknownName(`${seat.arena} bot`, label, builtIn);
  }
  if (ARCHIVE.test(path) && isFile(path)) return archivedAgent(label, path, seat);
  const folder = statSync(path).isDirectory() ? path : undefined;
  const source = sourceAt(path);
  if (source.kind === 'onnx') return { ...(await onnxAgent(label, source.path, seat)), folder };
  return { ...source, label, folder, ...fingerprint(source.kind, [path]) };
}

async function archivedAgent(label: string, archive: string, seat: Seat): Promise<AgentSpec> {
  const { extractTemporarily, onlyBot } = await import('./bundles/extract.js');
  const root = await extractTemporarily(archive);
  try {
    const { folder, source } = onlyBot(root);
    return await extractedAgent(label, source, folder, seat);
  } catch (error) {
    throw new InputError(messageOf(error).replaceAll(root, archive));
  }
}

/** All that came with it is in its folder, so no path that its code names is looked up. */
export async function extractedAgent(
  label: string,
  source: SourceAtPath,
  folder: string,
  seat: Seat,
): Promise<AgentSpec> {
  if (source.kind === 'onnx') return { ...(await onnxAgent(label, source.path, seat)), folder };
  return { ...source, label, folder, hash: fingerprint(source.kind, [folder], () => false).hash };
}

/** A build may also be named by its manifest, or by the folder of the run that is training it. */
export function botAt(path: string): string {
  if (basename(path) === MANIFEST && existsSync(path)) return dirname(path);
  const latest = join(path, 'agent');
  // A link could lead from one entrant's folder to another's build.
  const holdsBuild = existsSync(join(latest, MANIFEST)) && !lstatSync(latest).isSymbolicLink();
  return holdsBuild && entryOf(path) === undefined ? latest : path;
}

async function onnxAgent(label: string, path: string, seat: Seat): Promise<AgentSpec> {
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
  // On Windows a backslash is part of a path, and the shell's escape is the caret.
  const words = parse(label.slice('cmd:'.length), expand, { escape: isWindows() ? '^' : '\\' }).map((word) => {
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

export const isFolderBelowHere = (path: string): boolean =>
  path.startsWith(process.cwd() + sep) && statSync(path).isDirectory();
