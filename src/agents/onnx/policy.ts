import { InputError, messageOf } from '../../common/errors.js';
import type { Layouts } from './fit.js';
import { fixedSize, type Model, type Port } from './model.js';

/** A policy that remembers has this second input, and this output to give it in the next step. */
export const STATE = 'state';
export const NEXT_STATE = 'nextState';

/**
 * Writes an action for each observation, and moves each state on. The arrays hold any number of players end to end.
 * A state starts as zeros, and a policy that remembers nothing needs none.
 */
export type Policy = (observations: Float32Array, actions: Float32Array, states?: Float32Array) => Promise<void>;

export interface FittedPolicy {
  readonly policy: Policy;
  /** The numbers that it keeps for each player. */
  readonly stateSize: number;
}

const NO_STATES = new Float32Array();

/** Checks a model against the layouts, whichever way its exporter treated the batch. `subject` names it in messages. */
export async function policyOf(subject: string, model: Model, layouts: Layouts): Promise<FittedPolicy> {
  const { arena, observation, action } = layouts;
  const refuse = (reason: string): never => {
    throw new InputError(`${subject} cannot play ${arena}: ${reason}.`);
  };

  const [input, state, ...others] = model.inputs;
  if (!input || (state && state.name !== STATE) || others.length > 0) {
    refuse(`it has ${model.inputs.length} inputs, and a policy has one, or a second called "${STATE}"`);
  }
  const batch = fixedBatchOf(input);
  const misfit = misfitOf(input, batch ?? 1, layouts);
  if (misfit) refuse(misfit);
  const stateSize = state ? fixedSize(state) / (batch ?? 1) : 0;

  const [output] = model.outputs;
  const infer = async (observations: Float32Array, states: Float32Array): Promise<Float32Array> => {
    const outputs = await model.run({ [STATE]: states, [input.name]: observations });
    if (state && outputs[NEXT_STATE]?.length !== states.length) {
      throw new Error(`it needs an output "${NEXT_STATE}" of the size of its "${STATE}"`);
    }
    if (state) states.set(outputs[NEXT_STATE]);
    // An argmax, say, gives 64-bit integers.
    return output.type === 'float32' ? outputs[output.name] : Float32Array.from(outputs[output.name], Number);
  };
  /** One whole batch, from the players that there are and zeros. */
  const batchOf = (rows: Float32Array, size: number, first: number): Float32Array => {
    const padded = new Float32Array((batch ?? 1) * size);
    padded.set(rows.subarray(first * size, first * size + padded.length));
    return padded;
  };
  const probes = [observation.size, stateSize].map((size) => batchOf(NO_STATES, size, 0));
  const given = await infer(probes[0], probes[1]).catch((error) => refuse(messageOf(error)));
  if (given.length !== (batch ?? 1) * action.size) {
    refuse(`its first output is [${output.shape.join(', ')}], and an action has ${action.size} numbers`);
  }

  const policy: Policy = async (observations, actions, states = NO_STATES) => {
    if (batch === undefined) return actions.set(await infer(observations, states));
    for (let player = 0; player * action.size < actions.length; player += batch) {
      const theirStates = batchOf(states, stateSize, player);
      const theirActions = await infer(batchOf(observations, observation.size, player), theirStates);
      setWhatFits(actions, theirActions, player * action.size);
      setWhatFits(states, theirStates, player * stateSize);
    }
  };
  return { policy, stateSize };
}

const setWhatFits = (into: Float32Array, values: Float32Array, at: number): void =>
  into.set(values.subarray(0, into.length - at), at);

/** Why an input cannot take so many observations, if it cannot. */
function misfitOf(input: Port, batch: number, { observation: { size, fields } }: Layouts): string | undefined {
  if (input.type !== 'float32') return `its input is ${input.type}, not float32`;
  const taken = `its input is [${input.shape.join(', ')}]`;
  const { image, shape = [] } = fields[0] ?? {};
  // An image of the right area may still have the wrong sides.
  const isMisshapen = image && input.shape.length > shape.length && String(input.shape.slice(1)) !== String(shape);
  if (fixedSize(input) === batch * size && !isMisshapen) return undefined;
  return image
    ? `${taken}, and its camera gives [${shape.join(', ')}]`
    : `${taken}, and an observation has ${size} numbers`;
}

/** How many players one run takes, or undefined if it takes any number. */
function fixedBatchOf({ shape }: Port): number | undefined {
  if (typeof shape[0] === 'string') return undefined;
  return shape.length > 1 ? shape[0] : 1;
}
