// The kinds of value that a curriculum's sections are made of.
import { z } from 'zod';
import { describeUnknown } from '../core/errors.js';

/** A mapping that refuses a key it does not know, and names the nearest. */
export const section = <Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> =>
  z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys' ? describeUnknown('key', issue.keys[0], Object.keys(shape)) : undefined,
  });

/** A setting from 0 to 1. */
export const share = z.number().min(0).max(1);

/** The widths of a network's hidden layers. */
export const layers = z.array(z.int().min(1).max(4096)).max(16);

const MULTIPLIERS: Readonly<Record<string, number>> = { k: 1e3, K: 1e3, M: 1e6, B: 1e9 };

/** A whole number, which may be written as 2_000_000, 2e6 or 2M. */
const countFrom = (least: number): z.ZodType<number, number | string> =>
  z.preprocess((value: number | string) => {
    const [, digits, suffix] = /^(\d+(?:_\d{3})*(?:\.\d+)?) ?([kKMB]?)$/.exec(String(value)) ?? [];
    if (typeof value !== 'string' || digits === undefined) return value;
    return Math.round(Number(digits.replaceAll('_', '')) * (MULTIPLIERS[suffix] ?? 1));
  }, z.int('Expected a whole number, such as 2000000 or 2M').min(least));

export const count = countFrom(1);
export const countOrNone = countFrom(0).default(0);

export type Schedule = number | [first: number, last: number];

/** One number, or the first and last of a straight line across the stage's budget. */
export const schedule = (value: z.ZodNumber): z.ZodType<Schedule, Schedule> =>
  z.union([value, z.tuple([value, value])], 'Expected a number, or [first, last]');

/** The value of a schedule at `iteration.progress`. */
export const scheduled = (value: Schedule, progress: number): number =>
  typeof value === 'number' ? value : value[0] + (value[1] - value[0]) * progress;

export const oneOrMore = z.union([z.string().min(1), z.array(z.string().min(1)).min(1)], 'Expected a name or a list');
