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

/** The fields of each player's observation, by name. An image stays flat. */
export function nameFields(layout: Layout, flat: Float32Array): Record<string, Nested>[] {
  const observations = [];
  for (let at = 0; at < flat.length; at += layout.size) {
    const named: Record<string, Nested> = {};
    for (const field of layout.fields) named[field.name] = unflatten(flat, at + field.offset, field, 0, field.size);
    observations.push(named);
  }
  return observations;
}

/** The same, as a bot is given them. */
export function observationsIn(flat: Float32Array, layout: Layout): Observation[] {
  const observations = nameFields(layout, flat) as Observation[];
  observations.forEach((named, player) => {
    named.vector = flat.subarray(player * layout.size, (player + 1) * layout.size);
  });
  return observations;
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
