// The CPU time of a bot's processes where there is no /proc. Each reading runs a program, so it is slow.
import { spawnSync } from 'node:child_process';
import { isWindows } from '../../core/node/platform.js';

const GIVE_UP_AFTER_MS = 10_000;
/** Oldest first, so that a parent comes before its children. */
const LIST_ON_WINDOWS = [
  'Get-CimInstance Win32_Process -Property ProcessId,ParentProcessId,CreationDate,KernelModeTime,UserModeTime',
  'Sort-Object CreationDate',
  "ForEach-Object { '{0} {1} {2}' -f $_.ProcessId, $_.ParentProcessId, ($_.KernelModeTime + $_.UserModeTime) }",
].join(' | ');
const WINDOWS_TICKS_PER_SECOND = 1e7;

export const lacksProc = (): boolean => process.platform !== 'linux';

/** Counts the descendants that are still running. It is undefined if the process is not listed. */
export function listedCpuSecondsOf(root: number): number | undefined {
  const seconds = isWindows() ? ofDescendants(root) : ofGroup(root);
  return seconds.length > 0 ? seconds.reduce((sum, each) => sum + each) : undefined;
}

/** Windows gives a dead process's number to a new one, so a process that is older than its parent had another. */
function ofDescendants(root: number): number[] {
  const family = new Map<number, number>();
  for (const row of rowsOf('powershell', '-NoProfile', '-NonInteractive', '-Command', LIST_ON_WINDOWS)) {
    const [pid, parent, ticks] = row.map(Number);
    if (pid === root || family.has(parent)) family.set(pid, ticks / WINDOWS_TICKS_PER_SECOND);
  }
  return [...family.values()];
}

/** A bot leads a process group. macOS writes a time as minutes and seconds, as in 123:45.67. */
const ofGroup = (root: number): number[] =>
  rowsOf('ps', '-A', '-o', 'pgid=', '-o', 'time=')
    .filter(([group]) => Number(group) === root)
    .map(([, time]) => time.split(':').reduce((seconds, part) => 60 * seconds + Number(part), 0));

function rowsOf(program: string, ...args: string[]): string[][] {
  const { stdout } = spawnSync(program, args, { encoding: 'utf8', timeout: GIVE_UP_AFTER_MS, windowsHide: true });
  return (stdout ?? '').split('\n').map((line) => line.trim().split(/\s+/));
}
