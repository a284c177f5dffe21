// Reads an archive that nobody has vouched for into memory, so that nothing is written until all of it is known good.
import { isUtf8 } from 'node:buffer';
import { posix } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { Parser, type ReadEntry } from 'tar';
import yauzl from 'yauzl';
import { MAX_TAR_BYTES, ArchiveQuota, TOO_LARGE } from './limits.js';

interface ArchivedFile {
  readonly content: Uint8Array;
  readonly executable: boolean;
}

/** By path, with forward slashes. */
export type Files = Map<string, ArchivedFile>;

/** Of a file's mode, a bundle keeps only whether it can be run. */
export const MODES = { ownerRuns: 0o100, program: 0o755, data: 0o644 };

const MAX_PATH_LENGTH = 512;
/** What archivers add unasked. */
const LITTER = /(^|\/)(__MACOSX|\._[^/]*|\.DS_Store|Thumbs\.db)(\/|$)/;
const [FILE_TYPE, SYMBOLIC_LINK] = [0o170000, 0o120000];
const GZIP_MAGIC = Buffer.from([0x1f, 0x8b]);

function inside(path: string, culprit = path): string {
  // A Mac stores an accent apart from its letter, while code that names the file has the two as one character.
  const normal = posix.normalize(path.normalize().replaceAll('\\', '/'));
  if (normal.length > MAX_PATH_LENGTH) throw new Error(`a path is longer than ${MAX_PATH_LENGTH} characters`);
  if (/^(\/|[a-z]:|\.\.(\/|$))/i.test(normal)) throw new Error(`${culprit} points outside its folder`);
  return normal;
}

class Contents {
  private readonly tally = new ArchiveQuota();
  private readonly files: Files = new Map();
  private readonly links = new Map<string, string>();

  /** Call for every entry before reading it. Returns its path. */
  admit(name: string, size: number): string {
    this.tally.add(size);
    return inside(name);
  }

  addFile(path: string, content: Uint8Array, mode: number): void {
    if (!LITTER.test(path)) this.files.set(path, { content, executable: (mode & MODES.ownerRuns) !== 0 });
  }

  addLink(path: string, target: string, from = posix.dirname(path)): void {
    this.links.set(path, inside(posix.isAbsolute(target) ? target : `${from}/${target}`, `the link ${path}`));
  }

  /** No link is ever made: one to a file becomes a copy, and any other is dropped. */
  finish(): Files {
    for (const [path, target] of this.links) {
      const file = this.files.get(target);
      this.tally.addBytes(file?.content.length ?? 0);
      if (file) this.files.set(path, file);
    }
    return this.files;
  }
}

export async function readZip(bytes: Buffer): Promise<Files> {
  const contents = new Contents();
  const zip = await yauzl.fromBufferPromise(bytes);
  for await (const entry of zip.eachEntry()) {
    // A Mac writes names in UTF-8 without the flag that says so.
    const name = isUtf8(entry.fileNameRaw) ? entry.fileNameRaw.toString() : entry.fileName;
    // yauzl ends with an error any stream that runs past the size declared here.
    const path = contents.admit(name, entry.uncompressedSize);
    if (path.endsWith('/')) continue;
    const content = await buffer(await zip.openReadStreamPromise(entry));
    const mode = entry.externalFileAttributes >>> 16;
    if ((mode & FILE_TYPE) === SYMBOLIC_LINK) contents.addLink(path, content.toString());
    else contents.addFile(path, content, mode);
  }
  return contents.finish();
}

export async function readTarGz(bytes: Buffer): Promise<Files> {
  const tar = await promisify(gunzip)(bytes, { maxOutputLength: MAX_TAR_BYTES }).catch(
    (error: NodeJS.ErrnoException) => {
      throw error.code === 'ERR_BUFFER_TOO_LARGE' ? new Error(TOO_LARGE) : error;
    },
  );
  return readTar(tar);
}

export async function readTar(bytes: Buffer): Promise<Files> {
  // The parser would inflate this by itself, with no limit.
  if (bytes.subarray(0, GZIP_MAGIC.length).equals(GZIP_MAGIC)) throw new Error('it is compressed once too often');
  const contents = new Contents();
  const onReadEntry = (entry: ReadEntry): void => {
    const path = contents.admit(entry.path, entry.size);
    const chunks: Buffer[] = [];
    if (entry.type === 'SymbolicLink') contents.addLink(path, entry.linkpath!);
    if (entry.type === 'Link') contents.addLink(path, entry.linkpath!, '.');
    if (entry.type === 'File') entry.on('end', () => contents.addFile(path, Buffer.concat(chunks), entry.mode ?? 0));
    entry.on('data', (chunk) => chunks.push(chunk));
  };
  await new Promise((resolve, reject) => {
    const parser = new Parser({ strict: true, brotli: false, zstd: false, onReadEntry });
    parser.on('ignoredEntry', (entry: ReadEntry) => contents.admit(entry.path, 0));
    parser.on('error', reject).on('end', resolve).end(bytes);
  });
  return contents.finish();
}
