// A build holds only the hash of its layouts, so the options that it needs are found by trying values.
import { z } from 'zod';
import type { Arena, Options } from '../../core/arena.js';
import type { Seat } from '../agent.js';
import { seatsFor } from '../seats.js';

/** The search runs while somebody waits for an error, perhaps on a server. */
const MOST = { valuesOfAnOption: 256, combinations: 2000 };

/** The values of an option that can be listed: its default, and its choices or whole numbers. */
function valuesOf(schema: z.core.JSONSchema.JSONSchema): unknown[] {
  const { type, minimum = 0, maximum = Infinity, anyOf = [], enum: choices = [] } = schema;
  const least = Math.max(minimum, 0);
  const length = type === 'integer' ? Math.min(maximum - least + 1, MOST.valuesOfAnOption) : 0;
  return [
    ...('default' in schema ? [schema.default] : []),
    ...(type === 'boolean' ? [false, true] : choices),
    ...Array.from({ length }, (_, index) => least + index),
    ...anyOf.flatMap(valuesOf),
  ];
}

/** The fewest changes to `options` that give a seat which `fits`. `keyOf` tells the layouts of seats apart. */
export function changesThatFit(
  arena: Arena,
  options: Options,
  fits: (seat: Seat) => boolean,
  keyOf: (seat: Seat) => string,
): Options | undefined {
  const seen = new Set<string>();
  /** Whether these changes fit, or undefined if they are refused or lead to layouts that have been tried. */
  const attempt = (changes: Options): boolean | undefined => {
    try {
      const [seat] = seatsFor(arena, arena.options.parse({ ...options, ...changes }), 0);
      return seen.size < seen.add(keyOf(seat)).size ? fits(seat) : undefined;
    } catch {
      return undefined;
    }
  };
  attempt({});

  const shaping: Options[] = [];
  for (const [name, option] of Object.entries<z.ZodType>(arena.options.shape)) {
    for (const value of valuesOf(z.toJSONSchema(option, { io: 'input', unrepresentable: 'any' }))) {
      const outcome = attempt({ [name]: value });
      if (outcome) return { [name]: value };
      if (outcome === false) shaping.push({ [name]: value });
    }
  }

  // Breadth first: the loop goes on to the combinations that it adds.
  const queue = [...shaping];
  let tried = 0;
  for (const changes of queue) {
    for (const further of shaping.filter((change) => !(Object.keys(change)[0] in changes))) {
      if (tried++ === MOST.combinations) return undefined;
      const combined = { ...changes, ...further };
      const outcome = attempt(combined);
      if (outcome) return combined;
      if (outcome === false) queue.push(combined);
    }
  }
  return undefined;
}
