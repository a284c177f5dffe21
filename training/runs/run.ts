import { join } from 'node:path';
import { deriveSeed } from '../../core/math/index.js';
import { MatchPool } from '../../server/match/pool.js';
import { settingsOf } from '../curriculum/flat-settings.js';
import { stageNamedBy, type ResolvedStage } from '../curriculum/resolved-stage.js';
import type { Engine } from '../engine/index.js';
import { Rollouts } from '../rollouts/rollouts.js';
import { totalSteps, type Checkpoint } from './checkpoint.js';
import type { Report, RunFolder } from './folder.js';
import { TensorBoardWriter } from './tensorboard.js';

const SIGNIFICANT_DIGITS = 6;
/** The streams of random numbers that each stage derives from the run's seed. */
const STREAM = { weights: 0, episodes: 1, learning: 2, rivals: 3, league: 4, gate: 5, population: 6 };

/** How a run is followed, and brought to an early end. */
export interface Progress {
  /** Ends the round in progress after this iteration. */
  isStopped(): boolean;
  /** Is asked only between rounds, so the run goes on exactly as if it had never paused. */
  isPaused?(): boolean;
  onReport?(report: Report): void;
}

/** One call of `train`. A run that is resumed has several. */
export interface RunSettings extends Progress {
  readonly name: string;
  readonly engine: Engine;
  readonly workers: number;
}

/** What the stages of a run share. */
export class Run {
  readonly rollouts: Rollouts;
  readonly pool: MatchPool;
  /** When the run would have started, had it never been stopped. */
  private readonly started: number;
  private readonly resumedAt: number;
  private tensorBoard?: TensorBoardWriter;

  constructor(
    readonly settings: RunSettings,
    readonly folder: RunFolder,
    readonly state: Checkpoint,
  ) {
    this.rollouts = new Rollouts(settings.workers);
    this.pool = new MatchPool(settings.workers);
    this.started = performance.now() - 1000 * state.seconds;
    this.resumedAt = this.steps();
  }

  steps(): number {
    return totalSteps(this.state);
  }

  /** For the present stage and iteration. A stage's first weights are the same whenever it is opened. */
  seedFor(stream: keyof typeof STREAM): number {
    const { seed, records } = this.state;
    const iteration = stream === 'weights' ? [] : [records.at(-1)!.iterations];
    return deriveSeed(seed, records.length, STREAM[stream], ...iteration);
  }

  /** The AGENT that a stage means by a label, which may be an earlier stage's. */
  agentOf({ locate }: ResolvedStage, label: string): string {
    const stage = stageNamedBy(label);
    return stage === undefined ? locate(label) : this.folder.stageBuild(stage);
  }

  /** How a build was trained. */
  history(): { steps: number; seed: number; stages: object[] } {
    const { seed, records, stages } = this.state;
    const trained = records.map(({ name, steps }, index) => ({ name, algorithm: stages[index].algorithm.name, steps }));
    return { steps: this.steps(), seed, stages: trained };
  }

  report(numbers: Report['metrics']): void {
    const { name, steps } = this.state.records.at(-1)!;
    const rounded = Object.entries(numbers).map(([key, value]) => [key, Number(value.toPrecision(SIGNIFICANT_DIGITS))]);
    const metrics = Object.fromEntries(rounded);
    const report = { stage: name, steps: this.steps(), stageSteps: steps, seconds: this.seconds(), metrics };
    this.folder.log(report);
    (this.tensorBoard ??= this.openTensorBoard()).write(report.steps, metrics);
    this.settings.onReport?.(report);
  }

  save(parts: Checkpoint['parts']): void {
    this.folder.save(Object.assign(this.state, { parts, seconds: this.seconds() }));
  }

  async close(): Promise<void> {
    await Promise.all([this.rollouts.close(), this.pool.close()]);
  }

  private openTensorBoard(): TensorBoardWriter {
    const { seed, stages } = this.state;
    const writer = new TensorBoardWriter(join(this.folder.root, 'tensorboard'));
    writer.begin(this.resumedAt, { curriculum: this.settings.name, seed, ...settingsOf(stages) });
    return writer;
  }

  private seconds(): number {
    return Math.round(performance.now() - this.started) / 1000;
  }
}
