import { isMapping } from '../../core/records.js';
import type { Stage } from './schema.js';

export type FlatSettings = Record<string, string | number | boolean>;

/** Every setting of some stages, by its key for `--set`, as in `compete.algorithm.gamma`. */
export const settingsOf = (stages: readonly Stage[]): FlatSettings =>
  Object.fromEntries(stages.flatMap(({ name, ...settings }) => entriesOf(name, settings)));

function entriesOf(key: string, value: unknown): [string, FlatSettings[string]][] {
  if (value === undefined) return [];
  if (isMapping(value)) return Object.entries(value).flatMap(([name, inner]) => entriesOf(`${key}.${name}`, inner));
  return [[key, typeof value === 'object' ? JSON.stringify(value) : (value as FlatSettings[string])]];
}
