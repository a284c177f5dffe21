import { isMapping } from '../../core/records.js';
import type { ResolvedStage } from './resolved-stage.js';
import { stageSchema, type Stage } from './schema.js';

/** What may change in the stage in progress without spoiling what it has learned. */
const ADJUSTABLE = ['steps', 'minSteps', 'gate'];

export interface Difference {
  readonly text: string;
  /** The index of the stage whose training so far it makes wrong, if any. */
  readonly spoils?: number;
}

/** `finished` stages are behind the run, and the next one may be `begun`. */
export function differencesOf(
  before: readonly Stage[],
  now: readonly ResolvedStage[],
  finished: number,
  begun: boolean,
): Difference[] {
  return Array.from({ length: Math.max(before.length, now.length) }).flatMap((_, index) => {
    const [old, next] = [before.at(index), now.at(index)?.stage];
    const spoils = (key: string): number | undefined =>
      index < finished || (index === finished && begun && !ADJUSTABLE.includes(key)) ? index : undefined;
    if (!old || !next)
      return { text: `the stage ${(old ?? next)!.name} was ${old ? 'removed' : 'added'}`, spoils: spoils('name') };
    return changes(old, next, parsedAgain(old, now[index])).map(({ path, from, to }) => ({
      text: `${[old.name, ...path].join('.')} was ${from}, and is now ${to}`,
      spoils: spoils(path[0]),
    }));
  });
}

/** A stored stage as today's schemas read it, so that a setting which has since got a default is no change. */
function parsedAgain(stored: Stage, { algorithm }: ResolvedStage): unknown {
  const { name: _, ...settings } = stored.algorithm;
  return { ...stageSchema.safeParse(stored).data, algorithm: algorithm.settings.safeParse(settings).data };
}

type Change = { path: string[]; from: string; to: string };

/** `defaults` stand in for whatever `old` lacks. */
function changes(old: unknown, next: unknown, defaults: unknown, path: string[] = []): Change[] {
  if (isMapping(old) && isMapping(next)) {
    const keys = Object.keys({ ...old, ...next });
    return keys.flatMap((key) => changes(old[key], next[key], Object(defaults)[key], [...path, key]));
  }
  const [from, to] = [old ?? defaults, next].map((value) => JSON.stringify(value) ?? 'not set');
  return from === to ? [] : [{ path, from, to }];
}
