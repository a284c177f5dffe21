import { inspect } from 'node:util';
import { formerLayout, type ActionLayout } from '../core/layout.js';
import { clamp } from '../core/math/index.js';
import { describeUnknown } from '../core/errors.js';
import { Forfeit } from './agent.js';

/** Keeps an infinity finite, so that it survives JSON and is clamped like any other value out of range. */
const LARGEST = 1e30;

const isList = (value: unknown): value is ArrayLike<unknown> => Array.isArray(value) || ArrayBuffer.isView(value);

const show = (value: unknown): string =>
  inspect(value, { depth: 1, maxArrayLength: 8, maxStringLength: 40, breakLength: Infinity }).slice(0, 200);

const invalid = (message: string): Forfeit => new Forfeit('invalid', message);

/** Writes what a user's bot returned into flat actions, or says exactly what is wrong with it. */
export function readActions(returned: unknown, layout: ActionLayout, into: Float32Array): void {
  const players = into.length / layout.size;
  if (!isList(returned) || returned.length !== players) {
    throw invalid(`act must return a list of ${players} actions, one for each player, not ${show(returned)}.`);
  }
  for (let player = 0; player < players; player++) {
    const action = returned[player];
    if (isList(action)) readFlat(action, layout, into, player);
    else if (isRecord(action)) readNamed(action, layout, into, player);
    else throw invalid(`Action ${player} must be named fields or ${layout.size} numbers, not ${show(action)}.`);
  }
}

/** Not a Map or a promise, whose missing fields would silently read as zeros. */
const isRecord = (value: unknown): value is Record<string, unknown> =>
  Object.prototype.toString.call(value) === '[object Object]';

function readFlat(action: ArrayLike<unknown>, layout: ActionLayout, into: Float32Array, player: number): void {
  const at = player * layout.size;
  if (action.length !== layout.size && action.length !== formerLayout(layout).size) {
    const names = layout.fields.map(({ name }) => name).join(', ');
    throw invalid(`Action ${player} has ${action.length} numbers, but needs ${layout.size}: ${names}.`);
  }
  for (const { name, offset, size } of layout.fields) {
    for (let i = offset; i < offset + size; i++)
      into[at + i] = i < action.length ? toNumber(action[i], name, player) : 0;
  }
}

type ActionFields = ActionLayout['fields'];

const indexes = new WeakMap<ActionFields, { byName: Map<string, ActionFields[number]>; needed: ActionFields }>();

function indexOf({ fields }: ActionLayout): NonNullable<ReturnType<typeof indexes.get>> {
  let index = indexes.get(fields);
  if (!index) {
    const byName = new Map(fields.map((field) => [field.name, field]));
    indexes.set(fields, (index = { byName, needed: fields.filter((field) => field.choices ?? field.neededUnless) }));
  }
  return index;
}

function readNamed(action: Record<string, unknown>, layout: ActionLayout, into: Float32Array, player: number): void {
  const at = player * layout.size;
  const { byName, needed } = indexOf(layout);
  for (const name in action) {
    const value = action[name];
    const field = byName.get(name);
    if (!field) throw invalid(`Action ${player}: ${describeUnknown('field', name, [...byName.keys()])}`);
    if (value === undefined) continue;
    if (typeof value === 'string' && field.choices) {
      if (!field.choices.includes(value))
        throw invalid(`Action ${player}: ${describeUnknown(name, value, field.choices)}`);
      into[at + field.offset] = field.choices.indexOf(value);
    } else if (!field.shape) {
      into[at + field.offset] = toNumber(value, name, player);
    } else if (isList(value) && value.length === field.size) {
      for (let i = 0; i < field.size; i++) into[at + field.offset + i] = toNumber(value[i], name, player);
    } else {
      throw invalid(`Action ${player}: "${name}" needs a list of ${field.size} numbers, not ${show(value)}.`);
    }
  }
  if (needed.length > 0) requireGiven(needed, action, player);
}

function requireGiven(needed: ActionFields, action: Record<string, unknown>, player: number): void {
  for (const { name, neededUnless } of needed) {
    if (action[name] !== undefined) continue;
    const isExcused = Object.entries(neededUnless ?? {}).some(([other, value]) =>
      [value].flat().includes(action[other] as string),
    );
    if (!isExcused) throw invalid(`Action ${player} has no "${name}".`);
  }
}

function toNumber(value: unknown, name: string, player: number): number {
  if (typeof value === 'number' && value >= -LARGEST && value <= LARGEST) return value;
  if (typeof value === 'boolean') return value ? 1 : 0;
  if (typeof value === 'number' && !Number.isNaN(value)) return clamp(value, -LARGEST, LARGEST);
  throw invalid(`Action ${player}: "${name}" is ${show(value)}, which is not a number.`);
}

/** The same rule for actions that arrive already flat. */
export function refuseNaN(actions: Float32Array, layout: ActionLayout): void {
  for (let i = 0; i < actions.length; i++) {
    if (!Number.isNaN(actions[i])) continue;
    const { name } = layout.fields.findLast(({ offset }) => offset <= i % layout.size)!;
    toNumber(NaN, name, Math.floor(i / layout.size));
  }
}

/** The same as `readActions`, for the bytes of flat actions. */
export function readFloats(bytes: Buffer, layout: ActionLayout, into: Float32Array): void {
  if (bytes.length !== into.byteLength)
    throw invalid(`The actions have ${bytes.length} bytes, but need ${into.byteLength}.`);
  for (let i = 0; i < into.length; i++)
    into[i] = clamp(bytes.readFloatLE(i * into.BYTES_PER_ELEMENT), -LARGEST, LARGEST);
  refuseNaN(into, layout);
}
