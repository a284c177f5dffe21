// From a curriculum's stages to lessons, in which every name is resolved and has been tried.
import type { Arena, Options } from '../../core/arena.js';
import type { KeyPath } from '../../core/node/yaml-file.js';
import { withAssets } from '../../server/match/assets.js';
import { isLearnedPath } from '../../server/match/learned-names.js';
import type { Engine } from '../engine/index.js';
import { arenaOf, loadTask, openTask, type OpenTask, type TaskRequest } from '../tasks/open-task.js';
import type { Task } from '../tasks/task.js';
import { isModule } from '../tasks/user-export.js';
import { Draft } from './draft.js';
import { planInheritance } from './inheritance.js';
import { locate, stageOptionsOf, type Lesson } from './lesson.js';
import type { Origin, ParsedCurriculum } from './parse.js';
import { rehearse } from './rehearsal.js';
import type { Stage } from './schema.js';

export async function planLessons(curriculum: ParsedCurriculum, engine: Engine): Promise<Lesson[]> {
  const lessons: Lesson[] = [];
  for (const [index, stage] of (await withOwnOptions(curriculum)).entries()) {
    const { folderOf } = curriculum.originOf(curriculum.stages[index]);
    lessons.push(await planLesson(new Draft(curriculum, stage, lessons, folderOf), engine));
  }
  return lessons;
}

/** The name of a task or a reward may hold a slash too, so only that of a module or a learned game is a path. */
function locateFile(folderOf: Origin['folderOf'], name: string): string {
  const path = locate(folderOf(name), name);
  return isModule(name) || isLearnedPath(path) ? path : name;
}

/** An option that was set for several stages goes only to those that have it. If none has, the first will refuse it. */
async function withOwnOptions({ stages, originOf }: ParsedCurriculum): Promise<readonly Stage[]> {
  const known = new Map<unknown, string[]>();
  for (const stage of stages.filter((each) => Object.keys(originOf(each).sharedOptions).length > 0)) {
    const arena = loadTask(locateFile(originOf(stage).folderOf, stage.task)).then(arenaOf);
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

async function planLesson(draft: Draft, engine: Engine): Promise<Lesson> {
  const { stage } = draft;
  if (draft.findEarlier(stage.name)) draft.refuse(['name'], `An earlier stage is also called "${stage.name}".`);
  if ((stage.minSteps ?? 0) > stage.steps) draft.refuse(['minSteps'], `It is more than the ${stage.steps} of "steps".`);
  const request = await taskRequest(draft);
  const task = await openTask(request);
  const lesson = { stage, request, task, locate: draft.locate, ...(await planInheritance(draft, task.seats[0])) };
  return { ...lesson, notes: await rehearse(draft, lesson, engine) };
}

/** Adds one setting at a time, so that the first to fail is the one to blame. */
async function taskRequest(draft: Draft): Promise<TaskRequest> {
  const { stage, folderOf } = draft;
  const found = (name: string): string => locateFile(folderOf, name);
  const { starts, loadout } = stage;
  const task = found(stage.task);
  const loaded = await draft.at(['task'], () => loadTask(task));
  const arena = await draft.at(['task'], () => arenaOf(loaded));
  const options = await draft.at(['options'], () => readyOptions(draft, loaded, arena));
  const rewards =
    stage.rewards && Object.fromEntries(Object.entries(stage.rewards).map(([name, weight]) => [found(name), weight]));
  const tryOut = (path: KeyPath, request: Partial<TaskRequest>): Promise<OpenTask> =>
    draft.at(path, () => openTask({ task, options, ...request }));

  await tryOut(['options'], {});
  await tryOut(['loadout'], { loadout });
  for (const name in stage.rewards) await tryOut(['rewards', name], { rewards: { [found(name)]: 1 } });
  for (const name in starts) await tryOut(['starts', name], { starts: { [name]: 1 } });
  return { task, options, rewards, starts, loadout };
}

/** Those that name no earlier stage's build, with their files found. */
async function readyOptions(draft: Draft, { files = {} }: Task, arena: Arena): Promise<Options> {
  const ready = { ...draft.stage.options };
  for (const [option, name] of stageOptionsOf(draft.stage)) {
    draft.requireEarlier(name);
    if (option in arena.options.shape) delete ready[option];
  }
  for (const [option, value] of Object.entries(ready)) {
    if (typeof value !== 'string') continue;
    if (Object.hasOwn(files, option)) ready[option] = draft.locate(value);
    else Object.assign(ready, await withAssets(arena, { [option]: value }, draft.folderOf(value)));
  }
  return ready;
}
