// The scenario that Python gives to `reset`, as a task with the same seats as the one that it opened.
import { fitOf } from '../../agents/onnx/fit.js';
import { InputError } from '../../core/errors.js';
import { isArenaModule } from '../../server/match/load-arena.js';
import { isScenario, openScenario } from '../../server/match/scenario-file.js';
import { openTask, type OpenTask, type TaskRequest } from '../tasks/open-task.js';

/** A name, a path, or the content of a file. */
export type GivenScenario = string | Readonly<Record<string, unknown>>;

const sidesOf = ({ seats }: OpenTask): string => seats.map(({ players }) => players).join(' v ');

/** Content needs no `game`. With no `success` either it is only a start, and the task keeps its clock and endings. */
export async function underReset(request: TaskRequest, own: OpenTask, given: GivenScenario): Promise<OpenTask> {
  if (!own.arena.staging) throw new InputError(`${own.name} takes no scenario.`);
  const { arena } = own.task;
  const game = isScenario(request.task)
    ? openScenario(request.task).game
    : typeof arena === 'string'
      ? arena
      : arena.id;
  const isStart = typeof given !== 'string' && given.success === undefined;
  const ending = isStart && ['failure', 'seconds'].find((key) => key in given);
  if (ending) throw new InputError(`A scenario with "${ending}" needs "success" too. Without both it is only a start.`);
  const scenario = typeof given === 'string' ? given : JSON.stringify({ game, success: 'time', ...given });
  // A saved state holds its scenario, and must not be able to name code to run.
  const named = openScenario(scenario).game;
  if (isArenaModule(named) && named !== game) throw new InputError(`The scenario is for ${named}, not for ${game}.`);

  const change = isStart ? { starts: { [scenario]: 1 } } : { starts: {}, options: { ...request.options, scenario } };
  const open = await openTask({ ...request, ...change });
  if (sidesOf(open) !== sidesOf(own))
    throw new InputError(`The scenario places ${sidesOf(open)}, but this environment has ${sidesOf(own)}.`);
  if (
    fitOf(open.seats[0]).layout !== fitOf(own.seats[0]).layout ||
    open.seats[0].stepSeconds !== own.seats[0].stepSeconds
  )
    throw new InputError("The scenario's options change what players observe or do. Give it to the constructor.");
  return open;
}
