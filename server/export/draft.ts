import { rmSync } from 'node:fs';
import { open, rename, type FileHandle } from 'node:fs/promises';
import { InputError, messageOf, systemFailureOf } from '../../core/errors.js';
import { requireReplaceable } from '../../core/node/replace-file.js';

/** An export that is being written. It takes its name only once it is complete. */
export class Draft {
  private readonly path: string;
  private handle?: FileHandle;

  private constructor(readonly file: string) {
    this.path = `${file}.${process.pid}.partial`;
  }

  /** Refuses to replace a file, unless its beginning shows it to be of this kind. */
  static async open(file: string, kind: string, start: RegExp): Promise<Draft> {
    const draft = new Draft(file);
    await draft.explained(async () => {
      requireReplaceable(file, kind, start);
      draft.handle = await open(draft.path, 'w');
    });
    return draft;
  }

  write(data: string | Uint8Array): Promise<void> {
    return this.explained(() => this.handle!.appendFile(data));
  }

  finish(): Promise<void> {
    return this.explained(async () => {
      await this.handle!.close();
      await rename(this.path, this.file);
    });
  }

  /** Leaves nothing behind, unless it was finished. */
  async discard(): Promise<void> {
    await this.handle!.close();
    rmSync(this.path, { force: true });
  }

  private async explained(work: () => Promise<void>): Promise<void> {
    await work().catch((error: unknown) => {
      throw new InputError(`Cannot write ${this.file}: ${systemFailureOf(error)?.reason ?? messageOf(error)}`);
    });
  }
}
