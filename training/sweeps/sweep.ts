import { join, resolve } from 'node:path';
import { InputError, isInputError, messageOf } from '../../core/errors.js';
import type { TrainingSummary } from '../../server/wire.js';
import type { Curriculum } from '../curriculum/schema.js';
import { readSource } from '../curriculum/source.js';
import { summaryOfRuns, writeRunReport } from '../reports/report.js';
import { totalSteps } from '../runs/checkpoint.js';
import { isRun, RunFolder } from '../runs/folder.js';
import { startingPoint } from '../runs/resume.js';
import { prepare, type Prepared, type TrainOptions } from '../runs/train.js';
import { settingsIn, type Grid, type Setting } from './grid.js';
import { ThreadRunner } from './on-threads.js';
import { hashesOf, portable, type RunOrder } from './order.js';
import { hasCome, type Runner, type Stop, type SweepRun } from './runner.js';

/** What `sweep` takes: the seeds and settings to combine, and where the runs go. */
export interface SweepOptions
  extends Grid, Pick<TrainOptions, 'minutes' | 'signal' | 'engine' | 'onResolvedStage' | 'onNotice'> {
  /** Holds a folder for each run, and the report. Runs that are there go on from their checkpoints. */
  readonly out: string;
  /** How many runs train at once. By default, one for each core, or with `redis` as many as the workers can take. */
  readonly workers?: number;
  /** Has `touchline worker` processes train, through the Redis at this URL. */
  readonly redis?: string;
  /** With `redis`: how long a worker trains a run before it sends it back. */
  readonly jobSeconds?: number;
  readonly onProgress?: (progress: SweepProgress) => void;
}

export interface SweepProgress {
  readonly runs: number;
  readonly ended: number;
  /** Over all the runs. */
  readonly steps: number;
  readonly budget: number;
}

/** What `sweep` gives. */
export interface SweepResult extends Pick<TrainingSummary, 'groups' | 'results'> {
  /** It has `failed` if any run ended without finishing. */
  readonly status: 'finished' | 'stopped' | 'failed';
  /** The report's page, once there is anything to show. */
  readonly page?: string;
}

type PreparedSetting = Setting & Prepared & Pick<RunOrder, 'hashes'>;

/** A run whose folder this process holds. */
interface HeldRun extends Omit<SweepRun, 'onProgress'> {
  readonly name: string;
  readonly hold: RunFolder;
  steps: number;
  isOver: boolean;
}

/** Trains a curriculum with several seeds and settings. Every setting is checked before the first run trains. */
export async function sweep(curriculum: string | Curriculum, options: SweepOptions): Promise<SweepResult> {
  const { out, minutes = Infinity, signal, engine, redis } = options;
  const stop = { signal, deadline: performance.now() + minutes * 60_000 };
  if (isRun(out)) throw new InputError(`${out} holds a single run. Give a sweep another --out.`);
  if (redis !== undefined && (engine ?? 'onnx') !== 'onnx')
    throw new InputError(`Workers train in a sandbox with no GPU, so they cannot use the engine ${engine}.`);
  const source = readSource(curriculum);
  const settings: PreparedSetting[] = [];
  for (const setting of settingsIn(options)) {
    const prepared = await prepare(source, { set: setting.set, engine });
    settings.push({ ...setting, ...prepared, hashes: await hashesOf(prepared.resolvedStages) });
  }
  for (const note of new Set(settings.flatMap(({ notes }) => notes))) options.onNotice?.(note);

  const runner = await runnerFor(settings, options);
  const runs: HeldRun[] = [];
  try {
    for (const { runs: seeds, set, hashes, resolvedStages: stages } of settings) {
      for (const { seed, folder: name } of seeds) {
        const order = { source: portable(source), set, seed, engine, hashes };
        const folder = resolve(out, name);
        runs.push({ name, folder, order, stages, hold: new RunFolder(folder), steps: 0, isOver: false });
        await resume(runs.at(-1)!, options);
      }
    }
    await trainAll(runs, runner, stop, options);
  } finally {
    await runner.close();
    for (const { hold } of runs) hold.release();
  }
  return conclude(runs, out);
}

