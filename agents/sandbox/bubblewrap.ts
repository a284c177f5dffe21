// The command line that puts a command in a sandbox.
import { spawnSync } from 'node:child_process';
import { realpathSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import which from 'which';
import { MEBIBYTE } from '../../core/sizes.js';
import { HANDOVER_DESCRIPTOR } from '../hosts/bot-process.js';
import { LIMITS } from './limits.js';
import type { Sandbox } from './sandbox.js';

/** Where a sandbox may write, and how many bytes. */
export const scratchOf = ({ hasScratchRoot, limits = LIMITS }: Sandbox): [path: string, size: number][] => [
  [hasScratchRoot ? '/' : '/tmp', limits.scratch],
  ['/dev/shm', LIMITS.scratch],
];

const NOBODY = 65534;
const AS_NOBODY = ['setpriv', `--reuid=${NOBODY}`, `--regid=${NOBODY}`, '--clear-groups', '--inh-caps=-all', '--'];
const SEARCHABLE_BY_ALL = 0o011;
/** The kernel's limits stand behind those that we watch, far enough that passing ours is seen and can be named. */
const BACKSTOP_FACTOR = 2;
/** The kernel also counts memory that is only reserved. Node 24 reserves 512 MiB a thread, and a JavaScript bot has two. */
const RESERVED_BYTES = 1024 * MEBIBYTE;

export const isRoot = process.getuid?.() === 0;

export const findBubblewrap = (): string | null => which.sync('bwrap', { nothrow: true });

let isOld: boolean | undefined;

export const isOldBubblewrap = (): boolean =>
  (isOld ??= /^bubblewrap 0\.[0-7]\./.test(String(spawnSync(findBubblewrap()!, ['--version']).stdout)));

const readOnly = (paths: readonly string[]): string[] => paths.flatMap((path) => ['--ro-bind-try', path, path]);

export function inBubblewrap(command: readonly string[], sandbox: Sandbox): string[] {
  const { bubblewrap, folder, visible, limits = LIMITS, hasScratchRoot } = sandbox;
  const ifKnown = (...flags: string[]): string[] => (sandbox.isOldBubblewrap ? [] : flags);
  const [own, shared] = scratchOf(sandbox).map(([path, size]) => [...ifKnown('--size', String(size)), '--tmpfs', path]);
  const maxData = BACKSTOP_FACTOR * limits.memory + RESERVED_BYTES;
  return [
    ...(sandbox.isHiddenFromNobody ? laidOutAgain([...visible, bubblewrap], bubblewrap) : []),
    // Linux holds root to no limit on processes, even in a user namespace, so root becomes nobody first.
    ...(isRoot ? AS_NOBODY : []),
    bubblewrap,
    ...['--unshare-all', '--unshare-user', ...ifKnown('--disable-userns'), '--die-with-parent'],
    ...['--hostname', 'sandbox', '--seccomp', String(HANDOVER_DESCRIPTOR)],
    ...[...own, '--dir', '/tmp', '--proc', '/proc', '--dev', '/dev', ...shared],
    ...[...readOnly(visible), '--dir', folder, '--chdir', folder, '--remount-ro', '/dev'],
    ...(hasScratchRoot ? [] : ['--remount-ro', '/']),
    // Set inside the user namespace, the limit on processes counts this sandbox's alone.
    ...['--', 'prlimit', `--nproc=${BACKSTOP_FACTOR * limits.tasks}`, `--data=${maxData}`],
    ...[`--fsize=${BACKSTOP_FACTOR * limits.scratch}`, `--nofile=${limits.openFiles}`, '--core=0', '--', ...command],
  ];
}

const isBelowOpenFolders = (path: string): boolean =>
  path === '/' ||
  ((statSync(dirname(path)).mode & SEARCHABLE_BY_ALL) === SEARCHABLE_BY_ALL && isBelowOpenFolders(dirname(path)));

/** Whether bots will run as nobody, who may not enter some folder above these paths. */
export const isHiddenFromNobody = (paths: readonly string[]): boolean =>
  isRoot && !paths.flatMap((path) => [path, realpathSync(path)]).every(isBelowOpenFolders);

/** A further bubblewrap, in which root makes the folders above these paths again, open to all. */
function laidOutAgain(needed: readonly string[], bubblewrap: string): string[] {
  const above = [...new Set(needed.map(dirname))].flatMap((folder) => ['--dir', folder]);
  return [
    ...[bubblewrap, '--bind', '/proc', '/proc', '--dev', '/dev', '--dir', '/tmp'],
    ...[...above, ...readOnly(needed), '--cap-add', 'CAP_SETUID', '--cap-add', 'CAP_SETGID', '--'],
  ];
}
