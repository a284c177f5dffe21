import { dirname, parse, resolve } from 'node:path';
import type { Layers, Seat } from '../../agents/agent.js';
import { seatsFor } from '../../agents/seats.js';
import { describeError } from '../../agents/hosts/describe-error.js';
import type { Arena, Options, Simulation } from '../../core/arena.js';
import { arenaIds, gameOf, loadPart, manifestOf, shippedGames } from '../../agents/games/registry.js';
import { InputError, unknownName } from '../../core/errors.js';
import { parseOptions } from '../../core/options.js';
import type { Scenario } from '../../core/scenario/schema.js';
import { withAssets } from '../../server/match/assets.js';
import { isLearned, learnedIds } from '../../server/match/learned-names.js';
import { importGame, loadArena } from '../../server/match/load-arena.js';
import { atLevel, layersFrom, stackOf } from './at-level.js';
import { taskAtLevel } from './task-at-level.js';
import {
  arenaOfScenario,
  isScenario,
  nameOf,
  openScenario,
  shippedScenarios,
} from '../../server/match/scenario-file.js';
import { readStart, startFrom, underScenario } from './scenarios.js';
import type { Start, StepReward, Task, Weights } from './task.js';
import { defaultExport, fileOfTask, isModule } from './user-export.js';
import { wholeMatch } from './whole-match.js';

/** A task and its settings, as plain data. Whatever is left out is the task's default. */
export interface TaskRequest {
  /** A shipped task, a module that exports one, a scenario, or an ARENA for a whole match of it. */
  readonly task: string;
  readonly options?: Options;
  /** The weight of each term, by its name in the task or the path of a module that exports one. */
  readonly rewards?: Weights;
  /** How often each start is drawn, relative to the others. A scenario may be one. */
  readonly starts?: Weights;
  /** A control level of the game to play the task at, in place of the arena's own actions. */
  readonly level?: string;
  /** What the learning players play as. */
  readonly loadout?: string;
  /** The folder of a build that they go on from. They keep any layers that it holds below its policy. */
  readonly from?: string;
}

export interface Term {
  readonly name: string;
  readonly weight: number;
  readonly measure: StepReward<Simulation>;
  readonly isChange: boolean;
  readonly when?: (game: Simulation, player: number) => boolean;
}

export interface WeightedStart {
  readonly name: string;
  readonly weight: number;
  readonly arrange: Start<Simulation>;
  /** Its content, where it is a scenario. */
  readonly scenario?: Scenario;
}

/** A request, checked and with every name resolved. */
export interface OpenTask {
  /** Of the task, or of the one that plays a scenario. */
  readonly name: string;
  readonly task: Task;
  readonly arena: Arena;
  readonly options: Options;
  /** For their layouts and sizes. */
  readonly seats: readonly Seat[];
  readonly maxSteps: number;
  readonly terms: readonly Term[];
  readonly starts: readonly WeightedStart[];
  readonly loadout?: string;
  readonly from?: string;
  /** Those that the learners bring. They are read when first asked for. */
  layers(): Layers;
}

export async function openTask(request: TaskRequest): Promise<OpenTask> {
  const name = await taskFor(request.task, request.options, request.level);
  const isScenarioTask = name !== request.task;
  const own = await loadTask(name);
  const loaded = request.level === undefined ? own : taskAtLevel(own, await arenaOf(own), request.level);
  const arena = await arenaOf(loaded);
  const defaults = { ...loaded.defaults.options, ...(isScenarioTask && { scenario: request.task }) };
  const options = parseOptions(
    arena.options,
    await withAssets(arena, request.options, '.', defaults),
    nameOf(request.task),
  );
  const task: Task = {
    ...(arena.level && { stack: (given, from) => stackOf(arena, given, from) }),
    ...(arena.staging && options.scenario ? underScenario(loaded, isScenarioTask) : loaded),
  };
  let layers: Layers | undefined;
  const { rewards = task.defaults.rewards, starts = task.defaults.starts ?? {}, loadout } = request;
  const loadStart = async ([name, weight]: [string, number]): Promise<WeightedStart> => {
    if (!isScenario(name)) return { name, weight, arrange: named('start', task.starts, name) };
    const scenario = await readStart(name, arena, options);
    return { name, weight, scenario, arrange: startFrom(arena, scenario) };
  };
  const { loadouts = [] } = arena;
  if (loadout !== undefined && !loadouts.includes(loadout)) throw unknownName('loadout', loadout, loadouts);
  return {
    name,
    task,
    arena,
    options,
    seats: seatsFor(arena, options, 0),
    maxSteps: arena.rules(options).maxSteps,
    terms: await Promise.all(Object.entries(rewards).map(([name, weight]) => loadTerm(task, name, weight))),
    starts: await Promise.all(Object.entries(starts).map(loadStart)),
    loadout,
    from: request.from,
    layers: () => (layers ??= layersFrom(arena.level && request.from)),
  };
}

