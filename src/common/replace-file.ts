import { renameSync, rmSync, writeFileSync } from 'node:fs';

/**
 * Replaces a file whole or not at all. write-file-atomic will not do where a disk may fill:
 * it calls write(2) once, and takes a short write for success. Writers that may race each need a `draft` of their own.
 */
export function replaceFile(
  path: string,
  data: Uint8Array | string,
  { flush = true, draft = `${path}.partial` } = {},
): void {
  try {
    writeFileSync(draft, data, { flush });
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}
