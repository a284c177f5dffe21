import {
  appendFileSync,
  constants,
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { globSync } from 'tinyglobby';
import { isFile } from '../../agents/fingerprint.js';
import { readBuild, writeBuild } from '../../agents/onnx/build.js';
import { InputError } from '../../core/errors.js';
import { hidePaths } from '../../core/node/host-paths.js';
import { makeFolder } from '../../core/node/make-folder.js';
import { readCheckpoint, totalSteps, writeCheckpoint, type Checkpoint, type StageRecord } from './checkpoint.js';

export const AGENT_FOLDER = 'agent';
export const CHECKPOINT_FILE = 'checkpoint';
export const METRICS_FILE = 'metrics.jsonl';
const METRICS_FORMAT = 1;
const LOCK_FILE = 'lock';
/** Says why the run last broke off: `diverged` or `failed` on its first line, and then the message. */
const FAILURE_FILE = 'failure';
/** Holds the run as it was before each change to a stage that had begun. */
const SUPERSEDED = 'superseded';
/** All that training writes. */
export const CONTENTS = [
  AGENT_FOLDER,
  METRICS_FILE,
  CHECKPOINT_FILE,
  FAILURE_FILE,
  'checkpoints',
  'stages',
  'league',
  'tensorboard',
];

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

export const isRun = (folder: string): boolean =>
  [CHECKPOINT_FILE, METRICS_FILE].some((name) => isFile(join(folder, name)));

/** The id of the process that is training in a folder, if one is. */
export function holderOf(folder: string): number | undefined {
  const pid = Number(textIn(folder, LOCK_FILE));
  return pid > 0 && isRunning(pid) ? pid : undefined;
}

type Failure = { readonly state: 'diverged' | 'failed'; readonly message: string };

export function failureIn(folder: string): Failure | undefined {
  const [state, ...lines] = textIn(folder, FAILURE_FILE).split('\n');
  return state === 'diverged' || state === 'failed' ? { state, message: lines.join('\n') } : undefined;
}

/** Empty if there is no such file, as another process may remove it at any time. */
function textIn(folder: string, name: string): string {
  try {
    return readFileSync(join(folder, name), 'utf8');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return '';
    throw error;
  }
}

/** Where a run keeps everything. One process holds it at a time. */
export class RunFolder {
  readonly agent: string;
  readonly root: string;
  private readonly lock: string;
  private readonly checkpoint: string;
  private readonly metrics: string;

  constructor(folder: string) {
    this.root = resolve(folder);
    [this.agent, this.lock, this.checkpoint, this.metrics] = [
      AGENT_FOLDER,
      LOCK_FILE,
      CHECKPOINT_FILE,
      METRICS_FILE,
    ].map((name) => join(this.root, name));
    makeFolder(this.root);
    const holder = holderOf(this.root);
    if (holder !== undefined && holder !== process.pid) {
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
    if (!checkpoint && globSync(`{,*=*/}seed-*/${CHECKPOINT_FILE}`, { cwd: this.root }).length > 0) {
      throw new InputError(`${this.root} holds a sweep. Give its --seeds and --sweep again, or another --out.`);
    }
    return checkpoint;
  }

  /** The checkpoint with which a stage finished. */
  loadAfter(stage: string): Checkpoint | undefined {
    return readCheckpoint(this.checkpointAfter(stage));
  }

  /** How far the metrics had come when these, the run's first stages, had finished. */
  endOf(records: readonly StageRecord[]): Pick<Checkpoint, 'seconds' | 'metricsBytes'> {
    const end = { seconds: 0, metricsBytes: 0 };
    for (const line of existsSync(this.metrics) ? readFileSync(this.metrics, 'utf8').split(/(?<=\n)/) : []) {
      const [report] = reportsIn(line);
      if (report && !records.some(({ name }) => name === report.stage)) break;
      end.seconds = report?.seconds ?? end.seconds;
      end.metricsBytes += Buffer.byteLength(line);
    }
    return end;
  }

  /** Drops what was written after a checkpoint: lines of metrics, a failure, and the files of stages that had not begun. */
  rewindTo({ metricsBytes, stages, records }: Checkpoint): void {
    if (this.metricsBytes() > metricsBytes) truncateSync(this.metrics, metricsBytes);
    remove(join(this.root, FAILURE_FILE));
    const isAhead = (name: string): boolean => stages.slice(records.length).some((stage) => stage.name === name);
    this.removeFrom('stages', isAhead);
    this.removeFrom('checkpoints', isAhead);
  }

  /** Goes back to the end of an earlier stage, once a copy of the whole run is safe. Returns the copy's folder. */
  goBackTo(earlier: Checkpoint): string {
    const build = readBuild(this.stageBuild(earlier.records.at(-1)!.name));
    const copy = this.setAside();
    writeCheckpoint(this.checkpoint, earlier);
    writeBuild(this.agent, build);
    this.rewindTo(earlier);
    this.removeFrom('league', (name) => Number(name) > totalSteps(earlier));
    return copy;
  }

  save(state: Checkpoint): void {
    const checkpoint = { ...state, metricsBytes: this.metricsBytes() };
    const last = state.records.at(-1);
    if (last?.finished) {
      makeFolder(dirname(this.checkpointAfter(last.name)));
      writeCheckpoint(this.checkpointAfter(last.name), checkpoint);
    }
    writeCheckpoint(this.checkpoint, checkpoint);
  }

  log(report: Report): void {
    appendFileSync(this.metrics, `${JSON.stringify({ format: METRICS_FORMAT, ...report })}\n`);
  }

  /** Reports are shared, so the message keeps none of this machine's folders. */
  noteFailure(state: Failure['state'], message: string): void {
    writeFileSync(join(this.root, FAILURE_FILE), `${state}\n${hidePaths(message)}`);
  }

  release(): void {
    if (holderOf(this.root) === process.pid) rmSync(this.lock, { force: true });
  }

  private checkpointAfter(stage: string): string {
    return join(this.root, 'checkpoints', stage);
  }

  private removeFrom(folder: string, isStale: (name: string) => boolean): void {
    const path = join(this.root, folder);
    for (const name of existsSync(path) ? readdirSync(path) : []) if (isStale(name)) remove(join(path, name));
  }

  /** The copy gets its name only when it is whole. */
  private setAside(): string {
    const parent = join(this.root, SUPERSEDED);
    const draft = join(parent, '.partial');
    remove(draft);
    makeFolder(draft);
    for (const name of CONTENTS.filter((name) => existsSync(join(this.root, name)))) {
      const options = {
        recursive: true,
        dereference: true,
        preserveTimestamps: true,
        mode: constants.COPYFILE_FICLONE,
      };
      cpSync(join(this.root, name), join(draft, name), options);
    }
    const copy = join(parent, String(1 + Math.max(0, ...readdirSync(parent).map((name) => Number(name) || 0))));
    renameSync(draft, copy);
    return copy;
  }

  private metricsBytes(): number {
    return statSync(this.metrics, { throwIfNoEntry: false })?.size ?? 0;
  }
}

const remove = (path: string): void => rmSync(path, { recursive: true, force: true });

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
