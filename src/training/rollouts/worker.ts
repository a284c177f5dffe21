// What a rollout thread does. It keeps its share of the environments from one call to the next.
import { loadModel, type Model } from '../../agents/onnx/model.js';
import { NEXT_STATE, STATE } from '../../agents/onnx/policy.js';
import { Random } from '../../arenas/math/random.js';
import { VectorEnvironment, type EnvironmentRequest, type FinishedEpisode } from '../environment/vector-environment.js';
import type { Actor, Columns, RolloutBuffers } from './rollout.js';

/** Keeps noise clear of 0 and 1 once it is rounded to 32 bits, so that its logarithms are finite. */
const NOISE_MARGIN = 1e-7;

export interface Shift {
  readonly actor: Actor;
  readonly buffers: RolloutBuffers;
  /** Where this thread's players start in each step's rows. */
  readonly firstPlayer: number;
}

let environment: VectorEnvironment | undefined;
let random: Random;
let hasTeacher: boolean;
/** What the actor carries for each row. It outlasts a rollout, as the episodes do. */
let states: Float32Array | undefined;

/** Returns how many players the environments have. */
export async function open(request: EnvironmentRequest & { readonly seed: number }): Promise<number> {
  await close();
  environment = await VectorEnvironment.open(request);
  random = new Random(request.seed);
  states = undefined;
  hasTeacher = request.teacher !== undefined;
  return environment.rows;
}

export async function close(): Promise<void> {
  await environment?.close();
  environment = undefined;
}

/** Fills this thread's rows of the buffers. Returns nothing if the actor gave NaN for an action. */
export async function collect(shift: Shift): Promise<FinishedEpisode[] | undefined> {
  const model = await loadModel(shift.actor.bytes);
  try {
    return await play(environment!, model, shift);
  } finally {
    await model.dispose();
  }
}

async function play(games: VectorEnvironment, model: Model, shift: Shift): Promise<FinishedEpisode[] | undefined> {
  const { actor, buffers, firstPlayer } = shift;
  const { observations, rows, seat } = games;
  const noise = new Float32Array(rows * actor.noiseSize);
  const noAdvice = new Float32Array(rows * seat.action.size);
  const stateSize = actor.widths[NEXT_STATE] ?? 0;
  const state = (states ??= new Float32Array(rows * stateSize));
  const inputs = { observations, noise, [STATE]: state };
  const episodes: FinishedEpisode[] = [];
  const endings: Ending[] = [];
  const record = (into: Columns, outputs: Columns, step: number): void => {
    for (const name in into) into[name].set(outputs[name], (step * buffers.players + firstPlayer) * actor.widths[name]);
  };

  for (let step = 0; step < buffers.horizon; step++) {
    for (let i = 0; i < noise.length; i++) noise[i] = random.between(NOISE_MARGIN, 1 - NOISE_MARGIN);
    const outputs = await model.run({ ...inputs, advice: hasTeacher ? await games.advise() : noAdvice });
    if (outputs.actions.includes(NaN)) return undefined;
    record(buffers.columns, outputs, step);
    if (step > 0) record(buffers.next, outputs, step - 1);

    const firstRow = step * buffers.players + firstPlayer;
    buffers.starts.set(games.starts, firstRow);
    await games.step(outputs.actions);
    for (const name of ['rewards', 'terminated', 'truncated'] as const) buffers[name].set(games[name], firstRow);
    episodes.push(...games.finished);
    if (stateSize > 0) state.set(outputs[NEXT_STATE]);
    endings.push(...endEpisodes(games, state, firstRow));
  }
  record(buffers.next, await model.run({ ...inputs, advice: noAdvice }), buffers.horizon - 1);
  if (endings.length > 0) await recordEndings(model, shift, endings, seat.action.size);
  return episodes;
}

interface Ending {
  readonly row: number;
  readonly observation: Float32Array;
  readonly state: Float32Array;
}

/** Takes the last observation and the state of each row whose episode has ended, and clears the state for the next. */
function endEpisodes(games: VectorEnvironment, states: Float32Array, firstRow: number): Ending[] {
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
  shift: Shift,
  endings: readonly Ending[],
  actionSize: number,
): Promise<void> {
  const { actor, buffers } = shift;
  const outputs = await model.run({
    observations: joined(endings.map(({ observation }) => observation)),
    [STATE]: joined(endings.map(({ state }) => state)),
    noise: new Float32Array(endings.length * actor.noiseSize).fill(0.5),
    advice: new Float32Array(endings.length * actionSize),
  });
  for (const [name, column] of Object.entries(buffers.next)) {
    const width = actor.widths[name];
    endings.forEach(({ row }, at) => column.set(outputs[name].subarray(at * width, (at + 1) * width), row * width));
  }
}
