// The first answer: all that Python needs to know of the games before they are played.
import { fitOf } from '../../agents/onnx/fit.js';
import { metadataOf } from '../../agents/onnx/metadata.js';
import type { Camera } from '../../core/camera/settings.js';
import { usefulRangesOf } from '../../core/layout.js';
import type { VectorEnvironment } from '../environment/vector-environment.js';
import type { OpenTask } from '../tasks/open-task.js';
import { playersIn } from './overview.js';

/** What an exported policy must carry to play as it does here. */
function metadataFor({ task, options, seats, loadout }: OpenTask, camera?: Camera): Record<string, string> {
  const { level, below = {}, models = {} } = task.stack?.(options) ?? {};
  const layers = Object.fromEntries(Object.keys(below).map((role) => [role, models[role]]));
  return metadataOf({ ...fitOf(seats[0], camera), level, loadout, layers });
}

/** The caller has the first `players` rows, and gives these `columns` of each action. */
export function descriptionOf(vector: VectorEnvironment, players: number, columns: readonly number[]): object {
  const { seat, camera, environments } = vector;
  const { arena, options, stepSeconds, observation, action } = seat;
  const [{ open }] = environments;
  const ranges = usefulRangesOf(action);
  const rows = environments.flatMap(({ episode: { students } }, game) =>
    students.map(({ team }, player) => [game, team - students[0].team, player]),
  );
  return {
    arena,
    options,
    stepSeconds,
    camera,
    observation,
    action,
    controls: columns.map((column) => ({ column, ...ranges[column] })),
    rows: rows.slice(0, players),
    stateSize: playersIn(environments[0]) * open.seats[0].observation.size,
    terms: open.terms.map(({ name }) => name),
    metadata: metadataFor(open, camera),
  };
}
