import type { z } from 'zod';
import type { Camera } from '../../core/camera/settings.js';
import type { Random } from '../../core/math/index.js';
import type { Arrays, Engine } from '../engine/index.js';
import type { Policy } from '../policy/policy.js';
import type { Actor, Rollout, RolloutOrder } from '../rollouts/rollout.js';
import type { OpenTask, TaskRequest } from '../tasks/open-task.js';

interface StageContext {
  readonly engine: Engine;
  readonly task: OpenTask;
  /** How many players a rollout has, over all the environments. */
  readonly players: number;
  readonly seed: number;
  /** Makes an AGENT or a path, as the curriculum wrote it, usable from any folder. */
  locate(name: string): string;
}

/** What a stage gives an algorithm that trains its policy. */
export interface TrainingContext extends StageContext {
  readonly policy: Policy;
  /** The weights that the stage starts from, the policy's all among them. Any other parameter starts at random. */
  readonly inherited: Arrays;
  /** Whether the stage keeps a parameter as it is. */
  isFrozen(parameter: string): boolean;
}

/** What a stage gives an algorithm that fits a model. */
export interface ModelContext extends StageContext {
  /** That of the policy which passes through the stage, if any. */
  readonly camera?: Camera;
  /** Plays as that policy explores. With none, it is an untrained network. */
  actor(): Actor;
}

/**
 * What a trainer is given for one iteration. For a run to resume exactly, draw random numbers only from its `random`.
 */
export interface Iteration {
  /** The share of the stage's budget that is spent. */
  readonly progress: number;
  readonly random: Random;
  /** The stage's task, and a folder for its files, for an algorithm that plays episodes of its own. */
  readonly request: TaskRequest;
  readonly folder: string;
  /** What a member of a population multiplies its settings by. */
  readonly factors?: Readonly<Record<string, number>>;
  /**
   * Plays an actor for `horizon` steps. The rollout records whatever the actor's graph outputs, and is valid until the
   * next is asked for.
   */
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
  /** All that a checkpoint must hold for the trainer to go on exactly. Replace a state, and do not write into it. */
  readonly parts: Readonly<Record<string, { state: unknown }>>;
  /** The policy's weights, and any others that a later stage may take over. */
  weights(): Arrays;
  /** ONNX files for the build, by role, beside the policy's. */
  models?(): Record<string, Uint8Array>;
  /** Collects and learns once. Returns the steps that count against the budget, and numbers to plot. */
  iterate(iteration: Iteration): Promise<{ steps: number; metrics: Record<string, number> }>;
  dispose(): Promise<void>;
}

export type ModelTrainer = Pick<Required<Trainer>, 'parts' | 'models' | 'iterate' | 'dispose'>;

/** What every algorithm declares. */
interface Traits<Settings extends z.ZodObject> {
  /** The keys that a stage's `algorithm` may have beside `name`. */
  readonly settings: Settings;
  /** The AGENTs that the settings name. A run is not resumed once one has changed. */
  agents?(settings: z.output<Settings>): readonly string[];
  /** The settings that name paths, each with the files that are read at one. The same holds for those. */
  readonly files?: Readonly<Record<string, (path: string) => string[]>>;
}

/** What an algorithm's module exports by default. `create` is also called once while the curriculum is checked. */
export interface Algorithm<Settings extends z.ZodObject = z.ZodObject> extends Traits<Settings> {
  readonly kind?: 'policy';
  /** A population's members take turns on one trainer, so they cannot each have a replay buffer. */
  readonly hasReplayBuffer?: boolean;
  /** It does not keep a player's steps together, so it cannot train a recurrent policy. */
  readonly isFeedForwardOnly?: boolean;
  create(context: TrainingContext, settings: z.output<Settings>): Promise<Trainer>;
}

/** One that trains no policy, but fits a model which the stage's build then holds. */
export interface ModelAlgorithm<Settings extends z.ZodObject = z.ZodObject> extends Traits<Settings> {
  readonly kind: 'model';
  /** Where the model is a game that later stages may train `inside`: the camera that it is learned through. */
  gameCamera?(settings: z.output<Settings>, ofPolicy?: Camera): Camera | undefined;
  create(context: ModelContext, settings: z.output<Settings>): Promise<ModelTrainer>;
}

export type AnyAlgorithm = Algorithm | ModelAlgorithm;
