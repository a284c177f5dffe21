import { spawn } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import type { Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

export interface TemporaryFolder {
  readonly path: string;
  remove(): void;
}

/** A new folder that is removed at the latest when this process ends, even by `kill -9`. */
export function temporaryFolder(prefix: string, parent = tmpdir()): TemporaryFolder {
  const path = resolve(mkdtempSync(join(parent, prefix)));
  // The shell's input closes when this process dies. Windows has no such shell, so there only an orderly exit tidies up.
  const script = 'read -r _ || command -p rm -rf "$0"';
  const watcher = spawn('/bin/sh', ['-c', script, path], { detached: true, stdio: ['pipe', 'ignore', 'ignore'] });
  watcher.on('error', () => existsSync(path) && process.once('exit', remove)).unref();
  (watcher.stdin as Socket).on('error', () => {}).unref();
  const remove = (): void => {
    rmSync(path, { recursive: true, force: true });
    watcher.stdin.end('\n');
    process.off('exit', remove);
  };
  return { path, remove };
}
