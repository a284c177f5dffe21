// A bot's process notes the files that it opens, so that its results can be tied to them. python/touchline/journal.py mirrors this.
import fs from 'node:fs';
import { createRequire, syncBuiltinESMExports } from 'node:module';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

/** Names the file that gets a line of JSON for each `Entry`. Without it nothing is noted. */
export const JOURNAL_VARIABLE = 'TOUCHLINE_JOURNAL';

/** `run` is of native code, a thread or another program, whose own reading goes unseen. */
type Use = 'read' | 'write' | 'run';
export type JournalEntry = readonly [use: Use, path: string];

const journal = process.env[JOURNAL_VARIABLE];
const noted: Record<Use, Set<string>> = { read: new Set(), write: new Set(), run: new Set() };

export const append = (file: string, entry: JournalEntry): void =>
  fs.appendFileSync(file, `${JSON.stringify(entry)}\n`);

/** Reading back what this process wrote does not count. */
export function note(use: Use, file: unknown): void {
  if (!journal || !(typeof file === 'string' || file instanceof URL || Buffer.isBuffer(file))) return;
  const path = file instanceof URL ? fileURLToPath(file) : resolve(String(file));
  if (path === journal || noted.write.has(path) || noted[use].has(path)) return;
  noted[use].add(path);
  append(journal, [use, path]);
}

function noteOpening(file: unknown, flags: unknown): void {
  const { O_WRONLY, O_RDWR } = fs.constants;
  const mode = typeof flags === 'number' ? (flags & O_WRONLY ? 'w' : flags & O_RDWR ? 'r+' : 'r') : flags;
  if (typeof mode !== 'string' || mode.includes('r')) note('read', file);
  if (typeof mode === 'string' && /[wa+]/.test(mode)) note('write', file);
}

const NOTES: Record<string, (first: unknown, second: unknown) => void> = {
  open: noteOpening,
  readFile: (file) => note('read', file),
  readdir: (folder) => note('read', folder),
  writeFile: (file) => note('write', file),
  appendFile: (file) => note('write', file),
  rename: (_, to) => note('write', to),
  copyFile: (from, to) => (note('read', from), note('write', to)),
};

function watch(owner: object, key: string, noteCall: (first: unknown, second: unknown) => void): void {
  const watched = new Proxy(Reflect.get(owner, key), {
    apply: (call, self, args) => (noteCall(args[0], args[1]), Reflect.apply(call, self, args)),
    construct: (type, args, subclass) => (noteCall(args[0], args[1]), Reflect.construct(type, args, subclass)),
  });
  Reflect.set(owner, key, watched);
}

/** Has every use of `node:fs` on this thread noted. Streams and `require` go through it too. */
export function keepJournal(): void {
  if (!journal) return;
  for (const [name, noteCall] of Object.entries(NOTES)) {
    watch(fs, name, noteCall);
    watch(fs, `${name}Sync`, noteCall);
    watch(fs.promises, name, noteCall);
  }
  // A host with no journal starts sooner without these two.
  const [childProcess, workerThreads] = ['node:child_process', 'node:worker_threads'].map(
    createRequire(import.meta.url),
  );
  const noteRun = (): void => note('run', '/');
  for (const name of ['spawnSync', 'execSync', 'execFileSync']) watch(childProcess, name, noteRun);
  watch(childProcess.ChildProcess.prototype, 'spawn', noteRun);
  watch(workerThreads, 'Worker', noteRun);
  watch(process, 'dlopen', noteRun);
  syncBuiltinESMExports();
}
