// Checks and keeps what a bot draws and logs. Nothing in it is trusted, and nothing in it changes the match.
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { z } from 'zod';
import { DEBUG_LIMITS, type Mark } from '../../agents/debug.js';
import { orRefuse } from '../../core/errors.js';
import { inMebibytes, MEBIBYTE } from '../../core/sizes.js';
import type { MarkedStep } from '../wire.js';
import { MAX_REPLAY_BYTES, type DebugRecord } from './replay.js';

/** For one bot in one match, as JSON. */
const MAX_CHARACTERS = 8 * MEBIBYTE;
const FURTHEST = 1e6;

const PLACE = 'a place is [x, z] or [x, y, z], in metres';
const LINE = `a line has 2 to ${DEBUG_LIMITS.places} places`;
const coordinate = z.number(PLACE).min(-FURTHEST, PLACE).max(FURTHEST, PLACE);
const place = z
  .array(coordinate, PLACE)
  .min(2, PLACE)
  .max(3, PLACE)
  .transform((numbers) => numbers.map((metres) => Math.round(1000 * metres) / 1000));

function schemasFor(players: number, tidy: (text: string) => string): Record<string, z.ZodType<Mark>> {
  const text = z
    .string()
    .transform((all) => tidy(all.length > DEBUG_LIMITS.text ? `${all.slice(0, DEBUG_LIMITS.text - 1)}…` : all));
  const PLAYER = `the bot's players are 0 to ${players - 1}`;
  const style = {
    colour: z
      .string()
      .regex(/^(#[\da-f]{3,8}|[a-z]{3,20})$/i, 'a colour is a name or #rrggbb')
      .optional(),
    player: z.int(PLAYER).min(0, PLAYER).lt(players, PLAYER).optional(),
  };
  return {
    line: z.strictObject({ line: z.array(place, LINE).min(2, LINE).max(DEBUG_LIMITS.places, LINE), ...style }),
    point: z.strictObject({ point: place, ...style }),
    label: z.strictObject({ label: text, at: place, ...style }),
    log: z.strictObject({ log: text }),
  };
}

/** One bot's marks in one match. What is wrong or past a limit is left out, and a line of the step's log says so. */
export class MarkLog {
  /** The first such line, with its step. */
  complaint?: string;
  private readonly steps: string[] = [];
  private characters = 0;
  private readonly schemas: Record<string, z.ZodType<Mark>>;

  /** `tidy` takes out of a text what should not be shared. */
  constructor(players: number, tidy: (text: string) => string) {
    this.schemas = schemasFor(players, tidy);
  }

  add(step: number, given: unknown): void {
    if (this.characters > MAX_CHARACTERS) return;
    const { marks, problem } = this.check(given);
    if (marks.length > 0) this.characters += this.keep(step, marks);
    if (problem) this.complain(step, problem);
    if (this.characters > MAX_CHARACTERS)
      this.complain(step, `all later marks, since a match keeps ${inMebibytes(MAX_CHARACTERS)} of them`);
  }

  /** As a replay holds them, if there are any. */
  packed(): Uint8Array | undefined {
    return this.steps.length > 0 ? deflated(`[${this.steps.join()}]`) : undefined;
  }

  private check(given: unknown): { marks: Mark[]; problem?: string } {
    if (!Array.isArray(given)) return { marks: [], problem: '"debug", which must be a list of marks' };
    let problem = given.length > DEBUG_LIMITS.marks ? `all but ${DEBUG_LIMITS.marks} marks in one step` : undefined;
    const marks = given.slice(0, DEBUG_LIMITS.marks).flatMap((mark) => {
      const kind = Object.keys(this.schemas).find((name) => name in Object(mark));
      const parsed = kind ? this.schemas[kind].safeParse(mark) : undefined;
      if (parsed?.success) return parsed.data;
      const reason = parsed?.error.issues[0].message.slice(0, DEBUG_LIMITS.text);
      problem ??= kind ? `a ${kind}: ${reason}` : 'a mark that has no "line", "point", "label" or "log"';
      return [];
    });
    return { marks, problem };
  }

  private complain(step: number, problem: string): void {
    this.complaint ??= `In step ${step}, the replay leaves out ${problem}.`;
    this.characters += this.keep(step, [{ log: `Left out: ${problem}.` }]);
  }

  private keep(step: number, marks: readonly Mark[]): number {
    const json = JSON.stringify([step, marks] satisfies MarkedStep);
    this.steps.push(json);
    return json.length;
  }
}

const deflated = (json: string): Uint8Array => deflateRawSync(json, { level: 1 });

/** What one bot drew and logged, in order. A step may be listed more than once. */
export const marksIn = ({ marks }: DebugRecord): MarkedStep[] =>
  orRefuse("The replay's drawings are damaged", () =>
    JSON.parse(inflateRawSync(marks, { maxOutputLength: MAX_REPLAY_BYTES }).toString()),
  );

/** The records of a match that stops after so many steps. */
export const debugUntil = (records: readonly DebugRecord[], end: number): DebugRecord[] =>
  records.flatMap((record) => {
    const earlier = marksIn(record).filter(([step]) => step < end);
    return earlier.length > 0 ? { ...record, marks: deflated(JSON.stringify(earlier)) } : [];
  });
