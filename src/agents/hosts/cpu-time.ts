import { readFileSync } from 'node:fs';

/** USER_HZ, which Linux fixes at 100 on every architecture that Node runs on. */
const TICKS_PER_SECOND = 100;

/** The CPU time of a process and its descendants, living or reaped. Only Linux tells it. */
export function cpuSecondsOf(pid: number): number | undefined {
  const stat = readProc(`${pid}/stat`);
  if (stat === undefined) return undefined;
  // The fields after the command's name: utime, stime, cutime and cstime are the 12th to the 15th.
  const ticks = stat
    .slice(stat.lastIndexOf(')') + 2)
    .split(' ')
    .slice(11, 15);
  const own = ticks.reduce((sum, count) => sum + Number(count), 0) / TICKS_PER_SECOND;
  const children = readProc(`${pid}/task/${pid}/children`)?.match(/\d+/g) ?? [];
  return children.reduce((sum: number, child) => sum + (cpuSecondsOf(Number(child)) ?? 0), own);
}

function readProc(path: string): string | undefined {
  try {
    return readFileSync(`/proc/${path}`, 'latin1');
  } catch {
    return undefined;
  }
}
