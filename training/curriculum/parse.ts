import { resolve } from 'node:path';
import type { z } from 'zod';
import { InputError, isInputError, unknownName } from '../../core/errors.js';
import type { KeyPath } from '../../core/node/yaml-file.js';
import { isMapping } from '../../core/records.js';
import { FROM_KEYS, withFrom } from './from-keys.js';
import { curriculumSchema, inclusionSchema, sectionWith, stageSchema, type Stage } from './schema.js';
import { readSource, shippedCurricula, type CurriculumSource } from './source.js';

type Mapping = Record<string, unknown>;

/** Where a stage's values came from. */
export interface Origin {
  /** The stage as it was written, with its defaults and overrides. */
  readonly written: Mapping;
  /** The folder that a path is relative to: that of whoever wrote it. */
  folderOf(path: string): string;
  /** Each option that was set for several stages at once, whether or not their tasks have it, and their names. */
  readonly sharedOptions: Readonly<Record<string, readonly unknown[]>>;
}

/** A curriculum whose keys and values are well formed. Whether its names exist is not yet known. */
export interface ParsedCurriculum {
  readonly name: string;
  readonly stages: readonly Stage[];
  originOf(stage: Stage): Origin;
  /** An error that says where the key at `path` was written. */
  mistake(path: KeyPath, message: string): InputError;
}

/** `overrides` are those of `--set`, and their paths are relative to `folder`. */
export function parseCurriculum(
  source: CurriculumSource,
  overrides: Readonly<Mapping> = {},
  folder = resolve(),
): ParsedCurriculum {
  if (!isMapping(source.data)) throw new InputError(`${source.label}:1: A curriculum is a mapping, with "stages".`);
  const data: Mapping = { name: source.name, ...withoutBlanks(source.data) };
  const overridden = new Map<string, string>();
  /** For each stage, the place in the file's list that it came from. */
  let places: number[] = [];
  let origins: Origin[] = [];
  if (Array.isArray(data.stages) && data.stages.every(isMapping)) {
    const groups = data.stages.map((stage, index): Origin[] => {
      if ('include' in stage) return included(stage, source.folder, placeOf(source, ['stages', index]));
      const written = withDefaults(withoutBlanks(stage), withoutBlanks(Object(data.defaults)));
      return [{ written, folderOf: () => source.folder, sharedOptions: {} }];
    });
    origins = groups.flat();
    places = groups.flatMap((group, index) => group.map(() => index));
    const stages = origins.map(({ written }) => written);
    for (const [key, value] of Object.entries(overrides)) {
      for (const path of targetsOf(key, stages)) {
        const index = Number(path[0]);
        if (FROM_KEYS.some((spelling) => spelling === path[1])) delete stages[index].from;
        assign(stages, path, structuredClone(value));
        const shared = path[1] === 'options' && path[2] === key ? { [key]: stages.map(({ name }) => name) } : {};
        origins[index] = overriddenBy(origins[index], value, folder, shared);
        overridden.set(['stages', ...path].join('.'), key);
      }
    }
    data.stages = stages.map(withFrom).map(withoutNoGate);
  }

  const mistake: ParsedCurriculum['mistake'] = (path, message) => {
    const dotted = `${path.join('.')}.`;
    const [, key] =
      [...overridden].find(([at]) => dotted.startsWith(`${at}.`) || (path.length > 2 && at.startsWith(dotted))) ?? [];
    const written = path[0] === 'stages' && path.length > 1 ? path.with(1, places[Number(path[1])] ?? path[1]) : path;
    return new InputError(`${key === undefined ? placeOf(source, written) : `--set ${key}`}: ${message}`);
  };
  const parsed = curriculumSchema.safeParse(data, { reportInput: true });
  if (!parsed.success) throw mistake(...firstProblem(parsed.error));
  return { ...parsed.data, originOf: (stage) => origins[parsed.data.stages.indexOf(stage)], mistake };
}

const overriddenBy = (origin: Origin, value: unknown, folder: string, shared: Origin['sharedOptions']): Origin => ({
  written: origin.written,
  folderOf: (path) => (mentions(value, path) ? folder : origin.folderOf(path)),
  sharedOptions: { ...origin.sharedOptions, ...shared },
});

/** A path may be a key, as an opponent's is beside its share. */
const mentions = (value: unknown, text: string): boolean =>
  typeof value === 'object' && value !== null
    ? Object.entries(value).some(([key, inner]) => key === text || mentions(inner, text))
    : value === text;

