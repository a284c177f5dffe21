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
type Namers = Record<'plain' | 'withVector', Namer>;

/** The fields of each player's observation, by name. An image stays flat. */
export const nameFields = (layout: Layout, flat: Float32Array): Record<string, Nested>[] =>
  nameEach(flat, layout.size, namersOf(layout).plain);

/** The same, as a bot is given them. */
export const observationsIn = (flat: Float32Array, layout: Layout): Observation[] =>
  nameEach(flat, layout.size, namersOf(layout).withVector) as Observation[];

function nameEach(flat: Float32Array, size: number, name: Namer): Record<string, Nested>[] {
  const named = [];
  for (let at = 0; at < flat.length; at += size) named.push(name(flat.subarray(at, at + size)));
  return named;
}

const namers = new WeakMap<Layout['fields'], Namers>();
/** A loop fills a larger field sooner than a literal does. */
const MAX_LITERAL_SIZE = 32;

/**
 * Compiles literals for a layout, which is several times quicker than a loop over its fields. Each array has a name of
 * its own, since V8 makes a literal that holds another much more slowly until it has optimised the code.
 */
function namersOf({ fields }: Layout): Namers {
  if (!namers.has(fields)) {
    const arrays: string[] = [];
    const valueAt = (at: number, size: number, [length, ...inner]: readonly number[]): string => {
      if (length === undefined) return `vector[${at}]`;
      const rows = Array.from({ length }, (_, row) => valueAt(at + (row * size) / length, size / length, inner));
      return `array${arrays.push(`const array${arrays.length + 1} = [${rows.join()}];`)}`;
    };
    const entries = fields.map(({ name, offset, size, shape = [], image }, index) => {
      const value = image || size > MAX_LITERAL_SIZE ? `read(vector, ${index})` : valueAt(Number(offset), size, shape);
      return `${JSON.stringify(name)}: ${value},`;
    });
    const read = (vector: Float32Array, index: number): Nested =>
      unflatten(vector, fields[index].offset, fields[index], 0, fields[index].size);
    // Nothing of the layout enters the source but numbers and quoted names.
    const start = `(vector) => { ${arrays.join('')} return { ${entries.join('')}`;
    const source = `return { plain: ${start} }; }, withVector: ${start} vector }; } };`;
    namers.set(fields, (new Function('read', source) as (reader: typeof read) => Namers)(read));
  }
  return namers.get(fields)!;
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
