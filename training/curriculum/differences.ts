import { isMapping } from './parse.js';
import type { Stage } from './schema.js';

/** What may change in the stage in progress without spoiling what it has learned. */
const ADJUSTABLE = ['steps', 'minSteps', 'gate'];

export interface Difference {
  readonly text: string;
  /** Whether it rewrites training that has already happened. */
  readonly blocks: boolean;
}

/** `finished` stages are behind the run, and the next one may be `begun`. */
export function differencesOf(
  before: readonly Stage[],
  now: readonly Stage[],
  finished: number,
  begun: boolean,
): Difference[] {
  return Array.from({ length: Math.max(before.length, now.length) }).flatMap((_, index) => {
    const [old, next] = [before.at(index), now.at(index)];
    const blocks = (key: string): boolean =>
      index < finished || (index === finished && begun && !ADJUSTABLE.includes(key));
    if (!old || !next)
      return { text: `the stage ${(old ?? next)!.name} was ${old ? 'removed' : 'added'}`, blocks: blocks('name') };
    return changes(old, next).map(({ path, from, to }) => ({
      text: `${[old.name, ...path].join('.')} was ${from}, and is now ${to}`,
      blocks: blocks(path[0]),
    }));
  });
}

function changes(old: unknown, next: unknown, path: string[] = []): { path: string[]; from: string; to: string }[] {
  if (isMapping(old) && isMapping(next)) {
    return Object.keys({ ...old, ...next }).flatMap((key) => changes(old[key], next[key], [...path, key]));
  }
  const [from, to] = [old, next].map((value) => JSON.stringify(value) ?? 'not set');
  return from === to ? [] : [{ path, from, to }];
}
