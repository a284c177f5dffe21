import { InputError, messageOf } from '../../core/errors.js';
import { ALL_CORES } from '../../server/match/pool.js';
import { inputsOf } from '../curriculum/inputs.js';
import type { ResolvedStage } from '../curriculum/resolved-stage.js';
import { parseCurriculum } from '../curriculum/parse.js';
import { resolveStages } from '../curriculum/resolve.js';
import type { Curriculum } from '../curriculum/schema.js';
import { readSource, type CurriculumSource } from '../curriculum/source.js';
import { loadEngine, type Engine } from '../engine/index.js';
import { Divergence } from '../rollouts/rollout.js';
import { notesOn } from '../tasks/open-task.js';
import { totalSteps, type StageRecord } from './checkpoint.js';
import { RunFolder, type Report } from './folder.js';
import { startingPoint } from './resume.js';
import { Run, type Progress } from './run.js';
import { StageRun } from './stage-run.js';

/** What `train` takes beside the curriculum. */
export interface TrainOptions {
  /** The run's folder. If it has a checkpoint, the run goes on from there. */
  readonly out: string;
  readonly seed?: number;
  /** Stops cleanly after this long. */
  readonly minutes?: number;
  /** Stops cleanly after the iteration in progress. */
  readonly signal?: AbortSignal;
  /** As for `--set`. */
  readonly set?: Readonly<Record<string, unknown>>;
  /** Threads for rollouts, learning and matches. By default, one for each core. */
  readonly workers?: number;
  readonly engine?: string;
  readonly onStage?: (stage: { name: string; steps: number; budget: number }) => void;
  /** Called for finished stages too, so a resumed run always has a latest one. */
  readonly onResolvedStage?: (resolved: ResolvedStage, folder: string) => void;
  readonly onReport?: (report: Report) => void;
  readonly onNotice?: (text: string) => void;
}

/** What `train` gives. */
export interface TrainResult {
  readonly status: 'finished' | 'stopped' | 'gate-failed' | 'diverged';
  /** Why it failed. */
  readonly message?: string;
  /** The folder of the latest build. */
  readonly agent: string;
  readonly steps: number;
  readonly seconds: number;
  /** Those that have begun. */
  readonly stages: readonly StageRecord[];
  /** What the tasks and algorithms say of their inputs, such as which files they left out. */
  readonly notes: readonly string[];
}

type Ending = Pick<TrainResult, 'status' | 'message'>;

export type { Progress };

/** A curriculum whose every stage has been tried out. */
export interface Prepared {
  readonly name: string;
  readonly engine: Engine;
  readonly resolvedStages: readonly ResolvedStage[];
  readonly notes: readonly string[];
}

export async function train(curriculum: string | Curriculum, options: TrainOptions): Promise<TrainResult> {
  const { minutes = Infinity, signal, onReport } = options;
  const deadline = performance.now() + minutes * 60_000;
  const isStopped = (): boolean => Boolean(signal?.aborted) || performance.now() >= deadline;
  const prepared = await prepare(readSource(curriculum), options, options.workers ?? ALL_CORES);
  for (const note of prepared.notes) options.onNotice?.(note);
  return trainPrepared(prepared, options, { isStopped, onReport });
}

export async function prepare(
  source: CurriculumSource,
  options: Pick<TrainOptions, 'set' | 'engine'>,
  threads = 1,
): Promise<Prepared> {
  const parsed = parseCurriculum(source, options.set);
  const engine = await loadEngine(options.engine, { threads });
  const resolvedStages = await resolveStages(parsed, engine);
  const notes = [...new Set(resolvedStages.flatMap(({ task, notes = [] }) => [...notesOn(task), ...notes]))];
  return { name: parsed.name, engine, resolvedStages, notes };
}

export async function trainPrepared(
  { name, engine, resolvedStages, notes }: Prepared,
  options: TrainOptions,
  progress: Progress,
): Promise<TrainResult> {
  const { out, workers = ALL_CORES } = options;
  let folder: RunFolder | undefined;
  let run: Run | undefined;
  try {
    folder = new RunFolder(out);
    run = new Run({ name, engine, workers, ...progress }, folder, await startingPoint(folder, resolvedStages, options));
    const ending = await trainStages(run, resolvedStages, options).finally(() => run!.close());
    if (ending.status === 'diverged') folder.noteFailure(ending.status, ending.message!);
    // After a divergence, the checkpoint is all that is left.
    const saved = folder.load()!;
    const { seconds, records: stages } = saved;
    return { ...ending, agent: folder.agent, steps: totalSteps(saved), seconds, stages, notes };
  } catch (error) {
    if ((error as NodeJS.ErrnoException).syscall)
      throw new InputError(`Cannot write the run in ${out}: ${messageOf(error)}. Any checkpoint there is whole.`);
    run?.folder.noteFailure('failed', messageOf(error));
    throw error;
  } finally {
    folder?.release();
  }
}

async function trainStages(
  run: Run,
  resolvedStages: readonly ResolvedStage[],
  { onStage, onResolvedStage }: TrainOptions,
): Promise<Ending> {
  const { records } = run.state;
  for (const [index, resolved] of resolvedStages.entries()) {
    const { name, steps: budget } = resolved.stage;
    onResolvedStage?.(resolved, run.folder.root);
    if (records[index]?.finished) continue;
    const record = (records[index] ??= { name, steps: 0, iterations: 0, finished: false });
    (run.state.inputs ??= [])[index] ??= await inputsOf(resolved);
    onStage?.({ name, steps: record.steps, budget });
    const stageRun = await StageRun.open(run, resolved, record);
    try {
      await stageRun.train();
    } catch (error) {
      if (!(error instanceof Divergence)) throw error;
      return { status: 'diverged', message: `${error.message} in the stage ${name}. The last checkpoint is kept.` };
    } finally {
      await stageRun.close();
    }
    const { isStopped, isPaused } = run.settings;
    if (record.finished && (resolved === resolvedStages.at(-1) || !(isStopped() || isPaused?.()))) continue;
    if (record.finished || isStopped() || record.steps < budget) return { status: 'stopped' };
    const { measure, value } = record.gate!;
    const advice = `To train on, resume with a larger --set ${name}.steps`;
    return { status: 'gate-failed', message: `The stage ${name} ended with a ${measure} of ${value}. ${advice}` };
  }
  return { status: 'finished' };
}
