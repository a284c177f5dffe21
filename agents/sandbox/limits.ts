import { MEBIBYTE, inMebibytes } from '../../core/sizes.js';

/** What one bot may use in one match. docs/reference/sandbox.md states them. */
export const LIMITS = {
  memory: 1024 * MEBIBYTE,
  /** Processes and threads together, as Linux counts them. */
  tasks: 64,
  /** In characters. */
  output: 16_000_000,
  /** For each of /tmp and /dev/shm. */
  scratch: 64 * MEBIBYTE,
  openFiles: 1024,
} as const;

export type Limit = keyof typeof LIMITS;

export type Limits = Readonly<Record<Limit, number>>;

export const namesOf = (limits: Limits): Record<Limit, string> => ({
  memory: `memory limit of ${inMebibytes(limits.memory)}`,
  tasks: `process limit of ${limits.tasks} processes and threads`,
  output: `output limit of ${limits.output} characters`,
  scratch: `limit of ${inMebibytes(limits.scratch)} in /tmp`,
  openFiles: `limit of ${limits.openFiles} open files`,
});

/** How runtimes complain when the kernel refuses them more. */
const SYMPTOMS: [Limit, RegExp][] = [
  ['memory', /MemoryError|allocation failed|(cannot|can't|unable to|failed to) allocate|bad_alloc|out of memory/i],
  ['tasks', /EAGAIN|temporarily unavailable|cannot fork|can't start new thread/i],
  ['scratch', /ENOSPC|no space left|file too large/i],
  ['openFiles', /EMFILE|too many open files/i],
];

/** The limit that explains a crash, if one does. */
export const limitBehind = (complaint: string): Limit | undefined =>
  SYMPTOMS.find(([, symptom]) => symptom.test(complaint))?.[0];