/** The stages of a shipped curriculum, with its own defaults. */
function included(entry: Mapping, folder: string, place: string): Origin[] {
  const parsed = inclusionSchema.safeParse(entry, { reportInput: true });
  try {
    if (!parsed.success) throw new InputError(firstProblem(parsed.error)[1]);
    const { include, set } = parsed.data;
    if (!shippedCurricula().includes(include)) throw unknownName('shipped curriculum', include, shippedCurricula());
    const { stages, originOf } = parseCurriculum(readSource(include), set, folder);
    return stages.map(originOf);
  } catch (error) {
    throw isInputError(error) ? new InputError(`${place}: ${error.message}`) : error;
  }
}

/** A key with nothing after it is as good as left out. */
const withoutBlanks = (mapping: Mapping): Mapping =>
  Object.fromEntries(Object.entries(mapping).filter(([, value]) => value !== null && value !== undefined));

/** With `gate: none`, a stage or `--set` takes away a gate that would otherwise hold. */
const withoutNoGate = ({ gate, ...stage }: Mapping): Mapping =>
  gate === undefined || gate === 'none' ? stage : { ...stage, gate };

/** A stage's key replaces the default's, except that settings of the same algorithm add up. */
function withDefaults(stage: Mapping, defaults: Mapping): Mapping {
  const [usual, own] = [defaults, stage].map(({ algorithm = {} }) =>
    isMapping(algorithm) ? algorithm : { name: algorithm },
  );
  const isSame = own.name === undefined || usual.name === undefined || own.name === usual.name;
  // Through JSON, so that an override of one stage leaves alone what it shares with the others.
  return JSON.parse(JSON.stringify({ ...defaults, ...stage, algorithm: isSame ? { ...usual, ...own } : own }));
}

/** A key is STAGE.KEY for one stage, a stage's KEY for them all, or else an option of every stage's task. */
function targetsOf(key: string, stages: readonly Mapping[]): KeyPath[] {
  const parts = key.split('.');
  const names = stages.map(({ name }) => String(name));
  const stageKeys = [...Object.keys(stageSchema.shape), ...FROM_KEYS];
  const complete = (path: string[]): string[] => (path.join() === 'algorithm' ? [...path, 'name'] : path);
  if (parts.length > 1 && names.includes(parts[0])) return [[names.indexOf(parts[0]), ...complete(parts.slice(1))]];
  if (stageKeys.includes(parts[0])) return stages.map((_, index) => [index, ...complete(parts)]);
  if (parts.length > 1) throw unknownName('stage or key in --set', parts[0], [...names, ...stageKeys]);
  return stages.map((_, index) => [index, 'options', key]);
}

function assign(target: object, [key, ...rest]: KeyPath, value: unknown): void {
  const present = Object.hasOwn(target, key) ? (target as Mapping)[key as string] : undefined;
  const inner = rest.length === 0 ? value : isMapping(present) ? present : {};
  Object.defineProperty(target, key, { value: inner, enumerable: true, writable: true, configurable: true });
  if (rest.length > 0) assign(inner as object, rest, value);
}

/** A misspelt key comes first, since it explains the one that seems to be missing. */
export function firstProblem({ issues }: z.ZodError): [KeyPath, string] {
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0];
  if (issue.code === 'unrecognized_keys') {
    const [key] = issue.keys;
    const home = issue.path.length === 2 && issue.path[0] === 'stages' && sectionWith(key);
    return [[...issue.path, key], home ? `This key belongs under "${home}".` : issue.message];
  }
  if (issue.code === 'invalid_type' && issue.input === undefined) return [issue.path, 'This key is missing.'];
  return [issue.path, issue.message.replace(/\.?$/, '.')];
}

function placeOf(source: CurriculumSource, path: KeyPath): string {
  const own = source.find(path);
  const asDefault = ['defaults', ...path.slice(2)];
  const inherited = source.find(asDefault);
  const isInherited = path[0] === 'stages' && inherited.depth > 1 && inherited.depth + 1 > own.depth;
  const { line } = isInherited ? inherited : own;
  const key = (isInherited ? asDefault : path).map((step) =>
    typeof step === 'number' ? `[${step}]` : `.${String(step)}`,
  );
  return `${source.label}${line === undefined ? '' : `:${line}`}: ${key.join('').slice(1)}`;
}
