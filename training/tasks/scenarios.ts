// A scenario as a task, and as one of a task's starts.
import { isDeepStrictEqual } from 'node:util';
import type { Arena, Options, Simulation } from '../../core/arena.js';
import { InputError } from '../../core/errors.js';
import { refusalAt } from '../../core/node/yaml-file.js';
import { arrange, scenarioIn } from '../../core/scenario/scenario.js';
import type { Scenario } from '../../core/scenario/schema.js';
import { optionsOf, withAssets } from '../../server/match/assets.js';
import { nameOf, openScenario } from '../../server/match/scenario-file.js';
import type { Start, Task } from './task.js';

const success = (game: Simulation, team: number): number => (game.finished ? game.stats(team).success : 0);

/** The task, with a scenario's start and endings in place of its own. A `sparse` one rewards only success by default. */
export const underScenario = (task: Task, sparse: boolean): Task => ({
  ...task,
  rewards: { ...task.rewards, success: (game, _, team) => success(game, team) },
  defaults: { ...task.defaults, starts: {}, ...(sparse && { rewards: { success: 1 } }) },
  // The clock is part of a scenario, so nothing is earned after it.
  terminated: (game) => game.finished,
  metrics: (game, team) => ({ ...task.metrics(game, team), success: success(game, team) }),
});

/** Reads a scenario for a task whose options are settled, and which keeps its own clock and endings. */
export async function readStart(name: string, arena: Arena, options: Options): Promise<Scenario> {
  if (!arena.staging) throw new InputError(`The start ${nameOf(name)} is a scenario, and this task takes none.`);
  const file = openScenario(name);
  const scenario = scenarioIn(await withAssets(arena, { ...options, scenario: name }))!;
  for (const [option, value] of Object.entries(await optionsOf(file, arena))) {
    if (!isDeepStrictEqual(value, options[option]))
      throw refusalAt(file, ['options', option], 'The task has another value. Give both the same');
  }
  return scenario;
}

export const startFrom =
  (arena: Arena, scenario: Scenario): Start<Simulation> =>
  (game, random, team) =>
    arrange(arena.staging!, game, scenario, random, team);
