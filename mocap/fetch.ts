// Downloads the files of a clip list from a server laid out as CMU's is: SUBJECT/FILE under a base address.
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, open, readFile, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { InputError, messageOf } from '../core/errors.js';
import { textOf } from '../core/node/text.js';
import type { RefusedFile } from './find-files.js';
import { readBytes } from './formats/read.js';

const MAX_LIST_BYTES = 10e6;
const STALL_SECONDS = 30;
const ATTEMPTS = 3;
const PARTIAL_CONTENT = 206;
const RANGE_NOT_SATISFIABLE = 416;

const listSchema = z.object({
  version: z.literal(1),
  files: z.array(
    z.object({
      name: z.string().regex(/^\d+(\.asf|_\d+\.amc)$/, 'expected a name such as 16.asf or 16_15.amc'),
      bytes: z.int().positive(),
      sha256: z.string().regex(/^[0-9a-f]{64}$/),
    }),
  ),
});

export type ListedFile = z.output<typeof listSchema>['files'][number];

export interface FetchReport {
  readonly downloaded: readonly string[];
  /** Those that were there already, and verified. */
  readonly kept: readonly string[];
  /** Those that the server has with other content than the list says. */
  readonly leftOut: readonly RefusedFile[];
  readonly failed: readonly RefusedFile[];
}

export function readClipList(file: string): ListedFile[] {
  const text = textOf(readBytes(file, MAX_LIST_BYTES), file);
  try {
    return listSchema.parse(JSON.parse(text)).files;
  } catch (error) {
    const cause = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
    throw new InputError(`${file} is not a clip list: ${cause}`);
  }
}

/** Copies of CMU's files differ in their line endings, so this leaves out carriage returns and final blanks. */
export function fingerprint(content: Buffer): Omit<ListedFile, 'name'> {
  const text = content.toString('latin1').replaceAll('\r', '').trimEnd();
  return { bytes: text.length, sha256: createHash('sha256').update(text, 'latin1').digest('hex') };
}

const verifies = async (path: string, { sha256 }: ListedFile): Promise<boolean> =>
  fingerprint(await readFile(path)).sha256 === sha256;

/** A failure that no later file would escape. */
class Unreachable extends Error {}

class WrongChecksum extends Error {}

/** One file at a time, since the server is a university's. A file that fails does not stop the rest. */
export async function fetchFiles(
  files: readonly ListedFile[],
  baseUrl: string,
  folder: string,
  afterEach?: () => void,
): Promise<FetchReport> {
  const report = {
    downloaded: [] as string[],
    kept: [] as string[],
    leftOut: [] as RefusedFile[],
    failed: [] as RefusedFile[],
  };
  await mkdir(folder, { recursive: true }).catch((error) => {
    throw new InputError(`Cannot write to ${folder}: ${messageOf(error)}.`);
  });
  for (const file of files) {
    const path = join(folder, file.name);
    const url = `${baseUrl.replace(/\/$/, '')}/${file.name.split(/[._]/)[0]}/${file.name}`;
    try {
      const isThere = existsSync(path);
      if (!isThere) await download(url, path, file);
      else if (!(await verifies(path, file))) throw new Error('the copy here differs. Remove it to fetch it again');
      (isThere ? report.kept : report.downloaded).push(file.name);
    } catch (error) {
      (error instanceof WrongChecksum ? report.leftOut : report.failed).push({
        file: file.name,
        message: `${path}: ${messageOf(error)}.`,
      });
      if (error instanceof Unreachable) break;
    }
    afterEach?.();
  }
  return report;
}

/** A file takes its name once it is verified. Until then it is a `.part`, which a later run resumes. */
async function download(url: string, path: string, file: ListedFile): Promise<void> {
  const part = `${path}.part`;
  for (let attempt = 1; ; attempt++) {
    try {
      await appendRest(url, part, file);
      if (await verifies(part, file)) return await rename(part, path);
      await rm(part);
      throw new WrongChecksum(`${url} does not have the listed checksum, so it is left out`);
    } catch (error) {
      if (attempt === ATTEMPTS) throw error;
    }
  }
}

async function appendRest(url: string, part: string, { bytes }: ListedFile): Promise<void> {
  const handle = await open(part, 'a');
  const stall = new AbortController();
  const timer = setTimeout(() => stall.abort(new Error(`nothing came for ${STALL_SECONDS} s`)), STALL_SECONDS * 1000);
  try {
    let { size } = await handle.stat();
    const headers = size > 0 ? { range: `bytes=${size}-` } : undefined;
    const response = await fetch(url, { headers, signal: stall.signal }).catch((error: Error) => {
      throw new Unreachable(`cannot reach ${url}: ${messageOf(error.cause ?? error)}`);
    });
    if (response.status === RANGE_NOT_SATISFIABLE) return;
    if (!response.ok) throw new Error(`${url} answered ${response.status} ${response.statusText}`);
    if (response.status !== PARTIAL_CONTENT) await handle.truncate((size = 0));
    for await (const chunk of response.body ?? []) {
      timer.refresh();
      await handle.write(chunk);
      // No change of line endings can double a file, so this one will fail its checksum.
      if ((size += chunk.length) > 2 * bytes) return;
    }
  } finally {
    clearTimeout(timer);
    stall.abort();
    const { size } = await handle.stat();
    await handle.close();
    if (size === 0) await rm(part);
  }
}
