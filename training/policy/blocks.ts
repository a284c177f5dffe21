// A policy's action fields are shared out among blocks. Each is an MLP, with the head that its fields need.
import { rangesOf, type ActionLayout } from '../../core/layout.js';
import { InputError } from '../../core/errors.js';
import { fieldsByName } from '../tasks/columns.js';
import { named } from '../tasks/open-task.js';
import { choiceHead, jointHead, normalHead, squashedHead, type Head } from './heads.js';
import type { PolicySettings } from './settings.js';

/** `byDefault` are the fields to learn if the settings list none. A block's parameters go by its name. */
export function blocksOf(
  settings: PolicySettings,
  layout: ActionLayout,
  byDefault: readonly string[] = layout.fields.map(({ name }) => name),
): { name: string; head: Head }[] {
  const groups = groupsOf(settings, byDefault);
  return groups.map((fields) => {
    const name = groups.length > 1 ? fields[0] : 'policy';
    return { name, head: headFor(name, fields, layout, settings) };
  });
}

/** The action fields that each block decides. */
function groupsOf({ actions, levels }: PolicySettings, byDefault: readonly string[]): (readonly string[])[] {
  const given = actions ?? byDefault;
  const groups = (Array.isArray(given[0]) ? given : [given]) as string[][];
  const fields = groups.flat();
  const repeated = fields.find((name, index) => fields.indexOf(name) < index);
  if (repeated !== undefined) throw new InputError(`The action "${repeated}" is listed twice.`);
  const learned = Object.fromEntries(fields.map((name) => [name, name]));
  for (const name in levels) named('learned action', learned, name);
  return groups;
}

function headFor(name: string, fields: readonly string[], layout: ActionLayout, settings: PolicySettings): Head {
  const ranges = rangesOf(layout);
  const byName = fieldsByName(layout);
  const slots = fields.flatMap((field) => {
    const { offset, size } = named('action', byName, field);
    return ranges.slice(offset, offset + size).map(({ min, max, discrete }, index) => {
      const bins = settings.levels[field] ?? (discrete ? max - min + 1 : Infinity);
      return { offset: offset + index, min, max, bins };
    });
  });
  if (settings.squash) return squashedHead(slots, layout.size, settings.deviation);
  const heads = [...new Set(slots.map(({ bins }) => bins))].map((bins) => {
    const alike = slots.filter((slot) => slot.bins === bins);
    return bins < Infinity
      ? choiceHead(alike, layout.size, bins)
      : normalHead(name, alike, layout.size, settings.deviation);
  });
  return jointHead(heads);
}
