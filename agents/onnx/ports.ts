// What each input and output of a policy is for, whichever way its exporter named and shaped them.
import type { Layouts } from './fit.js';
import { fixedSize, type Model, type Port } from './model.js';

/** An input that a policy remembers with, and the output that gives its value for the next step. */
export interface State {
  readonly input: Port;
  readonly output: Port;
}

export interface Ports {
  readonly observation: Port;
  readonly states: readonly State[];
  /** Those that may hold the action, the likeliest first. */
  readonly actions: readonly Port[];
  /** How many observations the input takes when each free axis has length 1. */
  readonly batch: number;
}

/** For a network of the wrong width. It has often been trained on only some of the actions, with a camera, or at a level. */
export const HOW_TO_EXPORT =
  'From Python, write it with touchline.export.export_policy(policy, env.layout, path), which fits it to the arena';

export const shown = ({ name, shape }: Port): string => `"${name}" [${shape.join(', ')}]`;

/** Throws the reason why a model is no policy for these layouts. */
export function portsOf({ inputs, outputs }: Model, layouts: Layouts): Ports {
  const [observation, ...others] = inputs;
  if (!observation) throw new Error('it has no input');
  const unfit = inputs.find(({ type }) => type !== 'float32');
  if (unfit) throw new Error(`its input "${unfit.name}" is ${unfit.type}, and must be floating-point`);

  const batch = batchOf(observation, others.length > 0, layouts);
  checkSize(observation, batch, layouts);
  const states = pairStates(others, outputs, batch, layouts);
  const free = outputs.filter((port) => states.every(({ output }) => output !== port));
  const actions = free.filter(({ name }, index) => index === 0 || /^actions?$/i.test(name));
  if (actions.length === 0) throw new Error('it has no output for the action');
  return { observation, states, actions, batch };
}

function batchOf({ shape }: Port, remembers: boolean, { observation }: Layouts): number {
  const [first, second] = shape.map((length) => (typeof length === 'number' ? length : 1));
  // PyTorch's recurrent layers take [time, batch, size] unless told otherwise.
  if (remembers && first === 1 && shape.length === 3 && shape[2] === observation.size) return second;
  return shape.length > 1 ? first : 1;
}

function checkSize(input: Port, batch: number, { observation: { size, fields } }: Layouts): void {
  const { image, shape = [] } = fields[0] ?? {};
  // An image of the right area may still have the wrong sides.
  const isMisshapen = image && input.shape.length > shape.length && String(input.shape.slice(1)) !== String(shape);
  if (fixedSize(input) === batch * size && !isMisshapen) return;
  const wanted = image ? `its camera gives [${shape.join(', ')}]` : `an observation has ${size} numbers`;
  throw new Error(`its input is [${input.shape.join(', ')}], and ${wanted}. ${HOW_TO_EXPORT}`);
}

/** What `h`, `h_in`, `h_out` and `nextH` have in common. */
const stemOf = (name: string): string =>
  name
    .replace(/([a-z])([A-Z])/g, '$1_$2')
    .toLowerCase()
    .replace(/(?<![a-z])(in|input|out|output|prev|next|new)(?![a-z])|[^a-z\d]/g, '');

/** The same for `h0` and `hn`, as PyTorch's manual calls them. */
const letterOf = (name: string): string => stemOf(name).replace(/^([hc])[01nx]$/, '$1');

/** The one output that is named after an input, if there is one. Ports that nobody named have numbers, which say nothing. */
function namesakeOf(input: Port, inputs: readonly Port[], outputs: readonly Port[]): Port | undefined {
  for (const essence of [stemOf, letterOf]) {
    const isNamesake = ({ name }: Port): boolean =>
      /[a-z]/.test(essence(name)) && essence(name) === essence(input.name);
    if ([inputs, outputs].every((ports) => ports.filter(isNamesake).length === 1)) return outputs.find(isNamesake);
  }
}

/** Pairs each further input with the output of its name, or else with those of its shape in their order. */
function pairStates(inputs: readonly Port[], outputs: readonly Port[], batch: number, { action }: Layouts): State[] {
  const named = new Map(inputs.map((input) => [input, namesakeOf(input, inputs, outputs)]));
  const [, ...spare] = outputs.filter((port) => ![...named.values()].includes(port));

  return inputs.map((input) => {
    const refuse = (reason: string): never => {
      throw new Error(
        `its input ${shown(input)} ${reason}. A policy takes an observation and then only states: ` +
          `name each state NAME, and the output with its next value next_NAME`,
      );
    };
    if (batch > 1 && input.shape.at(-2) !== batch) {
      throw new Error(`it takes ${batch} observations for one ${shown(input)}. Export it with a single observation`);
    }
    const output = named.get(input);
    if (output) return { input, output };

    const isAlike = (port: Port): boolean => mayMatch(port, input);
    const [peers, candidates] = [inputs.filter((port) => !named.get(port)).filter(isAlike), spare.filter(isAlike)];
    if (candidates.length < peers.length) refuse('has no output of its shape');
    if (candidates.length > peers.length) refuse(`could follow any of ${candidates.map(shown).join(', ')}`);
    // A value would pass for the next state of a flag, and a deviation for that of a mask or of noise.
    if ([1, action.size].includes(fixedSize(input) / batch)) refuse('may be a flag, a mask or noise');
    return { input, output: candidates[peers.indexOf(input)] };
  });
}

const mayMatch = (one: Port, other: Port): boolean =>
  one.shape.length === other.shape.length &&
  one.shape.every((length, axis) => length === other.shape[axis] || isFree(length) || isFree(other.shape[axis]));

export const isFree = (length: number | string): boolean => typeof length === 'string';
