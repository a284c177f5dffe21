import type { Field } from '../../core/layout.js';
import type { Playback } from '../match/playback.js';
import { stintsOf, type Stint } from '../match/stints.js';
import type { TrackedStep } from '../match/tracking.js';

export type Row = Record<string, unknown>;

/** One match of an export. */
export interface ExportedMatch {
  readonly playback: Playback;
  /** From 1, as a report numbers them. */
  readonly number: number;
  /** The name of its replay's file. */
  readonly file: string;
}

export interface Table {
  /** The columns that say what a row is of. They come first, whichever fields are chosen. */
  readonly keys: readonly string[];
  /** Its rows hold more than plain cells, and are written as they are. */
  readonly isNested?: boolean;
  /** Its rows are few, and have counts whose columns begin with this and are not known beforehand. One that a row lacks is 0. */
  readonly counts?: string;
  /** What to say to whoever asks for it by name, if it has no fields. */
  readonly whyEmpty?: string;
  fieldsOf(match: ExportedMatch): string[];
  /** Returns what is shown each step in turn. It may leave out the fields that are not chosen. */
  rowsOf(match: ExportedMatch, isChosen: (field: string) => boolean): (step: TrackedStep) => Row[];
}

export const isLast = ({ replay }: Playback, { recorder }: TrackedStep): boolean => recorder.steps === replay.steps;

/** The bot that had a player at a step. Bots may share a side, and one may take over from another. */
export function agentAt({ replay, rules }: Playback, player: number, step = Infinity): string | undefined {
  const has = ({ firstPlayer, players, firstStep }: Stint): boolean =>
    player >= firstPlayer && player < firstPlayer + players && step >= firstStep;
  return stintsOf(replay, rules.teams).findLast(has)?.agent;
}

/** A name for each number of these fields, such as `ball.x`. */
export function columnsOf(prefix: string, fields: readonly Field[]): string[] {
  return fields.flatMap(({ name, shape = [], labels }) =>
    shape.reduce<string[]>(
      (names, length, axis) =>
        names.flatMap((stem) =>
          Array.from({ length }, (_, index) => `${stem}.${(axis === shape.length - 1 && labels?.[index]) || index}`),
        ),
      [prefix + name],
    ),
  );
}
