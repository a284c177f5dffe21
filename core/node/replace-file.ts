import { closeSync, openSync, readSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';

/**
 * Replaces a file whole or not at all. write-file-atomic will not do where a disk may fill:
 * it calls write(2) once, and takes a short write for success. Writers that may race each need a `draft` of their own.
 */
export function replaceFile(
  path: string,
  data: Uint8Array | string,
  { flush = true, mode = 0o666, draft = `${path}.partial` } = {},
): void {
  try {
    writeFileSync(draft, data, { flush, mode });
    renameSync(draft, path);
  } catch (error) {
    // A failed write names no file, and a failed open names the draft.
    throw Object.assign(error as Error, { path });
  } finally {
    rmSync(draft, { force: true });
  }
}

const HEAD_BYTES = 64;

/** An output may take the place of an earlier one of its kind, which it knows by how that starts, but of nothing else. */
export function requireReplaceable(path: string, kind: string, start: string | RegExp): void {
  const found = statSync(path, { throwIfNoEntry: false });
  if (found && !found.isFile()) throw new Error('it is not a plain file');
  if (!found?.size) return;
  const [descriptor, head] = [openSync(path, 'r'), Buffer.alloc(HEAD_BYTES)];
  try {
    readSync(descriptor, head);
  } finally {
    closeSync(descriptor);
  }
  const text = head.toString('latin1');
  if (!(typeof start === 'string' ? text.startsWith(start) : start.test(text)))
    throw new Error(`a file of that name is there, and is not ${kind}`);
}
