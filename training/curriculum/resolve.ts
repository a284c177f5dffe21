// Resolves every name in a curriculum's stages, and tries each stage out.
import type { Arena, Options } from '../../core/arena.js';
import type { KeyPath } from '../../core/node/yaml-file.js';
import { withAssets } from '../../server/match/assets.js';
import { isLearnedPath } from '../../server/match/learned-names.js';
import { isScenarioPath } from '../../server/match/scenario-file.js';
import type { Engine } from '../engine/index.js';
import { arenaOf, loadTask, openTask, type OpenTask, type TaskRequest } from '../tasks/open-task.js';
import type { Task } from '../tasks/task.js';
import { fileOfTask, isModule } from '../tasks/user-export.js';
import { StageScope } from './stage-scope.js';
import { planInheritance } from './inheritance.js';
import { locate, stageOptionsOf, type ResolvedStage } from './resolved-stage.js';
import type { Origin, ParsedCurriculum } from './parse.js';
import { dryRun } from './dry-run.js';
import type { Stage } from './schema.js';

export async function resolveStages(curriculum: ParsedCurriculum, engine: Engine): Promise<ResolvedStage[]> {
  const resolvedStages: ResolvedStage[] = [];
  for (const [index, stage] of (await withOwnOptions(curriculum)).entries()) {
    const { folderOf } = curriculum.originOf(curriculum.stages[index]);
    resolvedStages.push(await resolveStage(new StageScope(curriculum, stage, resolvedStages, folderOf), engine));
  }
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
  return stages.map((stage) => {
    const foreign = Object.entries(originOf(stage).sharedOptions).flatMap(([option, sharers]) => {
      const has = (name: unknown): boolean => known.get(name)?.includes(option) ?? false;
      return !has(stage.name) && sharers.some(has) ? option : [];
    });
    return {
      ...stage,
      options: Object.fromEntries(Object.entries(stage.options).filter(([name]) => !foreign.includes(name))),
    };
  });
}

async function resolveStage(scope: StageScope, engine: Engine): Promise<ResolvedStage> {
  const { stage } = scope;
  if (scope.findEarlier(stage.name)) scope.refuse(['name'], `An earlier stage is also called "${stage.name}".`);
  if ((stage.minSteps ?? 0) > stage.steps) scope.refuse(['minSteps'], `It is more than the ${stage.steps} of "steps".`);
  const request = await taskRequest(scope);
  const task = await openTask(request);
  const resolved = { stage, request, task, locate: scope.locate, ...(await planInheritance(scope, task.seats[0])) };
  return { ...resolved, notes: await dryRun(scope, resolved, engine) };
}

/** Adds one setting at a time, so that the first to fail is the one to blame. */
async function taskRequest(scope: StageScope): Promise<TaskRequest> {
  const { stage, folderOf } = scope;
  const found = (name: string): string => locateFile(folderOf, name);
  const { loadout } = stage;
  const task = found(stage.task);
  const loaded = await scope.at(['task'], () => loadTask(task, stage.options));
  const arena = await scope.at(['task'], () => arenaOf(loaded));
  const options = await scope.at(['options'], () => readyOptions(scope, loaded, arena));
  const [rewards, starts] = [stage.rewards, stage.starts].map(
    (weights) => weights && Object.fromEntries(Object.entries(weights).map(([name, weight]) => [found(name), weight])),
  );
  const tryOut = (path: KeyPath, request: Partial<TaskRequest>): Promise<OpenTask> =>
    scope.at(path, () => openTask({ task, options, ...request }));

  await tryOut(['options'], {});
  await tryOut(['loadout'], { loadout });
  for (const name in stage.rewards) await tryOut(['rewards', name], { rewards: { [found(name)]: 1 } });
  for (const name in stage.starts) await tryOut(['starts', name], { starts: { [found(name)]: 1 } });
  return { task, options, rewards, starts, loadout };
}

/** Those that name no earlier stage's build, with their files found. */
async function readyOptions(scope: StageScope, { files = {} }: Task, arena: Arena): Promise<Options> {
  const ready = { ...scope.stage.options };
  for (const [option, name] of stageOptionsOf(scope.stage)) {
    scope.requireEarlier(name);
    if (option in arena.options.shape) delete ready[option];
  }
  for (const [option, value] of Object.entries(ready)) {
    if (typeof value !== 'string') continue;
    if (Object.hasOwn(files, option)) ready[option] = scope.locate(value);
    // A scenario is read with all the options, since they decide whether it fits.
    else if (option === 'scenario') ready[option] = locateFile(scope.folderOf, value);
    else Object.assign(ready, await withAssets(arena, { [option]: value }, scope.folderOf(value)));
  }
  return ready;
}
