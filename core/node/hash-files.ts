import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';

/** A hash of the contents of some files, in order, wherever they lie. */
export function hashFiles(files: readonly string[]): string {
  const hash = createHash('sha256');
  for (const file of files) {
    const content = readFileSync(file);
    hash.update(`${content.length}\n`).update(content);
  }
  return hash.digest('hex').slice(0, 16);
}
