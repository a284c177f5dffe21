import { renameSync, rmSync, writeFileSync } from 'node:fs';

/**
 * Replaces a file whole or not at all, for a single writer. write-file-atomic will not do where a disk may fill:
 * it calls write(2) once, and takes a short write for success.
 */
export function replaceFile(path: string, data: Uint8Array | string): void {
  const draft = `${path}.partial`;
  try {
    writeFileSync(draft, data, { flush: true });
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}
