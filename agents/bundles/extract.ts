import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { chmod, mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { basename, dirname, join, posix } from 'node:path';
import { InputError, messageOf, refuse } from '../../core/errors.js';
import { temporaryFolder, type TemporaryFolder } from '../../core/node/temporary-folder.js';
import { isFile, NOT_THE_BOT, stampOf } from '../fingerprint.js';
import { BOT_EXTENSIONS, ENTRY_FILES, entryOf, extensionOf, sourceAt, type SourceAtPath } from '../sources.js';
import { MODES, readTar, readTarGz, readZip, type Files } from './archive.js';
import { MAX_BUNDLE_BYTES, MAX_TAR_BYTES, TOO_LARGE } from './limits.js';

/** A file as someone sent it. Its name says what kind it is. */
export interface Upload {
  readonly name: string;
  readonly bytes: Uint8Array;
  /** Which file is the bot, inside the top folder of an archive that `pack` made. By default it is looked for. */
  readonly entry?: string;
}

const READERS = { '.zip': readZip, '.tar.gz': readTarGz, '.tgz': readTarGz, '.tar': readTar };

/** Makes `folder`, whole or not at all. */
export async function extract(upload: Upload, folder: string): Promise<void> {
  if (existsSync(folder)) throw new InputError(`Cannot unpack ${upload.name}: ${folder} exists already.`);
  let draft: TemporaryFolder | undefined;
  try {
    const files = await filesOf(upload);
    await mkdir(dirname(folder), { recursive: true });
    draft = temporaryFolder(`${basename(folder)}.partial-`, dirname(folder));
    await writeAll(files, draft.path);
    await rename(draft.path, folder);
  } catch (error) {
    const reason = messageOf(error).replace(/\.$/, '');
    throw new InputError(`Cannot unpack ${upload.name}: ${draft ? reason.replaceAll(draft.path, '.') : reason}.`);
  } finally {
    draft?.remove();
  }
}

async function filesOf({ name, bytes }: Upload): Promise<Files> {
  const [, read] = Object.entries(READERS).find(([ending]) => name.toLowerCase().endsWith(ending)) ?? [];
  // A tar is larger than what it holds, and its reader counts that.
  if (read !== readTar && bytes.length > MAX_BUNDLE_BYTES) throw new Error(TOO_LARGE);
  if (read) return read(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
  if (!BOT_EXTENSIONS.includes(extensionOf(name))) {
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

/** Each archive's temporary folder, by its path and stamp. */
const extracted = new Map<string, Promise<string>>();
let scratch: TemporaryFolder | undefined;

/** Gives a folder with an archive's files, which goes when this process ends. */
export function extractTemporarily(archive: string): Promise<string> {
  const key = `${archive} ${stampOf(archive)}`;
  if (!extracted.has(key)) extracted.set(key, extractInScratch(archive));
  return extracted.get(key)!;
}

async function extractInScratch(archive: string): Promise<string> {
  if (statSync(archive).size > MAX_TAR_BYTES) throw new InputError(`Cannot unpack ${archive}: ${TOO_LARGE}.`);
  const bytes = await readFile(archive).catch(refuse(`Cannot read ${archive}`));
  if (!scratch) process.once('exit', (scratch = temporaryFolder('touchline-archives-')).remove);
  const folder = join(scratch.path, randomUUID());
  await extract({ name: basename(archive), bytes }, folder);
  return folder;
}

/** The bot among extracted files, and the folder that is its own. */
export function onlyBot(root: string): { source: SourceAtPath; folder: string } {
  const path = findBot(root);
  return { source: sourceAt(path), folder: isFile(path) ? dirname(path) : path };
}

/** Looks through wrapping folders, level by level, for a bot's folder or else a lone bot file. */
function findBot(root: string): string {
  let loose: string[] = [];
  for (let level = [root]; level.length > 0;) {
    const bots = level.filter(entryOf);
    if (bots.length > 0) return theOnly(bots);
    const below = level.flatMap((folder) =>
      readdirSync(folder).flatMap((name) =>
        NOT_THE_BOT.test(name) || name === 'node_modules' ? [] : join(folder, name),
      ),
    );
    if (loose.length === 0) loose = below.filter((path) => isFile(path) && BOT_EXTENSIONS.includes(extensionOf(path)));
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
