/** A named run of numbers in an observation or an action. */
export interface Field {
  /** What a bot calls it. */
  readonly name: string;
  /** One line, for `arena describe`. */
  readonly about: string;
  readonly unit?: string;
  /** Absent for a single number. */
  readonly shape?: readonly number[];
  /** A name for each entry along the last axis. */
  readonly labels?: readonly string[];
  /** What each label means, where the entries are of different kinds. */
  readonly legend?: Readonly<Record<string, string>>;
  /** Where the options decide how many rows it has, as with team-mates: the most. A `padded` policy plays with any number. */
  readonly mostRows?: number;
  /** Whether it has been filled up to `mostRows` with rows of zeros. */
  readonly isPadded?: boolean;
  /** A camera's picture, as `[height, width, channels]`. */
  readonly image?: boolean;
  /** How it was in the layout that earlier networks and bots were made for. Fields that were absent come last. */
  readonly formerly?: 'absent' | Partial<Pick<ActionField, 'max' | 'choices'>>;
}

/** The shapes of a vector over the ground, and of one in space. */
export const PAIR = { shape: [2], labels: ['x', 'z'] };
export const VECTOR = { shape: [3], labels: ['x', 'y', 'z'] };

/** A field of an action, with the range to which a match clamps it. */
export interface ActionField extends Field {
  /** One bound for all entries, or one for each. */
  readonly min: number | readonly number[];
  readonly max: number | readonly number[];
  /**
   * The part of that range which makes a difference under the present options, such as the pitch. Explorers draw from it.
   * It is no part of a network's fit, so one network plays under any of them.
   */
  readonly useful?: Pick<ActionField, 'min' | 'max'>;
  /** Whole numbers only. From 0 to 1, that is a button. */
  readonly discrete?: boolean;
  /** A name for each whole number from 0. Among named fields, it must be given. */
  readonly choices?: readonly string[];
  /** Among named fields it must be given, unless another has such a value. */
  readonly neededUnless?: Readonly<Record<string, string | readonly string[]>>;
}

export type Placed<Kind extends Field = Field> = Kind & { readonly offset: number; readonly size: number };

/** Fields laid end to end in a flat array. It is plain data, and travels to bots as it is. */
export interface Layout<Kind extends Field = Field> {
  readonly size: number;
  readonly fields: readonly Placed<Kind>[];
}

/** The fields of one player's action. */
export type ActionLayout = Layout<ActionField>;

export function layOut<Kind extends Field>(fields: readonly Kind[]): Layout<Kind> {
  let end = 0;
  const placed = fields.map((field) => {
    const size = (field.shape ?? []).reduce((product, length) => product * length, 1);
    end += size;
    return { ...field, offset: end - size, size };
  });
  return { size: end, fields: placed };
}

/** The layout as it was before it grew, which it still starts with. What was made for that sees and gives only those fields. */
export const formerLayout = <Kind extends Field>({ fields }: Layout<Kind>): Layout<Kind> =>
  layOut<Kind>(fields.flatMap((field) => (field.formerly === 'absent' ? [] : { ...field, ...field.formerly })));

/** Copies rows to rows of another size. Those that are longer end in zeros. */
export function resizeRows(from: Float32Array, fromSize: number, into: Float32Array, size: number): Float32Array {
  if (size > fromSize) into.fill(0);
  for (let row = 0; row * size < into.length; row++)
    into.set(from.subarray(row * fromSize, row * fromSize + Math.min(size, fromSize)), row * size);
  return into;
}

/** Where each field starts, by name. */
export function offsetsOf<const Kind extends Field>(fields: readonly Kind[]): Record<Kind['name'], number> {
  const entries = layOut(fields).fields.map(({ name, offset }) => [name, offset]);
  return Object.fromEntries(entries) as Record<Kind['name'], number>;
}

export interface Range {
  readonly min: number;
  readonly max: number;
  readonly discrete: boolean;
}

/** The range of each number in a flat action. */
export function rangesOf(layout: ActionLayout): Range[] {
  const at = (bound: ActionField['min'], index: number): number => (typeof bound === 'number' ? bound : bound[index]);
  return layout.fields.flatMap(({ size, min, max, discrete = false }) =>
    Array.from({ length: size }, (_, index) => ({ min: at(min, index), max: at(max, index), discrete })),
  );
}

/** The same, narrowed to what makes a difference. */
export const usefulRangesOf = ({ size, fields }: ActionLayout): Range[] =>
  rangesOf({ size, fields: fields.map((field) => ({ ...field, ...field.useful })) });
