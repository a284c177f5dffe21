import { existsSync, readdirSync } from 'node:fs';
import { chmod, mkdir, mkdtemp, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, extname, join, posix, resolve } from 'node:path';
import { InputError, messageOf } from '../../common/errors.js';
import type { Seat } from '../agent.js';
import { fingerprint, isFile, NOT_THE_BOT } from '../fingerprint.js';
import {
  BOT_EXTENSIONS,
  ENTRY_FILES,
  entryOf,
  fileSource,
  folderSource,
  onnxAgent,
  type AgentSpec,
} from '../resolve.js';
import { requireWithin } from '../sandbox/belongings.js';
import { requireSandbox, sandboxed } from '../sandbox/sandboxed.js';
import { MODES, readTar, readTarGz, readZip, type Files } from './archive.js';
import { MAX_BUNDLE_BYTES, TOO_LARGE } from './limits.js';

/** A file as someone sent it. Its name says what kind it is. */
export interface Upload {
  readonly name: string;
  readonly bytes: Uint8Array;
  /** Which file is the bot, inside the top folder of an archive that `pack` made. By default it is looked for. */
  readonly entry?: string;
}

const READERS = { '.zip': readZip, '.tar.gz': readTarGz, '.tgz': readTarGz, '.tar': readTar };

/** Puts an untrusted archive or bot file in a new folder, and finds the bot. If that fails, the folder is gone again. */
export async function unpack(upload: Upload, folder: string, seat: Seat, label = upload.name): Promise<AgentSpec> {
  await requireSandbox();
  await extract(upload, folder);
  try {
    return await unpackedAgent(folder, seat, label, upload.entry);
  } catch (error) {
    await rm(folder, { recursive: true, force: true });
    // The sender has no use for this machine's paths.
    throw new InputError(messageOf(error).replaceAll(resolve(folder), upload.name));
  }
}

/** Makes `folder`, whole or not at all. */
export async function extract(upload: Upload, folder: string): Promise<void> {
  if (existsSync(folder)) throw new InputError(`Cannot unpack ${upload.name}: ${folder} exists already.`);
  let draft: string | undefined;
  try {
    const files = await filesOf(upload);
    await mkdir(dirname(folder), { recursive: true });
    draft = await mkdtemp(`${folder}.partial-`);
    await writeAll(files, draft);
    await rename(draft, folder);
  } catch (error) {
    if (draft) await rm(draft, { recursive: true, force: true });
    const reason = messageOf(error).replace(/\.$/, '');
    throw new InputError(`Cannot unpack ${upload.name}: ${draft ? reason.replaceAll(draft, '.') : reason}.`);
  }
}

async function filesOf({ name, bytes }: Upload): Promise<Files> {
  const [, read] = Object.entries(READERS).find(([ending]) => name.toLowerCase().endsWith(ending)) ?? [];
  // A tar is larger than what it holds, and its reader counts that.
  if (read !== readTar && bytes.length > MAX_BUNDLE_BYTES) throw new Error(TOO_LARGE);
  if (read) return read(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
  if (!BOT_EXTENSIONS.includes(extname(name))) {
    throw new Error(`its name must end in one of ${[...Object.keys(READERS), ...BOT_EXTENSIONS].join(', ')}`);
  }
  return new Map([[posix.basename(name.replaceAll('\\', '/')), { content: bytes, executable: false }]]);
}

/** Whatever the umask, since under root a sandboxed bot runs as nobody. */
async function writeAll(files: Files, root: string): Promise<void> {
  const folders = new Set<string>();
  for (const [name, { content, executable }] of files) {
    const path = join(root, name);
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, content);
    await chmod(path, executable ? MODES.program : MODES.data);
    for (let above = dirname(path); above.length > root.length; above = dirname(above)) folders.add(above);
  }
  for (const folder of folders) await chmod(folder, MODES.program);
}

/** The sandboxed agent in a folder that `unpack` made. */
export async function unpackedAgent(unpacked: string, seat: Seat, label: string, entry?: string): Promise<AgentSpec> {
  const top = resolve(unpacked, readdirSync(unpacked)[0] ?? '');
  const path = entry ? join(top, entry) : onlyBot(resolve(unpacked));
  if (entry) requireWithin(resolve(unpacked), path, label);
  const folder = entry ? top : isFile(path) ? dirname(path) : path;
  const source = isFile(path) ? fileSource(path) : folderSource(path);
  requireWithin(folder, source.path, label);
  if (source.kind === 'onnx') return sandboxed({ ...(await onnxAgent(label, source.path, seat)), folder });
  // All that it can load is in its folder, so no path that its code names is looked up.
  return sandboxed({ ...source, label, folder, hash: fingerprint(source.kind, [folder], () => false).hash });
}

/** Looks through wrapping folders, level by level, for a bot's folder or else a lone bot file. */
function onlyBot(root: string): string {
  let loose: string[] = [];
  for (let level = [root]; level.length > 0;) {
    const bots = level.filter(entryOf);
    if (bots.length > 0) return theOnly(bots);
    const below = level.flatMap((folder) =>
      readdirSync(folder).flatMap((name) =>
        NOT_THE_BOT.test(name) || name === 'node_modules' ? [] : join(folder, name),
      ),
    );
    if (loose.length === 0) loose = below.filter((path) => isFile(path) && BOT_EXTENSIONS.includes(extname(path)));
    level = below.filter((path) => !isFile(path));
  }
  if (loose.length > 0) return theOnly(loose);
  throw new InputError(`${root} holds no bot: no folder in it has one of ${ENTRY_FILES.join(', ')}.`);
}

function theOnly(candidates: readonly string[]): string {
  if (candidates.length === 1) return candidates[0];
  const [first, second] = candidates;
  throw new InputError(
    `Either ${first} or ${second} could be the bot. Send one folder, with agent.js or agent.py in it.`,
  );
}
