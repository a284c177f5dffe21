// Resolves every name in a curriculum's stages, and tries each stage out.
import type { Arena, Options } from '../../core/arena.js';
import { checkFit, fitOf } from '../../agents/onnx/fit.js';
import { describeUnknown } from '../../core/errors.js';
import type { KeyPath } from '../../core/node/yaml-file.js';
import { withPadding } from '../../core/padding.js';
import { withAssets } from '../../server/match/assets.js';
import { isLearnedPath } from '../../server/match/learned-names.js';
import { isScenarioPath } from '../../server/match/scenario-file.js';
import { ALGORITHMS, loadAlgorithm } from '../algorithms/registry.js';
import type { Engine } from '../engine/index.js';
import { arenaOf, loadTask, openTask, type OpenTask, type TaskRequest } from '../tasks/open-task.js';
import type { Task } from '../tasks/task.js';
import { fileOfTask, isModule } from '../tasks/user-export.js';
import { StageScope } from './stage-scope.js';
import { resolveSource } from './inheritance.js';
import { locate, stageOptionsOf, type Alongside, type ResolvedStage } from './resolved-stage.js';
import { firstProblem, type Origin, type ParsedCurriculum } from './parse.js';
import { dryRun } from './dry-run.js';
import type { Stage } from './schema.js';

export async function resolveStages(curriculum: ParsedCurriculum, engine: Engine): Promise<ResolvedStage[]> {
  const resolvedStages: ResolvedStage[] = [];
  const stages = await withOwnOptions(curriculum);
  const scopes = stages.map((stage, index) => new StageScope(curriculum, index, stage, resolvedStages));
  // These come first, so that a misspelt setting shows before any stage is tried out.
  const algorithms = [];
  for (const scope of scopes) algorithms.push(await chooseAlgorithm(scope));
  for (const [index, scope] of scopes.entries())
    resolvedStages.push(await resolveStage(scope, algorithms[index], engine));
  return resolvedStages;
}

/** The name of a task or a reward may hold a slash too, so only that of a module, scenario or learned game is a path. */
function locateFile(folderOf: Origin['folderOf'], name: string): string {
  const path = locate(folderOf(name), name);
  return isModule(fileOfTask(name)) || isScenarioPath(name) || isLearnedPath(path) ? path : name;
}

/** An option that was set for several stages goes only to those that have it. If none has, the first will refuse it. */
async function withOwnOptions({ stages, originOf }: ParsedCurriculum): Promise<readonly Stage[]> {
  const known = new Map<unknown, string[]>();
  for (const stage of stages.filter((each) => Object.keys(originOf(each).sharedOptions).length > 0)) {
    const arena = loadTask(locateFile(originOf(stage).folderOf, stage.task), stage.options).then(arenaOf);
    // A task that does not load is reported with its stage.
    known.set(stage.name, await arena.then(({ options }) => Object.keys(options.shape)).catch(() => []));
  }
  const has = (stage: unknown, option: string): boolean => known.get(stage)?.includes(option) ?? false;
  return stages.map((stage) => {
    const options = { ...stage.options };
    for (const [option, sharers] of Object.entries(originOf(stage).sharedOptions))
      if (!has(stage.name, option) && sharers.some((name) => has(name, option))) delete options[option];
    return { ...stage, options };
  });
}

type Choice = Pick<ResolvedStage, 'stage' | 'algorithm'>;

/** Loads a stage's algorithm, and checks its settings. */
async function chooseAlgorithm(scope: StageScope): Promise<Choice> {
  const { stage, origin } = scope;
  const { name, ...given } = stage.algorithm;
  const task = Object.hasOwn(ALGORITHMS, name)
    ? undefined
    : await scope.at(['task'], () => loadTask(locateFile(origin.folderOf, stage.task), stage.options));
  const algorithm = await scope.at(['algorithm', 'name'], () => loadAlgorithm(locateFile(origin.folderOf, name), task));
  const keys = Object.keys(algorithm.settings.shape);
  for (const key in given) if (!keys.includes(key)) scope.refuse(['algorithm', key], describeUnknown('key', key, keys));
  const { data, error } = algorithm.settings.safeParse(given, { reportInput: true });
  if (!error) return { stage: { ...stage, algorithm: { name, ...data } }, algorithm };
  const [path, message] = firstProblem(error);
  return scope.refuse(['algorithm', ...path], message);
}