export async function arenaOf({ arena, level }: Task): Promise<Arena> {
  const own = typeof arena === 'string' ? await loadArena(arena) : arena;
  return level === undefined ? own : atLevel(own, level);
}

export const notesOn = ({ task, options }: OpenTask): string[] => task.notes?.(options) ?? [];

/** The name of the task that plays a scenario with these options, and if one does, at this level. Any other name stays as it is. */
async function taskFor(name: string, options: Options = {}, level?: string): Promise<string> {
  if (!isScenario(name)) return name;
  const file = openScenario(name);
  const { id } = await arenaOfScenario(file);
  const names = manifestOf(id)?.scenarioTasks ?? [gameOf(id)];
  // The tasks of a user's game are found through its module.
  const candidates = names.map((each) => (isModule(file.game) ? file.game + each.slice(gameOf(id).length) : each));
  let fallback: string | undefined;
  for (const candidate of candidates) {
    const arena = await arenaOf(await loadTask(candidate));
    if (!Object.keys(options).every((option) => option in arena.options.shape)) continue;
    if (level === undefined || level === arena.level) return candidate;
    fallback ??= candidate;
  }
  return fallback ?? candidates.at(-1)!;
}

/** `options` matter only to a scenario, whose task they choose. */
export async function loadTask(name: string, options?: Options): Promise<Task> {
  if (isScenario(name)) return loadTask(await taskFor(name, options));
  if (isModule(fileOfTask(name))) return userTask(name);
  if (isLearned(name)) return (await import('./learned.js')).learnedTask(name);
  const arenas = wholeMatchNames();
  if (arenas.includes(name)) return wholeMatch(name);
  const [game, task] = name.split(/\/(.*)/);
  if (!shippedTasks().includes(name))
    throw unknownName('task', name, [...shippedTasks(), ...shippedScenarios().keys(), ...arenas, ...learnedIds]);
  return (await shippedGames.get(game)!.tasks![task]()) as Task;
}

export const wholeMatchNames = (): string[] => [...new Set(arenaIds.map(gameOf)), ...arenaIds];

export const shippedTasks = (): string[] =>
  [...shippedGames].flatMap(([game, { tasks = {} }]) => Object.keys(tasks).map((task) => `${game}/${task}`));

async function inManifest(file: string, name: string): Promise<Task> {
  const load = named(`task of ${file}`, (await importGame(file)).game?.tasks, name);
  return { arena: resolve(file), ...(await loadPart(`The task ${name}`, 'object', load)) } as Task;
}

async function userTask(name: string): Promise<Task> {
  const file = fileOfTask(name);
  const task = (await (file === name
    ? defaultExport('task', file)
    : inManifest(file, name.slice(file.length + 1)))) as Task;
  if ('create' in task || 'versions' in task) return wholeMatch(resolve(file));
  const missing = (['arena', 'rewards', 'defaults', 'terminated', 'metrics'] as const).filter((key) => !task[key]);
  if (missing.length > 0)
    throw new InputError(
      `${name} must ${file === name ? 'export a task by default' : 'be a task'}; it lacks ${missing.join(', ')}.`,
    );
  const { arena, cohort = 1 } = task;
  if (!Number.isInteger(cohort) || cohort < 1)
    throw new InputError(`The cohort of ${name} must be a whole number from 1, not ${cohort}.`);
  return typeof arena === 'string' && isModule(arena) ? { ...task, arena: resolve(dirname(file), arena) } : task;
}

async function loadTerm(task: Task, name: string, weight: number): Promise<Term> {
  if (!isModule(name) && /[./]/.test(name) && !Object.hasOwn(task.rewards, name))
    throw new InputError(`A reward of your own is a .js or .ts file, which ${name} is not.`);
  const reward = isModule(name) ? await defaultExport('reward', name) : named('reward', task.rewards, name);
  const isChange = 'changeIn' in reward;
  const measure = isChange ? reward.changeIn : reward;
  if (typeof measure !== 'function') throw new InputError(`The reward ${name} must be a function, or { changeIn }.`);
  const term = { name, weight, measure: measure as Term['measure'], isChange, when: (reward as Partial<Term>).when };
  return isModule(name) ? userTerm(term) : term;
}

/** A user's reward threw. The command counts that as bad input, and Python as a failure of Node. */
export class RewardError extends InputError {}

function userTerm({ name: file, measure, ...rest }: Term): Term {
  const { name } = parse(file);
  const guarded: Term['measure'] = (game, player, team) => {
    try {
      return measure(game, player, team);
    } catch (error) {
      throw new RewardError(`The reward ${name} failed. ${describeError(error)}`);
    }
  };
  return { ...rest, name, measure: guarded };
}

/** Looks a name up, or says which there are. */
export function named<Value>(kind: string, table: Readonly<Record<string, Value>> = {}, name: string): Value {
  if (!Object.hasOwn(table, name)) throw unknownName(kind, name, Object.keys(table));
  return table[name];
}
