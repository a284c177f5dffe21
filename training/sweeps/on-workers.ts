// A run goes to workers as one job after another, each of whole rounds. Its folder stays here, and takes each result.
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { bundleHash } from '../../agents/bundles/pack.js';
import { InputError } from '../../core/errors.js';
import { isWindows } from '../../core/node/platform.js';
import { JobQuota } from '../../server/queue/protocol.js';
import { QueueExecutor, type QueueOptions } from '../../server/queue/queue-executor.js';
import type { JobFile } from '../../server/queue/shipments.js';
import type { ResolvedStage } from '../curriculum/resolved-stage.js';
import { readCheckpoint, totalSteps } from '../runs/checkpoint.js';
import { CHECKPOINT_FILE, METRICS_FILE } from '../runs/folder.js';
import type { JobOrder, JobResult } from './job.js';
import { filesNeededBy } from './needed-files.js';
import type { Ending } from './order.js';
import { applyChanges, filesToResume, JOB_FOLDER } from './run-files.js';
import { hasCome, type Runner, type Stop, type SweepRun } from './runner.js';

const JOB_SECONDS = 60;
const CHECK_EVERY_MS = 100;

export class WorkerRunner implements Runner {
  /** By the stages of a setting, which its runs share. */
  private readonly inputs = new Map<readonly ResolvedStage[], JobFile[]>();

  private constructor(
    private readonly executor: QueueExecutor,
    private readonly jobSeconds: number,
  ) {}

  /** Refuses at once a setting whose files are past the limit. */
  static async open(
    url: string,
    settings: readonly (readonly ResolvedStage[])[],
    { jobSeconds = JOB_SECONDS, ...options }: QueueOptions & { readonly jobSeconds?: number },
  ): Promise<WorkerRunner> {
    if (isWindows())
      throw new InputError(
        'A worker keeps the paths of the files that it trains on, and cannot have those of Windows. Use WSL.',
      );
    const inputs = await Promise.all(settings.map(async (stages) => jobFiles(await filesNeededBy(stages), '/', '/')));
    const runner = new WorkerRunner(await QueueExecutor.open(url, options), jobSeconds);
    settings.forEach((stages, index) => runner.inputs.set(stages, inputs[index]));
    return runner;
  }

  get capacity(): number {
    return this.executor.capacity;
  }

  async train(run: SweepRun, stop: Stop): Promise<Ending> {
    const { folder, stages, onProgress } = run;
    let checkpoint = readCheckpoint(join(folder, CHECKPOINT_FILE))!;
    while (!hasCome(stop)) {
      const own = jobFiles(filesToResume(folder, checkpoint), folder, JOB_FOLDER);
      const result = await this.outcomeOf(run, [...this.inputs.get(stages)!, ...own], stop);
      if (!result) break;
      const { status, message, written, removed } = result;
      applyChanges(folder, written, removed);
      checkpoint = readCheckpoint(join(folder, CHECKPOINT_FILE))!;
      onProgress({ stage: (checkpoint.records.at(-1) ?? stages[0].stage).name, steps: totalSteps(checkpoint) });
      if (status !== 'stopped') return { status, message: message ?? undefined };
    }
    return { status: 'stopped' };
  }

  close(): Promise<void> {
    return this.executor.close();
  }

  /** A signal gives the job up. The deadline lets it end, unless there is no worker to end it. */
  private async outcomeOf({ order }: SweepRun, files: JobFile[], stop: Stop): Promise<JobResult | undefined> {
    const seconds = Math.min(this.jobSeconds, (stop.deadline - performance.now()) / 1000);
    const job: JobOrder = { ...order, cwd: process.cwd(), seconds };
    let timer: NodeJS.Timeout | undefined;
    const givenUp = new Promise<undefined>((resolve) => {
      const isOver = (): boolean => Boolean(stop.signal?.aborted) || (hasCome(stop) && !this.executor.hasWorkers);
      timer = setInterval(() => isOver() && resolve(undefined), CHECK_EVERY_MS);
    });
    return Promise.race([this.executor.train(job, files) as Promise<JobResult>, givenUp]).finally(() =>
      clearInterval(timer),
    );
  }
}

function jobFiles(files: readonly string[], here: string, there: string): JobFile[] {
  const quota = new JobQuota();
  for (const file of files) quota.add(file, statSync(join(here, file)).size);
  return files.map((file) => ({
    source: join(here, file),
    path: join(there, file),
    hash: bundleHash(readFileSync(join(here, file))),
    isUsedOnce: file === CHECKPOINT_FILE || file === METRICS_FILE,
  }));
}
