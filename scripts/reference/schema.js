// A zod schema as a table of its keys.
import { cameraSettings } from '../../dist/core/camera/settings.js';
import { z } from '../../dist/zod.js';
import { code, described, literal, sentence, table } from './markdown.js';

export const KEY_HEADINGS = ['Key', 'Values', 'Default', 'Meaning'];

function rangeOf({ minimum, exclusiveMinimum, maximum }) {
  const [least, most] = [minimum, maximum].map((end) => (Math.abs(end) < Number.MAX_SAFE_INTEGER ? end : undefined));
  const parts = {
    from: least,
    above: exclusiveMinimum,
    [(least ?? exclusiveMinimum) === undefined ? 'up to' : 'to']: most,
  };
  return Object.entries(parts).flatMap(([word, end]) => (end === undefined ? [] : `${word} ${end}`));
}

function valuesOf(json) {
  if (json.anyOf) return [...new Set(json.anyOf.map(valuesOf).filter(Boolean))].join(', or ');
  if (json.enum || 'const' in json) return (json.enum ?? [json.const]).map(code).join(', ');
  if (json.prefixItems) return `list of ${json.prefixItems.length}`;
  if (json.type === 'integer' || json.type === 'number') return [json.type, ...rangeOf(json)].join(' ');
  return { array: 'list', boolean: 'boolean', object: 'mapping', string: 'text' }[json.type] ?? '';
}

const bare = (schema) => (schema.def.innerType ? bare(schema.def.innerType) : schema);

/** The keys of a mapping, or of each one in a list or a record of them. */
export function shapeIn(schema) {
  const { shape, element, valueType } = bare(schema).def;
  return shape ?? ((element ?? valueType) && shapeIn(element ?? valueType));
}

function defaultOf(schema) {
  const { success, data } = schema.safeParse(undefined);
  if (!success) return 'Required';
  // A default that nobody may write stands for one that is worked out later.
  const isPlain = data !== undefined && bare(schema).safeParse(data).success;
  return isPlain && !shapeIn(schema) && JSON.stringify(data) !== '{}' ? literal(data) : '';
}

/** A row for each key, and then for the keys within it unless they are among those `apart`. */
export function keyRows(shape, declared, { prefix = '', apart = [] } = {}) {
  return Object.entries(shape).flatMap(([key, schema]) => {
    // Such a key is there only to say what it has been renamed to.
    if (bare(schema).def.type === 'never') return [];
    const json = z.toJSONSchema(schema, { unrepresentable: 'any' });
    const values = bare(schema) === cameraSettings ? '[camera](cameras.md)' : valuesOf(json);
    const meaning = described(`the key ${prefix}${key}`, json.description ?? declared?.get(key).doc);
    const inner = !apart.includes(key) && shapeIn(schema);
    return [
      [code(prefix + key), values, defaultOf(schema), sentence(meaning)],
      ...(inner ? keyRows(inner, declared?.get(key), { prefix: `${prefix}${key}.` }) : []),
    ];
  });
}

export const keyTable = (...given) => table(KEY_HEADINGS, keyRows(...given));