async function resolveStage(scope: StageScope, { stage, algorithm }: Choice, engine: Engine): Promise<ResolvedStage> {
  if (scope.findEarlier(stage.name)) scope.refuse(['name'], `An earlier stage is also called "${stage.name}".`);
  if (stage.minSteps > stage.steps) scope.refuse(['minSteps'], `It is more than the ${stage.steps} of "steps".`);
  const request = await taskRequest(scope, stage);
  const task = await openTask(request);
  const source = await resolveSource(scope, task);
  const alongside = await resolveAlongside(scope, task, source.policy.padded);
  const resolved = {
    stage,
    algorithm,
    request,
    task,
    alongside,
    locate: scope.locate,
    ...source,
  };
  return { ...resolved, notes: await dryRun(scope, resolved, engine) };
}

async function resolveAlongside(scope: StageScope, main: OpenTask, isPadded?: boolean): Promise<Alongside[]> {
  const { alongside = {}, inside, loadout } = scope.stage;
  const resolved = [];
  for (const name of Object.keys(alongside).sort()) {
    const path = ['alongside', name];
    if (inside !== undefined) scope.refuse(path, 'A stage "inside" a learned game has no other task.');
    const [option] = stageOptionsOf(alongside[name])[0] ?? [];
    if (option)
      scope.refuse([...path, 'options', option], "Only a stage's own task can name an earlier stage's build.");
    const request = await taskRequest(scope, { ...alongside[name], loadout }, path);
    const task = await openTask(request);
    const fit = fitOf(withPadding(task.seats[0], isPadded));
    await scope.at([...path, 'task'], () => checkFit(request.task, fit, main.seats[0]));
    resolved.push({ name, environments: alongside[name].environments, request, task });
  }
  return resolved;
}

type TaskKeys = Pick<Stage, 'task' | 'options' | 'rewards' | 'starts' | 'loadout'>;

/** Adds one setting at a time, so that the first to fail is the one to blame. */
async function taskRequest(scope: StageScope, stage: TaskKeys, within: KeyPath = []): Promise<TaskRequest> {
  const { origin } = scope;
  const found = (name: string): string => locateFile(origin.folderOf, name);
  const { loadout } = stage;
  const task = found(stage.task);
  const loaded = await scope.at([...within, 'task'], () => loadTask(task, stage.options));
  const arena = await scope.at([...within, 'task'], () => arenaOf(loaded));
  const options = await scope.at([...within, 'options'], () => readyOptions(scope, stage, loaded, arena));
  const [rewards, starts] = [stage.rewards, stage.starts].map(
    (weights) => weights && Object.fromEntries(Object.entries(weights).map(([name, weight]) => [found(name), weight])),
  );
  const tryOut = (path: KeyPath, request: Partial<TaskRequest>): Promise<OpenTask> =>
    scope.at([...within, ...path], () => openTask({ task, options, ...request }));

  await tryOut(['options'], {});
  await tryOut(['loadout'], { loadout });
  for (const name in stage.rewards) await tryOut(['rewards', name], { rewards: { [found(name)]: 1 } });
  for (const name in stage.starts) await tryOut(['starts', name], { starts: { [found(name)]: 1 } });
  return { task, options, rewards, starts, loadout };
}

/** Those that name no earlier stage's build, with their files found. */
async function readyOptions(scope: StageScope, stage: TaskKeys, { files = {} }: Task, arena: Arena): Promise<Options> {
  const ready = { ...stage.options };
  for (const [option, name] of stageOptionsOf(stage)) {
    scope.requireEarlier(name);
    if (option in arena.options.shape) delete ready[option];
  }
  for (const [option, value] of Object.entries(ready)) {
    if (typeof value !== 'string') continue;
    if (Object.hasOwn(files, option)) ready[option] = scope.locate(value);
    // A scenario is read with all the options, since they decide whether it fits.
    else if (option === 'scenario') ready[option] = locateFile(scope.origin.folderOf, value);
    else Object.assign(ready, await withAssets(arena, { [option]: value }, scope.origin.folderOf(value)));
  }
  return ready;
}
