import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { namesIn } from '../../agents/mixed.js';
import { fingerprint, SOURCE } from '../../agents/fingerprint.js';
import { fitOf, type Fit } from '../../agents/onnx/fit.js';
import { withPadding } from '../../core/padding.js';
import type { AnyAlgorithm, Trainer } from '../algorithms/algorithm.js';
import { initialWeights, type Arrays, type Engine } from '../engine/index.js';
import { studentsIn } from '../environment/environment.js';
import { SELF } from '../environment/vector-environment.js';
import { NORMALISER } from '../policy/normaliser.js';
import { Policy } from '../policy/policy.js';
import type { PolicySettings } from '../policy/settings.js';
import type { Actor } from '../rollouts/rollout.js';
import { openTask, type OpenTask, type TaskRequest } from '../tasks/open-task.js';
import { fileOfTask, isModule } from '../tasks/user-export.js';
import { STAGE_PREFIX, type Stage } from './schema.js';

export interface Alongside {
  /** What its metrics go by. */
  readonly name: string;
  readonly environments: number;
  readonly request: TaskRequest;
  readonly task: OpenTask;
}

/** A stage, with all that it takes from the file's folder and from earlier stages filled in. */
export interface ResolvedStage {
  readonly stage: Stage;
  readonly algorithm: AnyAlgorithm;
  readonly request: TaskRequest;
  readonly task: OpenTask;
  /** The stage's other tasks. */
  readonly alongside: readonly Alongside[];
  readonly policy: PolicySettings;
  /** Whose weights it starts with: an earlier stage's, a build's, or nobody's. */
  readonly from?: ({ readonly stage: string } | { readonly folder: string }) & {
    /** Fits those weights to a policy that differs from their own. */
    adapt?(weights: Arrays, policy: Policy): Arrays;
  };
  /** Makes an AGENT or a path, as the curriculum wrote it, usable from any folder. */
  locate(name: string): string;
  /** Those of its algorithm. */
  readonly notes?: readonly string[];
}

/** What a stage's build is made for. */
export const fitOfStage = ({ task, policy }: Pick<ResolvedStage, 'task' | 'policy'>): Fit =>
  fitOf(withPadding(task.seats[0], policy.padded), policy.camera);

/** Resolves a path from a folder. A name, or a `cmd:` and the like, stays as it is. */
export function locate(folder: string, name: string): string {
  const isPath = (text: string): boolean => /[/\\.]/.test(text) && !/^[a-z]{2,}:/.test(text);
  const names = namesIn(name, folder);
  // Any other path that holds a "+", such as a glob, is not the name of a mixed side.
  const isMixed = names.every((bot) => !isPath(bot) || existsSync(resolve(folder, bot)));
  return (isMixed ? names : [name]).map((bot) => (isPath(bot) ? resolve(folder, bot) : bot)).join('+');
}

/** The name in a label of the form `stage:NAME`. */
export const stageNamedBy = (label: unknown): string | undefined =>
  typeof label === 'string' && label.startsWith(STAGE_PREFIX) ? label.slice(STAGE_PREFIX.length) : undefined;

/** A hash of the user's own task and rewards, with the code that they import. */
export function codeOf({ request: { task, rewards = {} } }: ResolvedStage): string {
  const modules = [fileOfTask(task), ...Object.keys(rewards).sort()].filter(isModule);
  return fingerprint('', modules, (file) => SOURCE.test(file)).hash;
}

/** The options that name an earlier stage's build, as `stage:NAME`, with that name. */
export const stageOptionsOf = ({ options }: Pick<Stage, 'options'>): [option: string, stage: string][] =>
  Object.entries(options).flatMap(([option, value]) => {
    const stage = stageNamedBy(value);
    return stage === undefined ? [] : [[option, stage]];
  });

/** A stage is resolved without those options or its `from`, since their builds may be yet to be trained. */
export async function withStageBuilds(
  resolved: ResolvedStage,
  folderOf: (stage: string) => string,
): Promise<ResolvedStage> {
  const builds = stageOptionsOf(resolved.stage).map(([option, stage]) => [option, folderOf(stage)]);
  const options = { ...resolved.request.options, ...Object.fromEntries(builds) };
  const from = resolved.from && ('stage' in resolved.from ? folderOf(resolved.from.stage) : resolved.from.folder);
  const request = { ...resolved.request, options, from };
  return { ...resolved, request, task: await openTask(request) };
}

/** Whether `part` names a parameter, or the layer or block that it belongs to. */
export const covers = (part: string, parameter: string): boolean => `${parameter}/`.startsWith(`${part}/`);

/** The name of each environment's opponent, in proportion to their weights. */
export function dealOpponents({ opponents, environments }: Stage): string[] {
  // In order of name, so that reordering a curriculum's keys changes nothing.
  const names = Object.keys(opponents).sort();
  let total = 0;
  const ends = names.map((name) => (total += opponents[name]));
  return Array.from(
    { length: environments },
    (_, index) => names[ends.findIndex((end) => end > (total * (index + 0.5)) / environments)],
  );
}

/** How many players learn, over all the environments. */
export const learnersIn = ({ stage, task, alongside }: ResolvedStage): number =>
  dealOpponents(stage).reduce((sum, name) => sum + studentsIn(task.seats, name === SELF), 0) +
  alongside.reduce((sum, other) => sum + other.environments * studentsIn(other.task.seats, true), 0);

/** The policy of a stage, and its algorithm at work. */
export interface Training {
  readonly policy: Policy;
  readonly trainer: Trainer;
}

export async function setUp(resolved: ResolvedStage, engine: Engine, seed: number, given: Arrays): Promise<Training> {
  const { stage, algorithm, task, locate } = resolved;
  const frozen = [stage.freeze ?? []].flat();
  const isFrozen = (parameter: string): boolean => frozen.some((part) => covers(part, parameter));
  const policy = new Policy(task, resolved.policy, given);
  const inherited = { ...initialWeights(policy.parameters, seed), ...given };
  // A frozen layer whose inputs were scaled afresh would no longer do what it did.
  policy.normaliser.frozen = [NORMALISER, ...Object.keys(policy.parameters)].some(isFrozen);

  const context = { engine, task, players: learnersIn(resolved), seed, locate };
  if (algorithm.kind !== 'model')
    return { policy, trainer: await algorithm.create({ ...context, policy, inherited, isFrozen }, stage.algorithm) };

  const actor = (): Actor => policy.actor(policy.parameters, inherited, () => ({}));
  const trainer = await algorithm.create({ ...context, camera: resolved.policy.camera, actor }, stage.algorithm);
  // The policy passes through as it is.
  return { policy, trainer: Object.assign(trainer, { weights: () => inherited }) };
}
