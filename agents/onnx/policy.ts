import { InputError, messageOf } from '../../core/errors.js';
import { rangesOf, resizeRows } from '../../core/layout.js';
import { formerLayouts, type Layouts } from './fit.js';
import { fixedSize, type Model, type Port } from './model.js';
import { HOW_TO_EXPORT, isFree, portsOf, type Ports } from './ports.js';

/** A policy of our own that remembers has this second input, and this output to give it in the next step. */
export const STATE = 'state';
export const NEXT_STATE = 'nextState';

/**
 * Writes an action for each observation, and moves each state on. The arrays hold any number of players end to end.
 * A state starts as zeros, and a policy that remembers nothing needs none.
 */
export type Inference = (observations: Float32Array, actions: Float32Array, states?: Float32Array) => Promise<void>;

export interface FittedPolicy {
  readonly policy: Inference;
  /** The numbers that it keeps for each player. */
  readonly stateSize: number;
}

const NO_STATES = new Float32Array();

/** Checks a model against the layouts, and runs it once. `subject` names it in messages. */
export const policyOf = (subject: string, model: Model, layouts: Layouts): Promise<FittedPolicy> =>
  fit(model, layouts).catch((error) => {
    const former = formerLayouts(layouts);
    // A program that fixes the width of its actions still takes that of its observations from the game.
    return fitFormer(model, layouts, former)
      .catch(() => fitFormer(model, layouts, { ...layouts, action: former.action }))
      .catch(() => {
        throw new InputError(`${subject} cannot play ${layouts.arena}: ${messageOf(error)}.`);
      });
  });

/** For a model that was made before the layouts grew. */
async function fitFormer(model: Model, layouts: Layouts, former: Layouts): Promise<FittedPolicy> {
  const { policy, stateSize } = await fit(model, former);
  const [seen, given] = [former.observation.size, former.action.size];
  const ranges = rangesOf(former.action);
  const resized: Inference = async (observations, actions, states) => {
    const rows = actions.length / layouts.action.size;
    const [inputs, outputs] = [new Float32Array(rows * seen), new Float32Array(rows * given)];
    await policy(resizeRows(observations, layouts.observation.size, inputs, seen), outputs, states);
    // A number beyond the former range must not become one of the choices that were added since.
    outputs.forEach((value, at) => (outputs[at] = Math.min(value, ranges[at % given].max)));
    resizeRows(outputs, given, actions, layouts.action.size);
  };
  return { policy: resized, stateSize };
}

async function fit(model: Model, layouts: Layouts): Promise<FittedPolicy> {
  const { observation, action } = layouts;
  const ports = portsOf(model, layouts);
  const { batch } = ports;
  const run = runnerOf(model, ports);
  const statesSize = ports.states.reduce((sum, { input }) => sum + fixedSize(input), 0);
  const probe = (times: number): ReturnType<Run> =>
    run(new Float32Array(times * batch * observation.size), new Float32Array(times * statesSize));

  const probed = await probe(1);
  const output = ports.actions.find(({ name }) => probed[name].length === batch * action.size);
  if (!output) {
    const { shape } = ports.actions[0];
    throw new Error(
      `its first output is [${shape.join(', ')}], and an action has ${action.size} numbers. ${HOW_TO_EXPORT}`,
    );
  }

  // Where it is unsure which numbers of a run are whose, each player has a run, and all its states, to itself.
  const hasRows = hasRowForEachPlayer(ports, layouts);
  const players = hasRows ? batch : 1;
  const stateSize = statesSize / players;
  // Tracing can fix the batch inside a graph whose input says that it is free.
  const takesTwo = async (): Promise<boolean> => (await probe(2))[output.name].length === 2 * action.size;
  const takesAll = hasRows && isFree(ports.observation.shape[0]) && (await takesTwo().catch(() => false));

  const policy: Inference = async (observations, actions, states = NO_STATES) => {
    if (takesAll) return actions.set((await run(observations, states))[output.name]);
    for (let first = 0; first * action.size < actions.length; first += players) {
      const theirs = (rows: Float32Array, size: number): Float32Array =>
        rows.subarray(first * size, (first + players) * size);
      const next = padded(theirs(states, stateSize), statesSize);
      const outputs = await run(padded(theirs(observations, observation.size), batch * observation.size), next);
      fill(theirs(actions, action.size), outputs[output.name]);
      fill(theirs(states, stateSize), next);
    }
  };
  return { policy, stateSize };
}

/** Runs the model once, and moves on the states, which lie one input after another. */
type Run = (observations: Float32Array, states: Float32Array) => Promise<Record<string, Float32Array>>;

const runnerOf =
  (model: Model, ports: Ports): Run =>
  async (observations, states) => {
    const inputs = { [ports.observation.name]: observations };
    const times = observations.length / fixedSize(ports.observation);
    let at = 0;
    for (const { input } of ports.states) inputs[input.name] = states.subarray(at, (at += times * fixedSize(input)));
    const outputs = await model.run(inputs);
    for (const { input, output } of ports.states) {
      if (outputs[output.name].length !== inputs[input.name].length) {
        throw new Error(`its output "${output.name}" does not have the size of its input "${input.name}"`);
      }
      inputs[input.name].set(outputs[output.name]);
    }
    return outputs;
  };

/** Whether the first axis of every input is surely the players, and not time or a layer. */
function hasRowForEachPlayer({ observation, states }: Ports, layouts: Layouts): boolean {
  const [rows, ...rest] = observation.shape;
  const isInStep = ({ shape: [first, ...others] }: Port): boolean =>
    others.length === 1 && (isFree(rows) ? isFree(first) : first === rows);
  const isImage = layouts.observation.fields[0]?.image;
  const maySpanTime = rest.some(isFree) || (isFree(rows) && rest.length > 1 && !isImage);
  return !maySpanTime && states.length <= 1 && states.every(({ input }) => isInStep(input));
}

function padded(values: Float32Array, length: number): Float32Array {
  const array = new Float32Array(length);
  array.set(values);
  return array;
}

const fill = (into: Float32Array, values: Float32Array): void => into.set(values.subarray(0, into.length));
