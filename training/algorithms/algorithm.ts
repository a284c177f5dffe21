import type { z } from 'zod';
import type { Random } from '../../core/math/random.js';
import type { Arrays, Engine } from '../engine/index.js';
import type { Policy } from '../policy/policy.js';
import type { Rollout, RolloutOrder } from '../rollouts/rollout.js';
import type { OpenTask, TaskRequest } from '../tasks/open-task.js';

/** What a stage gives its algorithm to work with. */
export interface TrainingContext {
  readonly engine: Engine;
  readonly task: OpenTask;
  readonly policy: Policy;
  /** How many players learn, over all the environments. */
  readonly players: number;
  readonly seed: number;
  /** The weights that the stage starts from, the policy's all among them. Any other parameter starts at random. */
  readonly inherited: Arrays;
  /** Whether the stage keeps a parameter as it is. */
  isFrozen(parameter: string): boolean;
  /** Makes an AGENT or a path, as the curriculum wrote it, usable from any folder. */
  locate(name: string): string;
}

export interface Iteration {
  /** The share of the stage's budget that is spent. */
  readonly progress: number;
  readonly random: Random;
  /** The stage's task, and a folder for its files, for an algorithm that plays episodes of its own. */
  readonly request: TaskRequest;
  readonly folder: string;
  /** What a member of a population multiplies its settings by. */
  readonly factors?: Readonly<Record<string, number>>;
  collect(order: RolloutOrder): Promise<Rollout>;
}

/** An algorithm at work on one stage. */
export interface Trainer {
  /** An AGENT whose `expertActions` the actor needs. */
  readonly teacher?: string;
  /** Those that advise in its place, by the task's situation. */
  readonly specialists?: Readonly<Record<string, string>>;
  /** What a user should know of its inputs, such as which files it leaves out. */
  readonly notes?: readonly string[];
  /** All that a checkpoint must hold for the trainer to go on exactly. */
  readonly parts: Readonly<Record<string, { state: unknown }>>;
  /** The policy's weights, and any others that a later stage may take over. */
  weights(): Arrays;
  /** ONNX files for the build, by role, beside the policy's. */
  models?(): Record<string, Uint8Array>;
  /** Collects and learns once. Returns the steps that count against the budget, and numbers to plot. */
  iterate(iteration: Iteration): Promise<{ steps: number; metrics: Record<string, number> }>;
  dispose(): Promise<void>;
}

export interface Algorithm<Settings extends z.ZodObject = z.ZodObject> {
  /** Its `name` is a literal, by which a curriculum picks the algorithm. */
  readonly settings: Settings;
  create(context: TrainingContext, settings: z.output<Settings>): Promise<Trainer>;
}
