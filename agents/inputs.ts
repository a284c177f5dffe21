// A hash covers what a bot's folder and text show. This follows the files that the bot really depends on as it plays.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, extname, join, relative, resolve } from 'node:path';
import { globSync } from 'tinyglobby';
import { InputError } from '../core/errors.js';
import type { JournalEntry } from '../core/node/journal.js';
import { packageFile } from '../core/node/package-file.js';
import { counts, filesUnder, isFile, NETWORK, SOURCE, stampOf, statsOf } from './fingerprint.js';
import { partsOf } from './mixed.js';
import { contentHash } from './onnx/fit.js';
import { isFolderBelowHere, type AgentSpec } from './resolve.js';
import { filesAt, isWithin } from './sandbox/belongings.js';

/** A digest for each file, by its path from the bot's folder. Null withdraws one that proved to be the bot's output. */
export type Digests = Record<string, string | null>;

const NOBODYS = ['/proc', '/sys', '/dev', ...['dist', 'python', 'builds', 'node_modules'].map(packageFile)];
/** Stands among a bot's inputs for those that cannot be known. */
export const UNKNOWN = '*';
const TEXT = /\.(log|txt|[ct]sv|jsonl)$/;
const QUOTED_EXTENSION = /\.\w+(?=["'`])/g;

/** The name of a Python package's `dist-info` holds its version. */
const isListed = (name: string): boolean => counts(name) || /\.(dist|egg)-info$/.test(name);

/** The files that one entrant's results depend on, from the moment that this is made. */
export class Inputs {
  /** Those that it may read without a journal's showing it. */
  readonly presumed: readonly string[];
  /** Whether it has shown that it may read files unseen, as a program or a native library does. */
  isOpaque: boolean;
  private readonly folder: string;
  private readonly since = Date.now();
  private readonly stamps: Map<string, string>;
  private readonly used = { read: new Set<string>(), write: new Set<string>() };

  /** Nothing in the folder `out` is an input. */
  constructor(
    readonly agent: AgentSpec,
    out?: string,
  ) {
    const hashed = Object.keys(agent.stamps ?? {});
    this.folder = agent.folder ?? dirname('path' in agent ? agent.path : (hashed[0] ?? '.'));
    const bots = partsOf(agent);
    const presumed = [...new Set(bots.flatMap(unseenInputs))].filter(
      (file) => !agent.stamps?.[file] && !file.endsWith('.log') && !(out && isWithin(out, file)),
    );
    this.isOpaque = bots.some(({ kind, sandbox, bundled }) => kind === 'command' && !sandbox && !bundled);
    this.presumed = [
      ...presumed.map((file) => relative(this.folder, file)),
      ...bots.flatMap(({ sandbox }) => sandbox?.packages ?? []),
      ...(this.isOpaque ? [UNKNOWN] : []),
    ];
    this.stamps = new Map([
      ...Object.entries(agent.stamps ?? {}),
      ...presumed.map((file) => [file, stampOf(file)] as const),
    ]);
    // A command may name the log that it writes.
    for (const file of hashed) if (TEXT.test(file) && !counts(file)) this.stamps.delete(file);
  }

  /** Of a folder that the bot lists, the names count. */
  digestOf(name: string): string {
    const path = resolve(this.folder, name);
    try {
      const content = isFile(path) ? readFileSync(path) : readdirSync(path).filter(isListed).sort().join('/');
      return contentHash(content);
    } catch {
      return 'unreadable';
    }
  }

  /** Takes in a journal's latest entries, and returns what is new. It throws if an input has changed. */
  check(entries: readonly JournalEntry[]): Digests {
    const news: Digests = {};
    const { read, write } = this.used;
    for (const [use, path] of entries) {
      if (use === 'run') [this.isOpaque, news[UNKNOWN]] = [true, this.digestOf(UNKNOWN)];
      if (use === 'run' || this.used[use].has(path) || NOBODYS.some((folder) => isWithin(folder, path))) continue;
      this.used[use].add(path);
      const name = relative(this.folder, path);
      if (write.has(path)) news[name] = null;
      else if (!this.stamps.has(path)) {
        const isRecent = isFile(path) && Math.floor(statsOf(path)!.ctimeMs) > this.since;
        this.stamps.set(path, isRecent ? 'recent' : stampOf(path));
        news[name] = this.digestOf(name);
      }
    }
    for (const [path, stamp] of this.stamps) {
      // What it writes is its output, unless it also reads it and its hash covers it, as with weights that it trains.
      if (write.has(path) && !(read.has(path) && this.agent.stamps?.[path])) continue;
      if (stampOf(path) === stamp) continue;
      const hasProgram = partsOf(this.agent).some(({ kind }) => kind === 'command');
      const hint = hasProgram ? ' If it writes that file itself, have it write into runs/.' : '';
      throw new InputError(
        `${this.agent.label} changed after it was entered, in ${path}. Enter it again, or a copy.${hint}`,
      );
    }
    return news;
  }
}

function unseenInputs({ sandbox, bundled, kind, folder, stamps = {} }: AgentSpec): readonly string[] {
  const hashed = Object.keys(stamps);
  if (sandbox) return sandbox.paths.flatMap((path) => filesAt(path, sandbox.folder));
  if (bundled) return bundled;
  if (kind === 'command') return [...new Set(hashed.map((file) => dirname(file)))].flatMap(besideProgram);
  return folder || hashed.length === 0 ? [] : networksByComputedName(hashed);
}

const besideProgram = (folder: string): string[] =>
  isFolderBelowHere(folder)
    ? filesUnder(folder)
    : readdirSync(folder)
        .map((name) => join(folder, name))
        .filter((file) => counts(file) && isFile(file));

/** Native code loads networks unseen. A lone file that spells out only their extension may mean any of those near it. */
function networksByComputedName(hashed: readonly string[]): string[] {
  const patterns = hashed
    .flatMap((file) => (SOURCE.test(file) && readFileSync(file, 'utf8').match(QUOTED_EXTENSION)) || [])
    .filter((extension) => NETWORK.test(extension) && !hashed.some((file) => extname(file) === extension))
    .map((extension) => `**/*${extension}`);
  const ignore = ['**/{node_modules,venv,runs}'];
  return patterns.length > 0 ? globSync(patterns, { cwd: dirname(hashed[0]), deep: 3, ignore, absolute: true }) : [];
}
