// From a curriculum's stages to lessons, in which every name is resolved and has been tried.
import type { Arena, Options } from '../../arenas/arena.js';
import type { Path } from '../../common/yaml-file.js';
import { withAssets } from '../../server/match/assets.js';
import type { Engine } from '../engine/index.js';
import { arenaOf, loadTask, openTask, type OpenTask, type TaskRequest } from '../tasks/open-task.js';
import { isModule } from '../tasks/user-export.js';
import { Draft } from './draft.js';
import { planInheritance } from './inheritance.js';
import { locate, stageOptionsOf, type Lesson } from './lesson.js';
import type { ParsedCurriculum } from './parse.js';
import { rehearse } from './rehearsal.js';
import type { Stage } from './schema.js';

export async function planLessons(curriculum: ParsedCurriculum, folder: string, engine: Engine): Promise<Lesson[]> {
  const lessons: Lesson[] = [];
  for (const stage of await withOwnOptions(curriculum, folder))
    lessons.push(await planLesson(new Draft(curriculum, stage, lessons, folder), engine));
  return lessons;
}

const locateModule = (folder: string, name: string): string => (isModule(name) ? locate(folder, name) : name);

/** An option that was set for every stage goes only to those that have it. If none has, the first will refuse it. */
async function withOwnOptions({ stages, sharedOptions }: ParsedCurriculum, folder: string): Promise<readonly Stage[]> {
  if (sharedOptions.length === 0) return stages;
  const namesOf = async ({ task }: Stage): Promise<string[]> =>
    Object.keys((await arenaOf(await loadTask(locateModule(folder, task)))).options.shape);
  // A task that does not load is reported with its stage.
  const known = await Promise.all(stages.map((stage) => namesOf(stage).catch((): string[] => [])));
  return stages.map((stage, index) => {
    const isForeign = (name: string): boolean =>
      sharedOptions.includes(name) && !known[index].includes(name) && known.flat().includes(name);
    return {
      ...stage,
      options: Object.fromEntries(Object.entries(stage.options).filter(([name]) => !isForeign(name))),
    };
  });
}

async function planLesson(draft: Draft, engine: Engine): Promise<Lesson> {
  const { stage, folder } = draft;
  if (draft.findEarlier(stage.name)) draft.refuse(['name'], `An earlier stage is also called "${stage.name}".`);
  if ((stage.minSteps ?? 0) > stage.steps) draft.refuse(['minSteps'], `It is more than the ${stage.steps} of "steps".`);
  const request = await taskRequest(draft);
  const task = await openTask(request);
  const lesson = { stage, request, task, folder, ...(await planInheritance(draft, task.seats[0])) };
  return { ...lesson, notes: await rehearse(draft, lesson, engine) };
}

/** Adds one setting at a time, so that the first to fail is the one to blame. */
async function taskRequest(draft: Draft): Promise<TaskRequest> {
  const { stage, folder } = draft;
  const found = (name: string): string => locateModule(folder, name);
  const { starts, loadout } = stage;
  const task = found(stage.task);
  const arena = await draft.at(['task'], async () => arenaOf(await loadTask(task)));
  const options = await draft.at(['options'], () => withAssets(arena, readyOptions(draft, arena), folder));
  const rewards =
    stage.rewards && Object.fromEntries(Object.entries(stage.rewards).map(([name, weight]) => [found(name), weight]));
  const tryOut = (path: Path, request: Partial<TaskRequest>): Promise<OpenTask> =>
    draft.at(path, () => openTask({ task, options, ...request }));

  await tryOut(['options'], {});
  await tryOut(['loadout'], { loadout });
  for (const name in stage.rewards) await tryOut(['rewards', name], { rewards: { [found(name)]: 1 } });
  for (const name in starts) await tryOut(['starts', name], { starts: { [name]: 1 } });
  return { task, options, rewards, starts, loadout };
}

/** Those that name no earlier stage's build. */
function readyOptions(draft: Draft, { options: { shape } }: Arena): Options {
  const ready = { ...draft.stage.options };
  for (const [option, name] of stageOptionsOf(draft.stage)) {
    draft.requireEarlier(name);
    if (option in shape) delete ready[option];
  }
  return ready;
}
