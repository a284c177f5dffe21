import { InputError, messageOf } from '../../common/errors.js';
import type { Layouts } from './fit.js';
import { fixedSize, type Model, type Port } from './model.js';

/** Writes an action for each observation. Both arrays hold any number of players end to end. */
export type Policy = (observations: Float32Array, actions: Float32Array) => Promise<void>;

/** Checks a model against the layouts, whichever way its exporter treated the batch. `subject` names it in messages. */
export async function policyOf(subject: string, model: Model, layouts: Layouts): Promise<Policy> {
  const { arena, observation, action } = layouts;
  const refuse = (reason: string): never => {
    throw new InputError(`${subject} cannot play ${arena}: ${reason}.`);
  };

  const [input, ...others] = model.inputs;
  if (!input || others.length > 0) refuse(`it has ${model.inputs.length} inputs, and a policy has one`);
  if (input.type !== 'float32') refuse(`its input is ${input.type}, not float32`);
  const batch = fixedBatchOf(input);
  const probe = new Float32Array((batch ?? 1) * observation.size);
  if (fixedSize(input) !== probe.length) {
    refuse(`its input is [${input.shape.join(', ')}], and an observation has ${observation.size} numbers`);
  }

  const [output] = model.outputs;
  const infer = async (observations: Float32Array): Promise<Float32Array> => {
    const values = (await model.run({ [input.name]: observations }))[output.name];
    // An argmax, say, gives 64-bit integers.
    return output.type === 'float32' ? values : Float32Array.from(values, Number);
  };
  const given = await infer(probe).catch((error) => refuse(messageOf(error)));
  if (given.length !== (batch ?? 1) * action.size) {
    refuse(`its first output is [${output.shape.join(', ')}], and an action has ${action.size} numbers`);
  }

  if (batch === undefined) return async (observations, actions) => actions.set(await infer(observations));
  return async (observations, actions) => {
    for (let player = 0; player * action.size < actions.length; player += batch) {
      const padded = new Float32Array(probe.length);
      padded.set(observations.subarray(player * observation.size, (player + batch) * observation.size));
      const offset = player * action.size;
      actions.set((await infer(padded)).subarray(0, actions.length - offset), offset);
    }
  };
}

/** How many players one run takes, or undefined if it takes any number. */
function fixedBatchOf({ shape }: Port): number | undefined {
  if (typeof shape[0] === 'string') return undefined;
  return shape.length > 1 ? shape[0] : 1;
}
