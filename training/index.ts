import type { Curriculum } from './curriculum/schema.js';
import type { ExploitOptions, ExploitResult } from './exploit/exploit.js';
import type { TrainOptions, TrainResult } from './runs/train.js';
import type { SweepOptions, SweepResult } from './sweeps/sweep.js';

export type { Curriculum, ExploitOptions, ExploitResult, SweepOptions, SweepResult, TrainOptions, TrainResult };
export { evaluate, type Evaluation, type EvaluationRequest } from './environment/evaluate.js';
export { VectorEnvironment, type EnvironmentRequest, type FinishedEpisode } from './environment/vector-environment.js';
export type { Features } from './policy/features.js';
export type { Report } from './runs/folder.js';
export { loadTask, type TaskRequest } from './tasks/open-task.js';
export { defineTask, type FeatureSet, type Reward, type Start, type Task } from './tasks/task.js';

/** Runs a curriculum: a shipped name, a YAML file or an object. Only training loads TensorFlow.js, which is slow to start. */
export async function train(curriculum: string | Curriculum, options: TrainOptions): Promise<TrainResult> {
  return (await import('./runs/train.js')).train(curriculum, options);
}

/** Trains best responses to an agent, and measures the share of the points that they take from it. */
export async function exploit(options: ExploitOptions): Promise<ExploitResult> {
  return (await import('./exploit/exploit.js')).exploit(options);
}

/** Runs a curriculum with several seeds and settings, and writes one report. */
export async function sweep(curriculum: string | Curriculum, options: SweepOptions): Promise<SweepResult> {
  return (await import('./sweeps/sweep.js')).sweep(curriculum, options);
}
