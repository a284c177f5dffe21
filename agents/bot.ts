// The contract of a user's JavaScript or TypeScript bot, which speaks in named fields rather than flat arrays.
import type { Layout, Placed } from '../core/layout.js';
import type { Seat } from './agent.js';
import type { Debug } from './debug.js';

/** One player's observation: each field by name, as a number or nested arrays, and all of them flat in `vector`. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- the fields depend on the arena
export type Observation = Record<string, any> & { vector: Float32Array };

/** Named fields, of which a missing one is 0, or every number in layout order. */
export type Action =
  Readonly<Record<string, number | boolean | string | ArrayLike<number> | undefined>> | ArrayLike<number>;

/**
 * What a user's bot makes for each match. `act` gets an observation for each of its players, and gives an action for
 * each.
 */
export interface Bot {
  /** One of the seat's loadouts for each player. */
  loadout?: readonly string[];
  act(observations: Observation[]): readonly Action[] | Promise<readonly Action[]>;
}

/** A seat as a bot is given it, with the means to draw and log. */
export type BotSeat = Seat & { readonly debug: Debug };

/** What a bot's module exports by default. It is called once for each match. */
export type CreateAgent = (seat: BotSeat) => Bot | Promise<Bot>;

type Nested = number | Float32Array | Nested[];

type Namer = (vector: Float32Array) => Record<string, Nested>;

/** The fields of each player's observation, by name. An image stays flat. */
export const nameFields = (layout: Layout, flat: Float32Array): Record<string, Nested>[] =>
  vectorsIn(flat, layout).map(namerOf(layout));

/** The same, as a bot is given them. */
export function observationsIn(flat: Float32Array, layout: Layout): Observation[] {
  const name = namerOf(layout);
  return vectorsIn(flat, layout).map((vector) => {
    const named = name(vector) as Observation;
    named.vector = vector;
    return named;
  });
}

function vectorsIn(flat: Float32Array, { size }: Layout): Float32Array[] {
  const vectors = [];
  for (let at = 0; at < flat.length; at += size) vectors.push(flat.subarray(at, at + size));
  return vectors;
}

const namers = new WeakMap<Layout['fields'], Namer>();
/** A loop fills a larger field sooner than a literal does. */
const MAX_LITERAL_SIZE = 32;

/** Compiles one object literal for a layout, which is several times quicker than a loop over its fields. */
function namerOf({ fields }: Layout): Namer {
  if (!namers.has(fields)) {
    const entries = fields.map(({ name, offset, size, shape = [], image }, index) => {
      const value =
        image || size > MAX_LITERAL_SIZE ? `read(vector, ${index})` : literalOf(Number(offset), size, shape);
      return `${JSON.stringify(name)}: ${value}`;
    });
    const read = (vector: Float32Array, index: number): Nested =>
      unflatten(vector, fields[index].offset, fields[index], 0, fields[index].size);
    // Nothing of the layout enters the source but numbers and quoted names.
    const compiled = new Function('read', `return (vector) => ({ ${entries.join()} });`);
    namers.set(fields, (compiled as (reader: typeof read) => Namer)(read));
  }
  return namers.get(fields)!;
}

function literalOf(at: number, size: number, [length, ...inner]: readonly number[]): string {
  if (length === undefined) return `vector[${at}]`;
  const stride = size / length;
  return `[${Array.from({ length }, (_, row) => literalOf(at + row * stride, stride, inner)).join()}]`;
}

function unflatten(flat: Float32Array, at: number, field: Placed, axis: number, size: number): Nested {
  if (field.image) return flat.subarray(at, at + size);
  const length = field.shape?.[axis];
  if (length === undefined) return flat[at];
  const rows = [];
  const stride = size / length;
  for (let row = 0; row < length; row++) rows.push(unflatten(flat, at + row * stride, field, axis + 1, stride));
  return rows;
}
