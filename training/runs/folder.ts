import { appendFileSync, existsSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { InputError } from '../../core/errors.js';
import { makeFolder } from '../../core/node/make-folder.js';
import { readCheckpoint, writeCheckpoint, type Checkpoint } from './checkpoint.js';
import { TensorBoardWriter } from './tensorboard.js';

export const AGENT_FOLDER = 'agent';
export const METRICS_FILE = 'metrics.jsonl';
const METRICS_FORMAT = 1;

/** A point on every curve. It is also a line of the metrics file. */
export interface Report {
  readonly stage: string;
  /** Over all stages so far. */
  readonly steps: number;
  readonly stageSteps: number;
  readonly seconds: number;
  readonly metrics: Readonly<Record<string, number>>;
}

/** Leaves out a last line that is still being written. */
export const reportsIn = (lines: string): Report[] =>
  lines
    .split('\n')
    .slice(0, -1)
    .map((line) => line.trim())
    .filter(Boolean)
    .map(parseReport);

function parseReport(line: string): Report {
  let report;
  try {
    report = Object(JSON.parse(line));
  } catch {
    throw new InputError(`${METRICS_FILE} has a line that is not JSON: ${line.slice(0, 80)}`);
  }
  if (report.format === METRICS_FORMAT) return report;
  throw new InputError(
    `${METRICS_FILE} has format ${report.format}, and this version of Touchline reads ${METRICS_FORMAT}.`,
  );
}

/** Where a run keeps everything. One process holds it at a time. */
export class RunFolder {
  readonly agent: string;
  private readonly root: string;
  private readonly lock: string;
  private readonly checkpoint: string;
  private readonly metrics: string;
  private tensorBoard?: TensorBoardWriter;

  constructor(folder: string) {
    this.root = resolve(folder);
    [this.agent, this.lock, this.checkpoint, this.metrics] = [AGENT_FOLDER, 'lock', 'checkpoint', METRICS_FILE].map(
      (name) => join(this.root, name),
    );
    makeFolder(this.root);
    const holder = existsSync(this.lock) ? Number(readFileSync(this.lock, 'utf8')) : 0;
    if (holder > 0 && holder !== process.pid && isRunning(holder)) {
      throw new InputError(`Process ${holder} is training in ${folder}. If it is not, delete ${this.lock}.`);
    }
    writeFileSync(this.lock, String(process.pid));
  }

  stageBuild(name: string): string {
    return join(this.root, 'stages', name);
  }

  leagueBuild(name: string): string {
    return join(this.root, 'league', name);
  }

  /** Nothing, if no run has started here. */
  load(): Checkpoint | undefined {
    const checkpoint = readCheckpoint(this.checkpoint);
    if (!checkpoint && (existsSync(this.agent) || existsSync(this.metrics))) {
      throw new InputError(`${this.root} has results but no checkpoint, and a new run would overwrite them.`);
    }
    return checkpoint;
  }

  /** Drops the lines that were written after a checkpoint. */
  rewindTo({ metricsBytes }: Checkpoint): void {
    if (this.metricsBytes() > metricsBytes) truncateSync(this.metrics, metricsBytes);
  }

  save(checkpoint: Checkpoint): void {
    writeCheckpoint(this.checkpoint, { ...checkpoint, metricsBytes: this.metricsBytes() });
  }

  log(report: Report): void {
    appendFileSync(this.metrics, `${JSON.stringify({ format: METRICS_FORMAT, ...report })}\n`);
    (this.tensorBoard ??= new TensorBoardWriter(join(this.root, 'tensorboard'))).write(report.steps, report.metrics);
  }

  release(): void {
    rmSync(this.lock, { force: true });
  }

  private metricsBytes(): number {
    return statSync(this.metrics, { throwIfNoEntry: false })?.size ?? 0;
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
