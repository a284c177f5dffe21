// The runs of a sweep: every combination of its values, with every seed.
import { join } from 'node:path';
import { contentHash } from '../../agents/onnx/fit.js';
import { InputError } from '../../core/errors.js';

const MAX_RUNS = 1000;
const MAX_SEED = 0xffffffff;
/** Well within what any file system takes. */
const MAX_NAME_LENGTH = 120;

type Overrides = Readonly<Record<string, unknown>>;

export interface Grid {
  /** For each key of `set`, the values to try. */
  readonly sweep?: Readonly<Record<string, readonly unknown[]>>;
  /** How many seeds each setting gets, counting up from `seed`. */
  readonly seeds?: number;
  readonly seed?: number;
  /** What all the runs share. */
  readonly set?: Overrides;
}

export interface Setting {
  readonly set: Overrides;
  /** Each folder is relative to the sweep's. Its name depends on no other run, so a sweep can grow. */
  readonly runs: readonly { readonly seed: number; readonly folder: string }[];
}

export function settingsIn({ sweep = {}, seeds = 1, seed = 0, set = {} }: Grid): Setting[] {
  const axes = Object.entries(sweep).sort(([one], [other]) => (one < other ? -1 : 1));
  for (const [key, values] of axes) requireAxis(key, values, set);
  if (!Number.isInteger(seeds) || seeds < 1) throw new InputError(`"seeds" is a whole number from 1, not ${seeds}.`);
  if (seed + seeds - 1 > MAX_SEED) throw new InputError(`The last seed would be above ${MAX_SEED}.`);
  const count = axes.reduce((product, [, values]) => product * values.length, seeds);
  if (count > MAX_RUNS) throw new InputError(`A sweep has at most ${MAX_RUNS} runs, and this one has ${count}.`);

  const combinations = axes.reduce<Overrides[]>(
    (partial, [key, values]) => partial.flatMap((chosen) => values.map((value) => ({ ...chosen, [key]: value }))),
    [{}],
  );
  return combinations.map((chosen) => ({
    set: { ...set, ...chosen },
    runs: Array.from({ length: seeds }, (_, at) => ({
      seed: seed + at,
      folder: join(nameOf(chosen), `seed-${seed + at}`),
    })),
  }));
}

function requireAxis(key: string, values: readonly unknown[], set: Overrides): void {
  if (key === 'seed') throw new InputError('To sweep over seeds, give --seeds N.');
  if (!Array.isArray(values) || values.length === 0) throw new InputError(`--sweep ${key}: Give a list of values.`);
  if (Object.hasOwn(set, key)) throw new InputError(`${key} is in both --set and --sweep. Keep one.`);
  const texts = values.map(textOf);
  const repeated = texts.find((text, at) => texts.indexOf(text) < at);
  if (repeated !== undefined) throw new InputError(`--sweep ${key}: The value ${repeated} is there twice.`);
}

const textOf = (value: unknown): string => (typeof value === 'string' ? value : String(JSON.stringify(value)));

/** As in `algorithm.gamma=0.9,players=2`. Where that is no safe name for a folder, a hash keeps it distinct. */
function nameOf(chosen: Overrides): string {
  const written = Object.entries(chosen)
    .map(([key, value]) => `${key}=${textOf(value)}`)
    .join();
  const plain = written.replace(/\[([\d,.e-]+)\]/g, (_, list: string) => list.replaceAll(',', 'x'));
  const safe = plain.replace(/[^\w=,.+-]+|^\.+/g, '_').slice(0, MAX_NAME_LENGTH);
  return safe === plain ? plain : `${safe}-${contentHash(written).slice(0, 8)}`;
}