async function runnerFor(settings: readonly Prepared[], options: SweepOptions): Promise<Runner> {
  const { redis, workers: capacity, jobSeconds, onNotice: notify } = options;
  if (redis === undefined) return new ThreadRunner(capacity);
  const { WorkerRunner } = await import('./on-workers.js');
  return WorkerRunner.open(
    redis,
    settings.map(({ resolvedStages }) => resolvedStages),
    { capacity, jobSeconds, notify },
  );
}

/** Settles here what each run goes on from, so that a worker never has to set a run aside. */
async function resume(run: HeldRun, { out, onNotice }: SweepOptions): Promise<void> {
  const { name, hold, stages, order } = run;
  const notify = (text: string): void => onNotice?.(`${name}: ${text}`);
  const state = await startingPoint(hold, stages, { out: join(out, name), seed: order.seed, onNotice: notify });
  hold.save(state);
  run.steps = totalSteps(state);
  run.isOver = state.records.filter(({ finished }) => finished).length === stages.length;
  if (run.isOver) hold.release();
}

/** A run that fails does not stop the others. */
async function trainAll(runs: readonly HeldRun[], runner: Runner, stop: Stop, options: SweepOptions): Promise<void> {
  const budgetOf = ({ isOver, steps, stages }: HeldRun): number =>
    isOver ? steps : stages.reduce((sum, { stage }) => sum + stage.steps, 0);
  const tell = (): void =>
    options.onProgress?.({
      runs: runs.length,
      ended: runs.filter(({ isOver }) => isOver).length,
      steps: runs.reduce((sum, { steps }) => sum + steps, 0),
      budget: runs.reduce((sum, run) => sum + budgetOf(run), 0),
    });
  const train = async (run: HeldRun): Promise<void> => {
    const onProgress: SweepRun['onProgress'] = ({ stage: name, steps }) => {
      run.steps = steps;
      options.onResolvedStage?.(
        run.stages.find(({ stage }) => stage.name === name)!,
        run.folder,
      );
      tell();
    };
    const { status, message } = await runner.train({ ...run, onProgress }, stop).catch((error: unknown) => ({
      status: 'failed' as const,
      message: isInputError(error) ? error.message : ((error as Error).stack ?? messageOf(error)),
    }));
    if (status === 'failed' || status === 'diverged') run.hold.noteFailure(status, message!);
    if (message !== undefined) options.onNotice?.(`${run.name}: ${message}`);
    run.hold.release();
    run.isOver = status !== 'stopped';
    tell();
  };

  tell();
  const active = new Set<Promise<unknown>>();
  // Seed by seed, so that a sweep which is stopped early has tried every setting.
  for (const run of runs.filter(({ isOver }) => !isOver).sort((a, b) => a.order.seed - b.order.seed)) {
    while (active.size >= runner.capacity) await Promise.race(active);
    if (hasCome(stop)) break;
    const training: Promise<unknown> = train(run).finally(() => active.delete(training));
    active.add(training);
  }
  await Promise.all(active);
}

function conclude(runs: readonly HeldRun[], out: string): SweepResult {
  const summary = summaryOfRuns(
    runs.map(({ folder }) => folder),
    out,
  );
  const { groups, results, charts } = summary;
  const states = groups.flatMap((group) => group.runs.map(({ state }) => state));
  const hasFailed = states.some((state) => state !== 'finished' && state !== 'stopped');
  const status = hasFailed ? 'failed' : states.includes('stopped') ? 'stopped' : 'finished';
  if (charts.length === 0) return { status, groups, results };
  writeRunReport(summary, join(out, 'report'));
  return { status, groups, results, page: join(out, 'report', 'index.html') };
}
