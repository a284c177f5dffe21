// What a process and its descendants use, as Linux tells it.
import { readdirSync, readFileSync, statfsSync } from 'node:fs';

/** USER_HZ, which Linux fixes at 100 on every architecture that Node runs on. */
const TICKS_PER_SECOND = 100;
/** Leaves out the pages of libraries and other files, which the kernel can drop and read again. */
const KILOBYTES_HELD = /^(?:RssAnon|RssShmem|VmSwap):\s*(\d+)/gm;

const sum = (numbers: readonly number[]): number => numbers.reduce((total, number) => total + number, 0);

/** Counts descendants whether they are living or reaped. */
export function cpuSecondsOf(root: number): number | undefined {
  const family = familyOf(root);
  if (family.length === 0) return undefined;
  const ticks = family.flatMap(({ pid }) => {
    const stat = readProc(`${pid}/stat`);
    // The fields after the command's name: utime, stime, cutime and cstime are the 12th to the 15th.
    return stat
      .slice(stat.lastIndexOf(')') + 2)
      .split(' ')
      .slice(11, 15);
  });
  return sum(ticks.map(Number)) / TICKS_PER_SECOND;
}

/** A task is a process or a further thread of one. */
export function footprintOf(root: number): { bytes: number; tasks: number } {
  const family = familyOf(root);
  // Any living thread tells the memory of its process. The first may have ended before the others.
  const statuses = family.map(({ pid, threads }) => readProc(`${pid}/task/${threads.at(-1)}/status`));
  const kilobytes = [...statuses.join('').matchAll(KILOBYTES_HELD)].map(([, count]) => Number(count));
  return { bytes: 1024 * sum(kilobytes), tasks: sum(family.map(({ threads }) => threads.length)) };
}

/** The bytes in the file system that a sandbox has at `path`: 0 until it is set up, and Infinity if we may not look. */
export function bytesMountedAt(root: number, path: string): number {
  // The first process of a sandbox has the number 1 there, and has no child until its mounts are made.
  const isFirst = (pid: number): boolean => /^NSpid:.*\s1$/m.test(readProc(`${pid}/status`));
  const first = familyOf(root).find(({ pid }) => isFirst(pid) && familyOf(pid).length > 1);
  if (!first) return 0;
  try {
    const { blocks, bfree, bsize } = statfsSync(`/proc/${first.pid}/root${path}`);
    return (blocks - bfree) * bsize;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EACCES' && familyOf(first.pid).length > 1 ? Infinity : 0;
  }
}

function familyOf(pid: number): { pid: number; threads: string[] }[] {
  let threads: string[];
  try {
    threads = readdirSync(`/proc/${pid}/task`);
  } catch {
    return [];
  }
  const children = threads.flatMap((thread) => readProc(`${pid}/task/${thread}/children`).match(/\d+/g) ?? []);
  return [{ pid, threads }, ...children.flatMap((child) => familyOf(Number(child)))];
}

/** Empty if the process has gone. */
export function readProc(path: string): string {
  try {
    return readFileSync(`/proc/${path}`, 'utf8');
  } catch {
    return '';
  }
}
