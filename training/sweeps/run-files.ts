// A run's own files on their way to a worker and back. Each is named by its path within the run's folder.
import { rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { globSync } from 'tinyglobby';
import { InputError } from '../../core/errors.js';
import { makeFolder } from '../../core/node/make-folder.js';
import { replaceFile } from '../../core/node/replace-file.js';
import type { Checkpoint } from '../runs/checkpoint.js';
import { CHECKPOINT_FILE, CONTENTS } from '../runs/folder.js';

/** Where a job's run is, in the sandbox. */
export const JOB_FOLDER = '/touchline-run';

/** Those that training may read again. */
export function filesToResume(folder: string, { league }: Checkpoint): string[] {
  const members = new Set(league.map(({ name }) => name));
  return filesOfRun(folder).filter((file) => {
    const [top, name] = file.split('/');
    return top === 'league' ? members.has(name) : top !== 'tensorboard' && top !== 'checkpoints';
  });
}

export const filesOfRun = (folder: string): string[] => globSync([...CONTENTS], { cwd: folder });

/** Writes what a job changed. The checkpoint goes last, so a crash before it leaves the run where it was. */
export function applyChanges(
  folder: string,
  written: Readonly<Record<string, Uint8Array>>,
  removed: readonly string[],
): void {
  const stray = [...Object.keys(written), ...removed].find((file) => !isOfRun(file));
  if (stray !== undefined)
    throw new InputError(`A worker sent back ${stray.slice(0, 200)}, which is no file of a run.`);
  // A build's manifest names its networks, so it follows them.
  const turnOf = (file: string): number => (file === CHECKPOINT_FILE ? 2 : Number(file.endsWith('/agent.json')));
  for (const file of Object.keys(written).sort((a, b) => turnOf(a) - turnOf(b))) {
    makeFolder(dirname(join(folder, file)));
    replaceFile(join(folder, file), written[file]);
  }
  for (const file of removed) rmSync(join(folder, file), { force: true });
}

function isOfRun(file: string): boolean {
  const parts = file.split('/');
  return CONTENTS.includes(parts[0]) && parts.every((part) => /^[^.\\:][^\\:]*$/.test(part));
}
