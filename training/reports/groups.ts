// Which runs differ only in their seed, and what tells the rest apart.
import { basename, dirname, relative, sep } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { settingsOf } from '../curriculum/flat-settings.js';
import type { RunHistory } from './run-log.js';

export interface Group {
  readonly label: string;
  /** Those in which the groups differ, as KEY=VALUE. */
  readonly settings: string[];
  readonly runs: readonly RunHistory[];
}

/** The deepest folder that holds all of these. */
export function commonFolder(folders: readonly string[]): string {
  let common = folders[0];
  const holds = (folder: string): boolean => relative(common, folder).split(sep)[0] !== '..';
  while (!folders.every(holds)) common = dirname(common);
  return common;
}

export const nameWithin = (root: string, folder: string): string => relative(root, folder) || basename(folder);

export function groupsOf(histories: readonly RunHistory[], root: string): Group[] {
  const groups: RunHistory[][] = [];
  for (const run of histories.toSorted((a, b) => a.folder.localeCompare(b.folder, 'en', { numeric: true }))) {
    const group = groups.find((runs) => runs.every((other) => differOnlyInSeed(run, other)));
    if (group) group.push(run);
    else groups.push([run]);
  }
  const settings = differingSettings(groups.map(([{ checkpoint }]) => checkpoint?.stages ?? []));
  return groups.map((runs, index) => {
    const home = commonFolder(runs.map(({ folder }) => folder));
    const isOwn = histories.every((run) => runs.includes(run) || commonFolder([home, run.folder]) !== home);
    const folders = isOwn ? [home] : runs.map(({ folder }) => folder);
    return { label: folders.map((folder) => nameWithin(root, folder)).join(', '), settings: settings[index], runs };
  });
}

/** A second run with the same seed is no further sample, and would narrow the spread. */
function differOnlyInSeed({ checkpoint: one }: RunHistory, { checkpoint: other }: RunHistory): boolean {
  if (!one || !other || one.seed === other.seed) return false;
  const readAlike = (one.inputs ?? []).every((inputs, stage) =>
    isDeepStrictEqual(inputs, other.inputs?.[stage] ?? inputs),
  );
  return readAlike && isDeepStrictEqual([one.stages, one.code], [other.stages, other.code]);
}

/** A setting that a group has in all its stages goes by its key alone, as in `--set`. */
function differingSettings(groups: readonly Parameters<typeof settingsOf>[0][]): string[][] {
  const flat = groups.map(settingsOf);
  return flat.map((own, index) => {
    const differing = Object.entries(own).filter(([key, value]) => flat.some((other) => other[key] !== value));
    const written = differing.map(([key, value]) => {
      const short = key.slice(key.indexOf('.') + 1);
      return `${groups[index].every(({ name }) => own[`${name}.${short}`] === value) ? short : key}=${value}`;
    });
    return [...new Set(written)];
  });
}
