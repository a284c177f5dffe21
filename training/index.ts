import type { Curriculum } from './curriculum/schema.js';
import type { TrainOptions, TrainResult } from './runs/train.js';

export type { Curriculum, TrainOptions, TrainResult };
export { evaluate, type Evaluation, type EvaluationRequest } from './environment/evaluate.js';
export { VectorEnvironment, type EnvironmentRequest, type FinishedEpisode } from './environment/vector-environment.js';
export type { Features } from './policy/features.js';
export type { Report } from './runs/folder.js';
export { loadTask, type TaskRequest } from './tasks/open-task.js';
export { defineTask, type FeatureSet, type Reward, type Start, type Task } from './tasks/task.js';

/** Runs a curriculum: a shipped name, a YAML file or an object. Only this loads TensorFlow.js, which is slow to start. */
export async function train(curriculum: string | Curriculum, options: TrainOptions): Promise<TrainResult> {
  return (await import('./runs/train.js')).train(curriculum, options);
}
