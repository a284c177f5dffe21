import { inMebibytes, MEBIBYTE } from '../../core/sizes.js';

/** For an archive, and again for what it holds. docs/reference/sandbox.md states both limits. */
export const MAX_BUNDLE_BYTES = 128 * MEBIBYTE;
/** With room for headers and padding. */
export const MAX_TAR_BYTES = 1.25 * MAX_BUNDLE_BYTES;
const MAX_ENTRIES = 5000;

export const TOO_LARGE = `it holds more than the limit of ${inMebibytes(MAX_BUNDLE_BYTES)}`;

/** Counts what goes into or comes out of an archive, and throws at the first entry past a limit. */
export class ArchiveQuota {
  private entries = 0;
  private bytes = 0;

  add(bytes: number): void {
    if (++this.entries > MAX_ENTRIES) throw new Error(`it has more than the limit of ${MAX_ENTRIES} entries`);
    this.addBytes(bytes);
  }

  addBytes(bytes: number): void {
    this.bytes += bytes;
    if (this.bytes > MAX_BUNDLE_BYTES) throw new Error(TOO_LARGE);
  }
}
