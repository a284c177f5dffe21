// Reads a run's folder from outside, while the run may be going on, killed or resumed.
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { stampOf } from '../../agents/fingerprint.js';
import type { RunState } from '../../server/wire.js';
import { readCheckpoint, type Checkpoint } from '../runs/checkpoint.js';
import { CHECKPOINT_FILE, failureIn, holderOf, isRun, METRICS_FILE, reportsIn, type Report } from '../runs/folder.js';

/** Enough for a folder of sweeps. */
const MAX_DEPTH = 3;

/** What a run has done so far. */
export interface RunHistory {
  readonly folder: string;
  readonly state: RunState;
  readonly message?: string;
  readonly reports: readonly Report[];
  /** Absent where only the metrics were kept. */
  readonly checkpoint?: Omit<Checkpoint, 'parts'>;
}

/** Parses only what is new since it was last read. */
export class RunLog {
  private lines = Buffer.alloc(0);
  private reports: Report[] = [];
  private checkpoint?: { readonly stamp: string; readonly content: RunHistory['checkpoint'] };

  constructor(private readonly folder: string) {}

  read(): RunHistory {
    const { folder } = this;
    // The lock goes last, so a run that ends during this call never looks stopped.
    const isHeld = holderOf(folder) !== undefined;
    const checkpoint = this.readCheckpoint();
    return { folder, checkpoint, reports: this.readReports(), ...stateOf(folder, isHeld, checkpoint) };
  }

  private readReports(): Report[] {
    const file = join(this.folder, METRICS_FILE);
    const bytes = existsSync(file) ? readFileSync(file) : Buffer.alloc(0);
    const lines = bytes.subarray(0, bytes.lastIndexOf('\n') + 1);
    // A resume drops the lines after its checkpoint.
    const isContinued = lines.subarray(0, this.lines.length).equals(this.lines);
    const added = reportsIn(lines.toString('utf8', isContinued ? this.lines.length : 0));
    this.lines = lines;
    return (this.reports = isContinued ? this.reports.concat(added) : added);
  }

  private readCheckpoint(): RunHistory['checkpoint'] {
    const file = join(this.folder, CHECKPOINT_FILE);
    const stamp = stampOf(file);
    if (this.checkpoint?.stamp !== stamp) {
      const whole = readCheckpoint(file);
      // The parts may hold a replay buffer of many megabytes.
      delete whole?.parts;
      this.checkpoint = { stamp, content: whole };
    }
    return this.checkpoint.content;
  }
}

function stateOf(
  folder: string,
  isHeld: boolean,
  checkpoint: RunHistory['checkpoint'],
): Pick<RunHistory, 'state' | 'message'> {
  if (isHeld) return { state: 'running' };
  const failure = failureIn(folder);
  if (failure) return failure;
  const { records = [], stages = [] } = checkpoint ?? {};
  const last = records.at(-1);
  if (last?.finished && records.length === stages.length) return { state: 'finished' };
  const hasFailedGate = last?.gate?.passed === false && last.steps >= stages[records.length - 1].steps;
  return { state: hasFailedGate ? 'gate-failed' : 'stopped' };
}

/** The folder itself if it is a run, and otherwise the runs within it. */
export function runsIn(folder: string, depth = MAX_DEPTH): string[] {
  if (isRun(folder)) return [folder];
  if (depth === 0 || !statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return [];
  return readdirSync(folder)
    .filter((name) => !name.startsWith('.') && name !== 'node_modules')
    .flatMap((name) => runsIn(join(folder, name), depth - 1));
}
