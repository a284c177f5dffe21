// What a rollout thread does. It keeps its share of the environments from one call to the next.
import type { Model } from '../../agents/onnx/model.js';
import { NEXT_STATE, STATE } from '../../agents/onnx/policy.js';
import { Random } from '../../core/math/index.js';
import { VectorEnvironment, type EnvironmentRequest, type FinishedEpisode } from '../environment/vector-environment.js';
import { deferredRunner, immediateRunner, type ActorRunner } from './actor-runner.js';
import { joinGames, type Games, type NamedGames } from './joined-games.js';
import { drawNoise, type Actor, type Columns, type RolloutBuffers } from './rollout.js';

export interface RolloutJob {
  readonly actor: Actor;
  readonly buffers: RolloutBuffers;
  /** Where this thread's players start in each step's rows. */
  readonly firstPlayer: number;
}

/** The environments of one task, one for each of `opponents`. */
export interface Group extends Omit<EnvironmentRequest, 'environments'> {
  /** What its episodes are marked with, unless it is the stage's own task. */
  readonly name?: string;
  readonly opponents: readonly string[];
  readonly seed: number;
}

/** Environments that play a whole rollout before the next cohort starts on it. */
interface Cohort {
  readonly games: Games;
  /** Where its players start among this thread's. */
  readonly offset: number;
  /** What the actor carries for each row. It outlasts a rollout, as the episodes do. */
  state?: Float32Array;
}

/** What the cohorts share of one step, so that a rollout is the same however its environments are grouped. */
interface Step {
  readonly noise: Float32Array;
  readonly episodes: FinishedEpisode[];
  readonly endings: Ending[];
}

let cohorts: Cohort[] = [];
let players: number;
let random: Random;
let hasTeacher: boolean;

/** Returns how many players the environments have. */
export async function open(groups: readonly Group[]): Promise<number> {
  await close();
  players = 0;
  for (const games of await openCohorts(groups)) {
    cohorts.push({ games, offset: players });
    players += games.rows;
  }
  random = new Random(groups[0].seed);
  hasTeacher = groups[0].teacher !== undefined;
  return players;
}

/** Several tasks step together, whatever cohorts each would choose alone. */
async function openCohorts(groups: readonly Group[]): Promise<Games[]> {
  const requests = groups.map((group) => ({ ...group, environments: group.opponents.length }));
  if (requests.length === 1 && !requests[0].name) return VectorEnvironment.openCohorts(requests[0]);
  const parts: NamedGames[] = [];
  try {
    for (const { name, ...request } of requests) parts.push({ name, games: await VectorEnvironment.open(request) });
    return [joinGames(parts)];
  } catch (error) {
    for (const { games } of parts) await games.close();
    throw error;
  }
}

export async function close(): Promise<void> {
  for (const { games } of cohorts) await games.close();
  cohorts = [];
}

/** Fills this thread's rows of the buffers. Returns nothing if the actor gave NaN for an action. */
export async function collect(job: RolloutJob): Promise<FinishedEpisode[] | undefined> {
  const steps = Array.from({ length: job.buffers.horizon }, (): Step => {
    return { noise: drawNoise(players * job.actor.noiseSize, random), episodes: [], endings: [] };
  });
  const { seat } = cohorts[0].games;
  const numbers = steps.length * players * seat.observation.size;
  const runner = await (cohorts.length > 1 ? deferredRunner(job.actor) : immediateRunner(job.actor, numbers));
  try {
    for (const cohort of cohorts) if (!(await play(cohort, runner, job, steps))) return undefined;
    const endings = steps.flatMap((step) => step.endings);
    if (endings.length > 0) await recordEndings(runner.whole, job, endings, seat.action.size);
    return steps.flatMap((step) => step.episodes);
  } finally {
    await runner.dispose();
  }
}

/** Returns whether every action was a number. */
async function play(cohort: Cohort, runner: ActorRunner, job: RolloutJob, steps: readonly Step[]): Promise<boolean> {
  const { actor, buffers, firstPlayer } = job;
  const { games, offset } = cohort;
  const { observations, rows, seat } = games;
  const noExpertActions = new Float32Array(rows * seat.action.size);
  const stateSize = actor.widths[NEXT_STATE] ?? 0;
  const state = (cohort.state ??= new Float32Array(rows * stateSize));
  const firstRowOf = (step: number): number => step * buffers.players + firstPlayer + offset;
  const inputsAt = (step: number, expertActions: Float32Array): Columns => {
    const noise = steps[step].noise.subarray(offset * actor.noiseSize, (offset + rows) * actor.noiseSize);
    return { observations, noise, expertActions, [STATE]: state };
  };
  const record = (into: Columns, outputs: Columns, step: number): void => {
    for (const name in into) into[name].set(outputs[name], firstRowOf(step) * actor.widths[name]);
  };
  const acting = runner.begin(rows, steps.length + 1, (outputs, step) => {
    if (step < steps.length) record(buffers.columns, outputs, step);
    if (step > 0) record(buffers.next, outputs, step - 1);
  });

  for (let step = 0; step < steps.length; step++) {
    const outputs = await acting.act(inputsAt(step, hasTeacher ? await games.advise() : noExpertActions));
    if (outputs.actions.includes(NaN)) return false;

    const firstRow = firstRowOf(step);
    buffers.starts.set(games.starts, firstRow);
    await games.step(outputs.actions);
    for (const name of ['rewards', 'terminated', 'truncated'] as const) buffers[name].set(games[name], firstRow);
    steps[step].episodes.push(...games.finished);
    if (stateSize > 0) state.set(outputs[NEXT_STATE]);
    steps[step].endings.push(...endEpisodes(games, state, firstRow));
  }
  await acting.finish(inputsAt(steps.length - 1, noExpertActions));
  return true;
}

interface Ending {
  readonly row: number;
  readonly observation: Float32Array;
  readonly state: Float32Array;
}

/** Takes the last observation and the state of each row whose episode has ended, and clears the state for the next. */
function endEpisodes(games: Games, states: Float32Array, firstRow: number): Ending[] {
  const { finished, firstRows, finalObservations, rows } = games;
  const rowOf = (all: Float32Array, row: number): Float32Array =>
    all.subarray((row * all.length) / rows, ((row + 1) * all.length) / rows);
  const endings = [];
  for (const { environment } of finished) {
    for (let row = firstRows[environment]; row < firstRows[environment + 1]; row++) {
      const state = rowOf(states, row);
      endings.push({ row: firstRow + row, observation: rowOf(finalObservations, row).slice(), state: state.slice() });
      state.fill(0);
    }
  }
  return endings;
}

function joined(rows: readonly Float32Array[]): Float32Array {
  const all = new Float32Array(rows.length * rows[0].length);
  rows.forEach((row, index) => all.set(row, index * row.length));
  return all;
}

/** Replaces the `next` of each episode's last step, which so far describes the start of another episode. */
async function recordEndings(
  model: Model,
  job: RolloutJob,
  endings: readonly Ending[],
  actionSize: number,
): Promise<void> {
  const { actor, buffers } = job;
  const outputs = await model.run({
    observations: joined(endings.map(({ observation }) => observation)),
    [STATE]: joined(endings.map(({ state }) => state)),
    noise: new Float32Array(endings.length * actor.noiseSize).fill(0.5),
    expertActions: new Float32Array(endings.length * actionSize),
  });
  for (const [name, column] of Object.entries(buffers.next)) {
    const width = actor.widths[name];
    endings.forEach(({ row }, at) => column.set(outputs[name].subarray(at * width, (at + 1) * width), row * width));
  }
}
